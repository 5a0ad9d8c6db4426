"""What the simulated table is told. Free of OpenCV."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Literal


@dataclass(frozen=True)
class SimulatedSetup:
    """What the simulated table is made with."""

    pdf_of: Callable[[int | str], bytes]
    """A printed piece, by its marker."""
    tray_at: tuple[float, float]
    tray_corners: tuple[int, ...]
    seed: int | None = None
    """With one, the same throws land in the same places."""


@dataclass(frozen=True)
class SimulatedPiece:
    """Something printed, on the simulated table. The place of its middle is in millimetres."""

    code: int | str
    x: float
    y: float
    angle: float = 0
    nearness: float = 1
    """More than 1 for a card that is held up."""


@dataclass(frozen=True)
class LayPieces:
    """Everything that lies on the simulated table, the lowest first."""

    pieces: tuple[SimulatedPiece, ...]
    has_tray: bool = True


@dataclass(frozen=True)
class PlayerAction:
    """For the simulated player."""

    what: Literal["throw", "cock", "nudge", "scoop"]
    faces: tuple[int, ...] = ()
    sides: tuple[int, ...] = ()
    """Of each die in `faces`; a die past its end is a d6."""
