"""How well a camera is aimed, judged by the dice that lie in its picture."""

import math
from collections.abc import Sequence
from statistics import median

import cv2
import numpy as np

from vision.arrays import Array, Picture
from vision.dice.reader import DiceReader
from vision.markers.codes import Marker
from vision.markers.photos import read_dice
from vision.quality import is_too_bright
from vision.sightings import Aim, Die
from vision.tray_finder import find_tray

_SAME_TRAY = 0.6
"""The share of two outlines' joint area that both must have."""


def aim_of(
    reader: DiceReader,
    picture: Picture,
    printed: Sequence[Marker] = (),
    trays: Sequence[Array] = (),
) -> Aim:
    """`trays` are the outlines that are marked or drawn already."""
    reading = read_dice(list(printed), reader, picture)
    sizes = [die.size for die in reading.dice] + [die.size for die in reading.unread]
    tray = find_tray(picture, [(die.x, die.y) for die in reading.dice])
    if tray is not None and any(_is_same(tray, known) for known in trays):
        tray = None
    height, width = picture.shape[:2]
    corners: list[list[float]] = [] if tray is None else tray.tolist()
    return Aim(
        die_px=median(sizes) if sizes else None,
        tilt=_tilt(reading.dice),
        glare=bool(reading.dice) and is_too_bright(picture, reading.dice),
        tray=tuple((round(x / width, 4), round(y / height, 4)) for x, y in corners),
        is_clear=bool(reading.dice) and all(die.sure for die in reading.dice),
    )


def _tilt(dice: Sequence[Die]) -> float | None:
    """A cube's top face leans by as much as the line of sight to it."""
    leans = [math.hypot(*die.leans[0][:2]) for die in dice if die.sides == 6]
    return math.degrees(math.asin(min(1, median(leans)))) if leans else None


def _is_same(found: Array, known: Array) -> bool:
    """Or the known one lies within it, as one does that is marked on a mat."""
    found, known = found.astype(np.float32), known.astype(np.float32)
    shared, _ = cv2.intersectConvexConvex(found, known)
    own = cv2.contourArea(known)
    return shared > _SAME_TRAY * (cv2.contourArea(found) + own - shared) or shared > 0.95 * own
