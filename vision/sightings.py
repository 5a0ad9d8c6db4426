"""What vision reports. Free of OpenCV, so that the game can import it."""

from dataclasses import dataclass, field
from enum import StrEnum
from typing import Literal

CameraStatus = Literal["ok", "off", "starting", "away", "failed"]
"""`away` is a phone or a network camera that is expected back."""


SIDES = (4, 6, 8, 10, 12, 20, 100)


def faces_of(sides: int) -> range:
    """Empty for a shape that the kit does not know."""
    if sides not in SIDES:
        return range(0)
    return range(0, 100, 10) if sides == 100 else range(1, int(sides) + 1)


class Doubt(StrEnum):
    """Why a die must be checked by a person."""

    UNCLEAR = "unclear"
    COCKED = "cocked"
    STACKED = "on top of another"
    HIDDEN = "hidden"
    AT_EDGE = "at the edge"
    MAYBE_NO_DIE = "maybe no die"
    EARLIER = "maybe from an earlier roll"
    BLURRED = "out of focus"
    TOO_BRIGHT = "too bright"
    TOO_DARK = "too dark"
    PLACED = "set down by hand"


@dataclass(frozen=True)
class Die:
    """`x` and `y` are the middle of the top face and `size` is its side, in pixels."""

    face: int
    x: float
    y: float
    size: float
    doubt: Doubt | None = None
    sides: int = 6
    """4, 6, 8, 10, 12, 20, or 100 for a percentile die, whose faces are 0 to 90. A d10's 0 is 10."""
    leans: tuple[tuple[float, ...], ...] = field(default=(), compare=False, repr=False)
    """For each face that could be its top: the x and y of that face's normal, and its chance."""

    @property
    def sure(self) -> bool:
        return self.doubt is None


@dataclass(frozen=True)
class Expected:
    """What the table wants read."""

    all_shapes: bool = False
    """Otherwise any die but a d6 is left unread."""
    dice: tuple[int, ...] = ()
    """The sides of each die that a call asks for. A hint: a die of another shape is still named."""


D6_ONLY = Expected()


@dataclass(frozen=True)
class UnreadDie:
    """A die whose face says nothing that the reader knows: a picture, a blank, another shape."""

    x: float
    y: float
    size: float
    like: int = 0
    """Dice of one reading whose faces look alike have the same number. 0 is like no other."""


@dataclass(frozen=True)
class Reading:
    dice: tuple[Die, ...] = ()
    maybes: tuple[Die, ...] = ()
    """Things that were not counted but could be dice."""
    unread: tuple[UnreadDie, ...] = ()
    passed_over: tuple[UnreadDie, ...] = field(default=(), compare=False)
    """Things much like dice that may as well be beads, unless they were seen to roll there."""

    @property
    def sure(self) -> bool:
        return not self.maybes and not self.unread and all(die.sure for die in self.dice)

    @property
    def faces(self) -> list[int]:
        return sorted(die.face for die in self.dice)


@dataclass(frozen=True)
class Photo:
    """A JPEG, and the part of the frame that it shows, in the frame's pixels."""

    jpeg: bytes
    left: float
    top: float
    width: float
    height: float


@dataclass(frozen=True)
class Sighting:
    """What a detector reports. The table hands a kind that it does not know to the game."""

    t: float
    """When its frame was taken, by `time.monotonic`."""


@dataclass(frozen=True)
class MotionStarted(Sighting):
    """Something began to move in the tray."""


@dataclass(frozen=True)
class MotionStopped(Sighting):
    """The tray is watched afresh, so whatever moved in it is over."""


@dataclass(frozen=True)
class Throw(Sighting):
    """Dice at rest, which began to move at `began`. Places are in the pixels of the tray's picture.

    `reading` has only the dice that this throw moved. `kept` has every other die in the tray that
    an earlier throw put there, with the face that it shows now. So after five dice are thrown and
    three are picked up and thrown again, `reading` has the three and `kept` the two. After all five
    are picked up, `kept` is empty. Nothing says which old die became which new one.

    A kept die stays kept when it is nudged, knocked aside, hidden by a hand, or lifted and set down
    with the same face. It is not kept once it is out of the tray, or set down with another face.
    Spare dice, dice that lay there when the camera started, and unread dice are never kept. Vision
    knows no turns: dice left from an earlier turn are kept too.

    With `amends`, this replaces the tray's last throw, and `reading` has the whole roll again: a
    straggler landed, a flagged die was thrown again, or the picture became clear.

    A throw that was seen and could not be read has no dice, and is not sure.
    """

    began: float
    reading: Reading
    photo: Photo
    amends: bool
    ms: float
    tray: int = 0
    placed: bool = False
    """The dice were set down by hand, not thrown."""
    kept: tuple[Die, ...] = ()
    """The photo shows these too."""
    seat: int | None = None
    """The seat that the tray belongs to."""
    fault: Doubt | None = None
    """What was wrong with the picture."""

    @property
    def sure(self) -> bool:
        return bool(self.reading.dice) and self.reading.sure


@dataclass(frozen=True)
class SteadyMarker:
    """A marker that lies steady: where, in millimetres of table, and at how many degrees clockwise."""

    code: int | str
    """An ArUco marker's number, or a QR code's text."""
    x: float
    y: float
    angle: float
    in_tray: bool = False
    seat: int | None = None
    """The seat whose drawn zone it is in."""
    covered: bool = False
    """Remembered, not seen."""
    held: bool = False
    """Above the table, or tilted."""


@dataclass(frozen=True)
class Layout(Sighting):
    """Every marker that has been seen steady, and has not gone."""

    markers: tuple[SteadyMarker, ...]
    clear: bool = False
    """Nothing moved or hid the cards when this was seen."""
    has_tray: bool = True


Outline = tuple[tuple[float, float], ...]
"""Corners, as shares of the picture's width and height."""


@dataclass(frozen=True)
class Zone:
    """A tray or a seat that was drawn on the picture. A seat's corners go clockwise from its
    player's far left."""

    corners: Outline
    seat: int | None = None
    """The seat whose cards lie here. A zone without one is a tray."""
    owner: int | None = None
    """The seat whose dice are thrown in this tray."""


@dataclass(frozen=True)
class CameraMoved(Sighting):
    """The drawn zones have followed the table in the picture. Without `after`, they could not."""

    before: tuple[Zone, ...]
    after: tuple[Zone, ...] | None


@dataclass(frozen=True)
class SeenTray:
    number: int
    corners: Outline
    glare: bool


@dataclass(frozen=True)
class SeenMarker:
    code: int | str
    corners: Outline
    covered: bool
    held: bool = False


@dataclass(frozen=True)
class Aim:
    """What the dice that lie in the picture show. With none, nothing is known of the first two."""

    die_px: float | None
    tilt: float | None
    """Of the line of sight, in degrees from straight down."""
    glare: bool
    tray: Outline
    """A tray that is neither marked nor drawn, or no corners."""
    is_clear: bool = False
    """Dice are read without a question."""


@dataclass(frozen=True)
class Survey:
    """How well the camera sees. Levels run to 255."""

    width: int
    height: int
    px_per_mm: float | None
    """At the furthest marker."""
    blur_px: float | None
    white: float
    noise: float
    reads_qr: bool
    all_is_tray: bool
    trays: tuple[SeenTray, ...]
    markers: tuple[SeenMarker, ...]
    too_bright: bool = False
    mirrored: bool = False
    aim: Aim | None = None
    die_px: float | None = None
    """Of a 16 mm die in the furthest tray."""
    photo_is_sure: bool | None = None
    """Whether the photo in view was read without a question. None for a live picture."""
    zones_are_lost: bool = False


@dataclass(frozen=True)
class Slide:
    """Which photo is in view, where a folder stands in for the camera."""

    number: int
    count: int
    name: str
    skipped: tuple[str, ...] = ()
    """The files that were passed over, each with why."""
