"""The duel's referee."""

from typing import TYPE_CHECKING

from gamekit.card_layout import CardLayout
from gamekit.history import Line, Stamp
from gamekit.lights import Lights, Signal
from gamekit.models import Model
from gamekit.presses import Press
from gamekit.viewers import Viewer
from games.duel import commands
from games.duel.inputs.card_tracker import CardTracker, CardTrackingState
from games.duel.rules.cards import DuelDeck
from games.duel.rules.engine import apply
from games.duel.rules.invariants import first_fault
from games.duel.rules.opening import JoinDuel
from games.duel.rules.play import DuelMove
from games.duel.rules.state import DuelState
from games.duel.views import game
from table.referee import Referee
from table.snapshot import Json, Snapshot

if TYPE_CHECKING:
    from table.session import Table


class DuelReferee(Referee[DuelState, DuelDeck]):
    kind = "duel"
    state_type, deck_type, commands = DuelState, DuelDeck, commands.COMMANDS
    first_fault = staticmethod(first_fault)

    def __init__(self, table: "Table") -> None:
        super().__init__(table)
        self._watch = CardTracker(table, self._notice)

    def _notice(self, noticed: CardTrackingState) -> None:
        self.noticed = noticed

    def new_game(self) -> tuple[DuelDeck, DuelState]:
        return self.table.library.duel, DuelState()

    def apply(
        self, game: DuelState, deck: DuelDeck, move: DuelMove, stamp: Stamp
    ) -> tuple[DuelState, list[Line]]:
        return apply(game, deck, move, stamp)

    def players(self, game: DuelState) -> dict[int, str]:
        return {seat.number: seat.player for seat in game.seats}

    def sit(self, seat: int, player: str) -> None:
        self.table.play(JoinDuel(type="sit", seat=seat, player=player))

    def check(self, viewer: Viewer, command: Model) -> None:
        commands.check(viewer, command)

    def do(self, command: Model) -> None:
        if isinstance(command, commands.IgnoreCard):
            self._watch.ignore(command.card)
        else:
            self.table.play(command)

    def view(self, snapshot: Snapshot[DuelState, DuelDeck], viewer: Viewer) -> Json:
        return game.view(snapshot, viewer)

    def reference(self, deck: DuelDeck, viewer: Viewer) -> Json:
        return game.reference(deck)

    def lights(self, snapshot: Snapshot[DuelState, DuelDeck]) -> Lights:
        """Steady for whoever must act, and blinking when their answer is wanted on a screen."""
        game, asked = snapshot.game, snapshot.noticed and snapshot.noticed.asked
        choosing = game.question or (asked and asked.moment == game.moment)
        signal: Signal = "active and asked" if choosing else "active"
        return Lights(dict.fromkeys(game.acting, signal if game.turn else "asked"))

    def pressed(self, press: Press) -> None:
        self._watch.pressed(press)

    def cards_moved(self, spread: CardLayout) -> None:
        self._watch.cards_moved(spread)
