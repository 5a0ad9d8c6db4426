"""Compares two pictures of the tray, whatever the light has done between them."""

from dataclasses import dataclass

import cv2
import numpy as np

from vision.arrays import Array, Picture

LOG = np.round(np.log(np.arange(256) / 24 + 1) * 100).astype(np.uint8)
"""Levels as hundredths of a log, eased near black so that the noise there stays small."""
STEP = 13
"""The least difference of such levels that counts."""
_TINT_STEP = 9


def _farthest(one: Picture, other: Picture) -> Array:
    """How far apart they are in the colour that differs most."""
    far: Array = np.maximum.reduce(cv2.split(cv2.absdiff(cv2.LUT(one, LOG), cv2.LUT(other, LOG))))
    return far


def _grey(picture: Picture) -> Array:
    return cv2.cvtColor(picture, cv2.COLOR_BGR2GRAY).astype(np.float32) + 1


@dataclass(frozen=True)
class Comparison:
    relit: Picture
    """The earlier picture, in the later one's light."""
    changed: Array
    """Where the later one differs from that."""
    recoloured: Array
    """Where no shadow, or lifting of one, would explain the difference."""


def _gain(now: Picture, before: Picture) -> Array:
    """What the light has multiplied each colour by, judged where the pictures agree most.

    A plain median would be dragged off by a hand that covers a third of the tray.
    """
    ratios = ((now[::6, ::6] + 1.0) / (before[::6, ::6] + 1.0)).reshape(-1, 3)
    gain: Array = np.median(ratios, axis=0)
    for _ in range(3):
        nearest = np.abs(ratios / gain - 1).sum(axis=1).argsort()[: len(ratios) // 3 + 1]
        gain = np.median(ratios[nearest], axis=0)
    return gain


def compare(now: Picture, before: Picture) -> Comparison:
    gain = _gain(now, before)
    relit = cv2.transform(before, np.column_stack([np.diag(gain), gain - 1]))
    shade = cv2.merge([_grey(now) / _grey(relit)] * 3)
    shaded = cv2.multiply(relit, shade, dtype=cv2.CV_8U)
    return Comparison(relit, _farthest(now, relit) > STEP, _farthest(now, shaded) > _TINT_STEP)
