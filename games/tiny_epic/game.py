"""The RPG's referee."""

from collections.abc import Iterable
from typing import TYPE_CHECKING

from gamekit.card_layout import CardLayout
from gamekit.history import Line, Stamp
from gamekit.lights import Lights
from gamekit.models import Model
from gamekit.presses import Press
from gamekit.viewers import Viewer
from games.tiny_epic import permissions
from games.tiny_epic.commands import COMMANDS, Correct, KitRoll
from games.tiny_epic.inputs import action_cards, buttons
from games.tiny_epic.inputs.card_state import HeroCardState
from games.tiny_epic.inputs.hero_cards import HeroCards
from games.tiny_epic.inputs.throws import Throws
from games.tiny_epic.lights import lights_of
from games.tiny_epic.rules import rolls
from games.tiny_epic.rules.cards import HeroDeck
from games.tiny_epic.rules.draft import Sit
from games.tiny_epic.rules.engine import apply
from games.tiny_epic.rules.glossary import glossary
from games.tiny_epic.rules.invariants import first_fault
from games.tiny_epic.rules.play import Move
from games.tiny_epic.rules.state import RpgState
from games.tiny_epic.rules.terms import SIZES, SPECIALTIES, Setback
from games.tiny_epic.views import game
from games.tiny_epic.views.card_notes import card_notes
from table.referee import Referee
from table.snapshot import Json, Snapshot
from vision.sightings import Photo, Reading, Throw

if TYPE_CHECKING:
    from table.session import Table


class TinyEpicReferee(Referee[RpgState, HeroDeck]):
    kind = "tiny-epic"
    state_type, deck_type, commands = RpgState, HeroDeck, COMMANDS
    has_dice = True
    first_fault = staticmethod(first_fault)

    def __init__(self, table: "Table") -> None:
        super().__init__(table)
        self._throws = Throws(table)

    def new_game(self) -> tuple[HeroDeck, RpgState]:
        return self.table.library.heroes, RpgState()

    def apply(
        self, game: RpgState, deck: HeroDeck, move: Move, stamp: Stamp
    ) -> tuple[RpgState, list[Line]]:
        return apply(game, deck, move, stamp)

    def players(self, game: RpgState) -> dict[int, str]:
        return {seat.number: seat.player for seat in game.seats}

    def sit(self, seat: int, player: str) -> None:
        self.table.play(Sit(type="sit", seat=seat, player=player))

    def check(self, viewer: Viewer, command: Model) -> None:
        permissions.check(viewer, self.game, command)

    def do(self, command: Model) -> None:
        match command:
            case KitRoll():
                self._throws.roll_for(command.call)
            case Correct():
                self._throws.correct(command)
            case _:
                self.table.play(command)

    def roll_set_by(self, move: Model, game: RpgState) -> str | None:
        if isinstance(move, rolls.ThrowDice):
            return game.rolls[-1].id
        return move.roll if isinstance(move, rolls.SetDice) else None

    def view(self, snapshot: Snapshot[RpgState, HeroDeck], viewer: Viewer) -> Json:
        notes = card_notes(snapshot, viewer, self.table.library.heroes)
        return game.view(snapshot, viewer) | {"card_notes": notes}

    def visible_lines(self, lines: Iterable[Line], game: RpgState, viewer: Viewer) -> list[Line]:
        return [
            line
            for line in lines
            if viewer.gm or not (line.gm_only or line.roll in game.secret_rolls)
        ]

    def sees_photo(self, game: RpgState, viewer: Viewer, photo: str) -> bool:
        return viewer.gm or any(roll.photo == photo and not roll.secret for roll in game.rolls)

    def reference(self, deck: HeroDeck, viewer: Viewer) -> Json:
        return {
            "glossary": glossary(),
            "specialties": SPECIALTIES,
            "setbacks": list(Setback),
            "sizes": list(SIZES),
            "foes": [foe.model_dump(mode="json") for foe in deck.foes if viewer.gm],
        }

    def lights(self, snapshot: Snapshot[RpgState, HeroDeck]) -> Lights:
        return lights_of(snapshot)

    def pressed(self, press: Press) -> None:
        buttons.pressed(self.table, press)

    def cards_moved(self, spread: CardLayout) -> None:
        if not spread.t or self.table.snapshot.kit.camera != "ok":
            return
        name = f"cards {self.table.journal.game_id}"
        before = self.table.memory.get(name)
        noticed = HeroCardState.model_validate(before or {})
        HeroCards(self.table, spread, noticed).follow()
        for card in action_cards.newly_played(spread, noticed):
            if before:  # one that lay in the tray before the game began calls nothing
                action_cards.play(self.table, spread, card)
        if (after := noticed.model_dump(mode="json")) != before:
            self.table.memory.put(name, after)
        self.noticed = noticed

    def thrown(self, throw: Throw) -> None:
        self._throws.seen(throw)

    def photographed(self, viewer: Viewer, t: float, reading: Reading, photo: Photo) -> None:
        self._throws.uploaded(viewer, t, reading, photo)

    def published(self, snapshot: Snapshot[RpgState, HeroDeck]) -> None:
        self._throws.note_moment(snapshot.game)
