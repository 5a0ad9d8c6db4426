"""Everything that screens and lights are drawn from, as of one moment."""

from dataclasses import dataclass, field
from functools import cached_property
from typing import TYPE_CHECKING, Any, Generic, Literal, NamedTuple, TypeVar

from gamekit.card_layout import CardLayout
from gamekit.errors import Appeal
from gamekit.history import Line
from gamekit.lights import Lights
from gamekit.models import Model
from gamekit.viewers import Viewer
from table.commands import GameKind
from vision.sightings import CameraStatus

if TYPE_CHECKING:
    from table.referee import Referee

Json = dict[str, Any]
S = TypeVar("S", bound=Model)
"""A game's state."""
D = TypeVar("D", bound=Model)
"""A game's deck."""


class GameSummary(NamedTuple):
    id: int
    name: str
    kind: GameKind


@dataclass(frozen=True)
class HardwareStatus:
    """How the hardware is doing. Not part of the game, so not undone or saved."""

    camera: CameraStatus = "off"
    camera_trouble: str = ""
    panel_trouble: str = ""
    save_trouble: str = ""
    library_trouble: str = ""
    has_tray: bool = True
    tray: Literal["ready", "rolling", "read"] = "ready"


@dataclass(frozen=True)
class Objection:
    """Why a move made with cards or a button was refused. It stays until the game moves on."""

    id: str
    text: str
    seat: int | None
    move: Json | None = None
    appeal: Appeal | None = None
    """The flag with which `move` would go ahead."""


@dataclass(frozen=True)
class Snapshot(Generic[S, D]):
    version: int
    games: list[GameSummary]
    """The open one first."""
    referee: "Referee[S, D]"
    game: S
    deck: D
    players: dict[int, str]
    """Names by seat."""
    history: list[Line]
    """The latest lines, oldest first."""
    undo: tuple[int, str] | None
    redo: tuple[int, str] | None
    kit: HardwareStatus = field(default_factory=HardwareStatus)
    spread: CardLayout = field(default_factory=CardLayout)
    objection: Objection | None = None
    noticed: Any = None
    """The referee's `noticed`."""
    views: dict[Viewer, Json] = field(default_factory=dict)
    """Filled as viewers ask, so that twenty phones cost one view."""

    @cached_property
    def lights(self) -> Lights:
        return self.referee.lights(self)
