"""One move in progress: a copy of the game to change, and the history that it writes."""

import random
from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager

from gamekit.errors import Refused
from gamekit.history import Line, Stamp, Weight
from gamekit.models import Model
from games.tiny_epic.rules.cards import HeroDeck
from games.tiny_epic.rules.sheet import Sheet
from games.tiny_epic.rules.state import Anyone, Call, Purpose, Roll, RpgState
from games.tiny_epic.rules.terms import Setback, Stat

MAX_CALLS = 60


class Move(Model):
    """A command to the rules. Each kind has its own `type`."""

    overrule: bool = False
    """The GM lets it through where the rules object."""
    accept_wound: bool = False


class Play:
    def __init__(self, game: RpgState, deck: HeroDeck, stamp: Stamp, move: Move) -> None:
        self.game, self.deck, self.move = game, deck, move
        self.lines: list[Line] = []
        self.luck = random.Random(stamp.luck)
        self._serial = stamp.serial
        self._minted: Counter[str] = Counter()
        self._roll: Roll | None = None

    def new_id(self, kind: str) -> str:
        """An id that undo never hands out again, and that a replay of this move repeats."""
        self._minted[kind] += 1
        return f"{kind}{self._serial}-{self._minted[kind]}"

    def sheet(self, creature: Anyone) -> Sheet:
        return Sheet(self.deck, creature)

    def say(
        self, text: str, *about: Anyone, gm_only: bool = False, weight: Weight = "event"
    ) -> None:
        """`about` are the creatures that the text names: a hidden one keeps it from the players."""
        hidden = any(self.game.is_hidden(creature.id) for creature in about)
        roll = self._roll
        self.lines.append(
            Line(
                text=text, gm_only=gm_only or hidden, roll=roll.id if roll else None, weight=weight
            )
        )

    @contextmanager
    def telling_of(self, roll: Roll) -> Iterator[None]:
        """What is said meanwhile is as secret as the roll."""
        outer, self._roll = self._roll, roll
        yield
        self._roll = outer

    def object(self, reason: str) -> None:
        """Refuses, unless the GM overrules."""
        if not self.move.overrule:
            raise Refused(reason, "overrule")

    def warn_of_wound(self, reason: str) -> None:
        if not self.move.accept_wound:
            raise Refused(f"{reason} That is a Wound.", "accept_wound")

    def call_for(
        self,
        creature: Anyone,
        purpose: Purpose,
        stat: Stat | None = None,
        setback: Setback | None = None,
    ) -> Call:
        """Queues a roll that the rules ask for."""
        if len(self.game.calls) >= MAX_CALLS:
            raise Refused(f"{MAX_CALLS} rolls are already waiting. Throw or cancel some first.")
        turn = self.game.turn
        call = Call(
            id=self.new_id("call"),
            who=creature.id,
            purpose=purpose,
            stat=stat,
            setback=setback,
            turn=turn.id if turn else None,
        )
        self.game.calls.append(call)
        return call
