"""One moment from a camera."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property

import cv2

from vision.arrays import Picture

GLANCE_PX = 384
"""The long side of the copy in which motion is found."""


@dataclass(frozen=True)
class Frame:
    """`develop` makes the full picture, which is costly and seldom needed."""

    t: float
    glance: Picture
    width: int
    develop: Callable[[], Picture]
    is_photo: bool = False
    """A throw by itself, not a moment of a moving picture."""

    @cached_property
    def picture(self) -> Picture:
        return self.develop()

    @classmethod
    def of(cls, t: float, picture: Picture) -> "Frame":
        return cls(t, shrunk(picture, GLANCE_PX), picture.shape[1], lambda: picture)


def shrunk(picture: Picture, long_side: int) -> Picture:
    """The picture, no larger than `long_side`."""
    scale = min(1, long_side / max(picture.shape[:2]))
    size = (max(1, round(picture.shape[1] * scale)), max(1, round(picture.shape[0] * scale)))
    # Exact halvings and a last linear step are several times quicker than one area step.
    while picture.shape[1] >= 2 * size[0] and picture.shape[0] >= 2 * size[1]:
        picture = cv2.resize(picture, None, fx=0.5, fy=0.5, interpolation=cv2.INTER_AREA)
    return cv2.resize(picture, size)
