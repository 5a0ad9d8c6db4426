"""What the table needs of a game."""

import random
from abc import ABC, abstractmethod
from collections.abc import Iterable, Sequence
from typing import Any, ClassVar, Generic

from gamekit.actions import Action
from gamekit.cards.deck_format import DeckFormat
from gamekit.cards.print_sets import PrintSet
from gamekit.context import Context, InputContext
from gamekit.demo import Demo
from gamekit.documents import DocumentFormat
from gamekit.errors import Forbidden, Malformed
from gamekit.history import Line, Stamp
from gamekit.lights import Lights
from gamekit.models import SEATS, D, Model, NoDeck, S
from gamekit.viewers import Viewer
from gamekit.views import Cue, ReferenceView, View


class Game(ABC, Generic[S, D]):
    """A game holds nothing between calls, and changes nothing that it is given, so any thread may
    call it. Its screens are `static/index.js`, beside the module that defines it."""

    kind: ClassVar[str]
    """Stored with each saved game, so it never changes."""
    title: ClassVar[str]
    blurb: ClassVar[str] = ""
    """One sentence for the page that offers the games."""
    state_type: ClassVar[type[Model]]
    deck_type: ClassVar[type[Model]] = NoDeck
    view_type: ClassVar[type[View]]
    reference_type: ClassVar[type[ReferenceView]] = ReferenceView
    commands: ClassVar[Any]
    """The union of this game's commands."""
    queries: ClassVar[Any] = None
    """The union of the questions that `query` answers."""
    deck_format: ClassVar[DeckFormat[Any] | None] = None
    print_sets: ClassVar[tuple[PrintSet, ...]] = ()
    documents: ClassVar[DocumentFormat[Any] | None] = None
    seat_count: ClassVar[int] = len(SEATS)
    has_mats: ClassVar[bool] = False
    """Cards that lie on discard and reveal plates are reported as being there."""
    gm_may_sit: ClassVar[bool] = False
    """The device that runs the kit may take a seat as well."""

    def new(self, deck: D) -> S:
        return self.state_type()  # type: ignore[return-value]

    def validate(self, state: S, deck: D) -> str | None:
        """What is wrong with an imported game."""
        return None

    def imported(self, state: S) -> S:
        """The state without what stays on the kit that exported it."""
        return state

    @abstractmethod
    def apply(self, state: S, deck: D, move: Any, stamp: Stamp) -> tuple[S, list[Line]]:
        """The next state and its history. Raises `Refused`."""

    def id_number(self, state: S) -> int:
        """For a game that numbers the ids which players see by itself, because the serial number
        would count secret moves too: the last number that it used."""
        return 0

    def keeps_redo(self, move: Model) -> bool:
        """Whether the move is so slight that what was undone can still be redone after it."""
        return False

    @abstractmethod
    def seats(self, state: S) -> dict[int, str]:
        """Players' names by seat."""

    @abstractmethod
    def sit(self, seat: int, player: str) -> Model:
        """The move that seats a player."""

    def allows(self, context: Context[S, D], viewer: Viewer, command: Model) -> None:
        """Raises `Forbidden` or `NeedsConsent`. It is asked about the shared commands too."""
        if not viewer.gm:
            raise Forbidden("Only the GM can do that. Players act for their own seat.")

    def signed(self, command: Model, viewer: Viewer) -> Model:
        """The command as it is played, for a game whose rules need to know who sent it."""
        return command

    @abstractmethod
    def view(self, context: Context[S, D], viewer: Viewer) -> View:
        """A `view_type`. Its fields are added to those that the table gives every game."""

    def reference(self, deck: D, viewer: Viewer) -> ReferenceView:
        return ReferenceView()

    def query(self, context: Context[S, D], viewer: Viewer, query: Any) -> View:
        """Answers a question that changes nothing, such as the odds. Raises `Forbidden`."""
        raise Malformed("This game answers no queries.")

    def visible_lines(self, lines: Iterable[Line], state: S, viewer: Viewer) -> list[Line]:
        return [line for line in lines if viewer.gm or not line.gm_only]

    def sees_objection(self, viewer: Viewer, seat: int | None) -> bool:
        return viewer.gm or viewer.seat == seat

    def sees_photo(self, state: S, viewer: Viewer, photo: str) -> bool:
        return viewer.gm

    def cues(self, before: Any, after: Any) -> list[Cue]:
        """What to say of a move. It is given a spectator's two views, so it can't tell a secret."""
        return []

    def cast(self, state: S, deck: D) -> list[str]:
        """Who played, as the recap lists them."""
        return list(self.seats(state).values())

    def lights(self, context: Context[S, D]) -> Lights:
        return Lights()

    def on_input(self, context: InputContext[S, D], event: object) -> Sequence[Action]:
        """`event` is a `Press`, a `PressAfterLook`, a `DiceThrown`, an `InputCommand`, `Undone`, a
        `CardLayout` or any other sighting. The layout comes again whenever the game has moved on."""
        return []

    def demo(self, rng: random.Random) -> Demo[S, D] | None:
        return None
