"""Everything that screens and lights are drawn from, as of one moment."""

from dataclasses import dataclass, field
from typing import Any, Literal

from rules.common import Line
from rules.tiny_epic.cards import Deck
from rules.tiny_epic.state import Game
from table.permissions import Viewer

CameraStatus = Literal["ok", "off", "starting", "failed"]


@dataclass(frozen=True)
class Kit:
    """How the hardware is doing. Not part of the game, so not undone or saved."""

    camera: CameraStatus = "off"
    camera_trouble: str = ""
    panel_trouble: str = ""
    save_trouble: str = ""
    tray: Literal["ready", "rolling", "read"] = "ready"


@dataclass(frozen=True)
class Snapshot:
    version: int
    games: list[tuple[int, str]]
    """Ids and names, the open one first."""
    game: Game
    deck: Deck
    history: list[Line]
    """The latest lines, oldest first."""
    undo: tuple[int, str] | None
    redo: tuple[int, str] | None
    kit: Kit
    views: dict[Viewer, dict[str, Any]] = field(default_factory=dict)
    """Filled as viewers ask, so that twenty phones cost one view."""
