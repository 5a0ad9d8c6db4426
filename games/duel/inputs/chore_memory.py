"""Which chores the players have done. It is kept outside the states, so undo revives none."""

from dataclasses import dataclass

from gamekit.play import serial_of
from games.duel.rules.state import Chore, DuelState

_KEPT = 100


@dataclass(frozen=True)
class ChoreMemory:
    seen: tuple[Chore, ...] = ()
    """Those of the latest moves, oldest first."""
    done: tuple[str, ...] = ()
    """The ids of those that play has gone past."""

    def after_move(self, game: DuelState, serial: int) -> "ChoreMemory":
        """A chore of a later move than this one has been undone, and may yet be redone."""
        listed = {chore.id for chore in game.chores}
        known = {chore.id for chore in self.seen}
        earlier = [chore.id for chore in self.seen if chore.id and serial_of(chore.id) <= serial]
        gone = [one for one in earlier if one not in listed and one not in self.done]
        new = [chore for chore in game.chores if chore.id not in known]
        return ChoreMemory((*self.seen, *new)[-_KEPT:], (*self.done, *gone)[-3 * _KEPT :])

    def after_undo(self, undone: int) -> "ChoreMemory":
        """If the move is redone, its chores are to be done again."""
        return ChoreMemory(self.seen, tuple(one for one in self.done if serial_of(one) != undone))

    def still_due(self, game: DuelState) -> list[Chore]:
        return [chore for chore in game.chores if chore.id not in self.done]

    def to_reverse(self, undone: int) -> list[Chore]:
        """Those that the move with that serial number set, the latest first."""
        return [c for c in self.seen[::-1] if c.reverse and serial_of(c.id or "") == undone]
