"""What a source of frames is."""

from typing import TYPE_CHECKING, Protocol

if TYPE_CHECKING:  # the game's process reads this file, and must not load OpenCV
    from vision.frames import Frames

CHOOSE_A_CAMERA = (
    "Choose one on the tablet under Settings, or start the kit with --camera pi for a Pi's"
    " ribbon camera or --camera usb:0 for a webcam."
)


class CameraError(Exception):
    """In words for the GM: the message names the cause, and `remedy` is a sentence or two."""

    def __init__(self, cause: str, remedy: str) -> None:
        super().__init__(cause)
        self.remedy = remedy


class FrameSource(Protocol):
    def frames(self) -> "Frames":
        """Opens the source and yields frames timed by `time.monotonic`, until it is closed."""
