"""What the table needs of a game. Neither game knows of the other."""

from abc import ABC, abstractmethod
from collections.abc import Iterable
from typing import TYPE_CHECKING, Any, ClassVar, Generic

from gamekit.card_layout import CardLayout
from gamekit.errors import Refused
from gamekit.history import Line, Stamp
from gamekit.lights import Lights
from gamekit.models import Model
from gamekit.presses import Press
from gamekit.viewers import Viewer
from table.commands import GameKind
from table.snapshot import D, Json, S, Snapshot
from vision.sightings import Photo, Reading, Throw

if TYPE_CHECKING:
    from table.session import Table


class Referee(ABC, Generic[S, D]):
    """A new one is made each time a game is opened. Methods that are given a snapshot or a state
    may be called from any thread; the rest run as jobs on the table's queue."""

    kind: ClassVar[GameKind]
    state_type: ClassVar[type[Model]]
    deck_type: ClassVar[type[Model]]
    commands: ClassVar[Any]
    """The union of this game's commands."""
    has_dice: ClassVar[bool] = False
    """A game has dice and trays, or else discard and reveal plates."""

    def __init__(self, table: "Table") -> None:
        self.table = table
        self.noticed: Any = None
        """What it has made of the cards, for its views. Replace it whole; undo leaves it alone."""

    @property
    def game(self) -> S:
        """As it is now, which within a job may be later than the table's snapshot."""
        state: S = self.table.journal.head.state
        return state

    @property
    def deck(self) -> D:
        deck: D = self.table.journal.deck
        return deck

    @abstractmethod
    def new_game(self) -> tuple[D, S]: ...

    @abstractmethod
    def apply(self, game: S, deck: D, move: Any, stamp: Stamp) -> tuple[S, list[Line]]: ...

    @staticmethod
    @abstractmethod
    def first_fault(game: Any, deck: Any) -> str | None:
        """What is wrong with a game from elsewhere."""

    @abstractmethod
    def players(self, game: S) -> dict[int, str]: ...

    @abstractmethod
    def sit(self, seat: int, player: str) -> None: ...

    @abstractmethod
    def check(self, viewer: Viewer, command: Model) -> None:
        """Raises `Forbidden`. It is asked about the table's own commands too."""

    @abstractmethod
    def view(self, snapshot: Snapshot[S, D], viewer: Viewer) -> Json:
        """Added to what `table.views` gives every game."""

    @abstractmethod
    def lights(self, snapshot: Snapshot[S, D]) -> Lights: ...

    @abstractmethod
    def pressed(self, press: Press) -> None: ...

    @abstractmethod
    def cards_moved(self, spread: CardLayout) -> None:
        """Called with each new spread, and with the same one again when the game has moved on
        (but not after an undo)."""

    def do(self, command: Model) -> None:
        self.table.play(command)

    def roll_set_by(self, move: Model, game: S) -> str | None:
        """The roll whose dice a move set, given the game after it."""
        return None

    def visible_lines(self, lines: Iterable[Line], game: S, viewer: Viewer) -> list[Line]:
        return list(lines)

    def sees_photo(self, game: S, viewer: Viewer, photo: str) -> bool:
        return viewer.gm

    def reference(self, deck: D, viewer: Viewer) -> Json:
        """What a page fetches once for each game."""
        return {"glossary": {}}

    def thrown(self, throw: Throw) -> None:
        """A game without dice lets them lie."""
        return

    def photographed(self, viewer: Viewer, t: float, reading: Reading, photo: Photo) -> None:
        raise Refused("This game has no dice.")

    def published(self, snapshot: Snapshot[S, D]) -> None:
        """The screens are about to show a new state of the game."""
        return
