"""What the buttons mean and which LEDs are lit. Buttons and LEDs go by name: see `docs/hardware.md`."""

from rules.tiny_epic.state import Game, Hero
from rules.tiny_epic.turns import EndTurn, TakeTurns
from table.access import GM_SEAT
from table.running import Table
from table.tray import in_background

DOUBLE_TAP_S = 0.5


def turn_light(game: Game) -> str | None:
    if not game.turn:
        return None
    creature = game.creature(game.turn.who)
    return f"seat{creature.seat}" if isinstance(creature, Hero) else "gm"


class Buttons:
    """`pressed` only queues, so a GPIO callback can call it."""

    def __init__(self, table: Table) -> None:
        self._table = table
        self._tapped_at: dict[str, float] = {}

    def pressed(self, button: str, held: bool) -> None:
        access = self._table.access
        asking = [request for request in access.requests if request.seat == GM_SEAT]
        if (
            held and button == "next" and asking
        ):  # lets in the device that last asked to be the GM's
            in_background(self._table, lambda: access.answer(asking[-1].id, allow=True))
        else:
            self._tapped(button)

    def _tapped(self, button: str) -> None:
        t, seen = self._table.clock(), self._table.snapshot
        last, self._tapped_at[button] = self._tapped_at.get(button), t
        if last is not None and t - last < DOUBLE_TAP_S:
            return
        # The command names the Turn that the presser saw, so two buttons at once pass one Turn.
        table, turn = self._table, seen.game.turn
        if button == "back" and (undo := seen.undo):
            in_background(table, lambda: table.journal.undo(undo[0]))
        elif turn and button in ("next", turn_light(seen.game)):
            in_background(table, lambda: table.play(EndTurn(type="end_turn", turn=turn.id)))
        elif button == "next":
            in_background(table, lambda: table.play(TakeTurns(type="take_turns", on=True)))
