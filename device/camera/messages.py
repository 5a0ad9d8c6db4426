"""What passes through the pipe to and from the camera process. Free of OpenCV."""

from collections.abc import Callable
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, Literal

from device.camera.settings import CameraSettings
from vision.markers.plan import Plan
from vision.sightings import CameraStatus, Sighting, Zone


@dataclass(frozen=True)
class Setting:
    """What the simulated table is made with."""

    pdf_of: Callable[[int | str], bytes]
    """A printed piece, by its marker."""
    tray_at: tuple[float, float]
    tray_corners: tuple[int, ...]


@dataclass(frozen=True)
class CameraChoice:
    """`source` is `pi`, `usb:N`, `none`, `simulated`, or `path` with a file or folder in `path`."""

    source: str
    path: str = ""
    settings: CameraSettings = field(default_factory=CameraSettings)
    folder: Path | None = None
    """Where the focus is saved."""
    plan: Plan = field(default_factory=Plan)
    setting: Setting | None = None


@dataclass(frozen=True)
class ReadUpload:
    """Answered with the dice and their photo, or with why the picture is no good."""

    data: bytes


@dataclass(frozen=True)
class Preview:
    """Answered with a JPEG, as soon as there is something new to see."""

    long_side: int
    tray_only: bool = False


@dataclass(frozen=True)
class TakeSurvey:
    pass


@dataclass(frozen=True)
class Refocus:
    """Answered in words."""


Question = ReadUpload | Preview | TakeSurvey | Refocus


@dataclass(frozen=True)
class Ask:
    number: int
    question: Question


@dataclass(frozen=True)
class WorkerReply:
    number: int
    answer: Any


@dataclass(frozen=True)
class LookAfter:
    t: float


@dataclass(frozen=True)
class UseZones:
    zones: tuple[Zone, ...]


@dataclass(frozen=True)
class LookAfresh:
    """Forget the plates and trays that are not in view."""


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
class Lay:
    """Everything that lies on the simulated table, the lowest first."""

    pieces: tuple[SimulatedPiece, ...]
    has_tray: bool = True


@dataclass(frozen=True)
class Act:
    """For the simulated player."""

    what: Literal["throw", "cock", "nudge", "scoop"]
    faces: tuple[int, ...] = ()


@dataclass(frozen=True)
class Status:
    """Also the heartbeat: it is repeated every second while the camera's thread is alive."""

    status: CameraStatus
    trouble: str = ""


Standing = UseZones | Lay
"""The latest of each is told again to a new camera process."""
ToCamera = Ask | LookAfter | LookAfresh | Act | Standing
FromCamera = Status | WorkerReply | Sighting
