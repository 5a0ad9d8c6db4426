"""Whether a picture is good enough to trust: in focus, and neither burnt out nor dark."""

import math
from collections.abc import Sequence
from statistics import median

import cv2
import numpy as np

from vision.arrays import Array, Picture
from vision.frames import THUMBNAIL_PX, shrunk
from vision.sightings import Die, Doubt

CLIPPED = 250
"""A level that can't be told from the sensor's limit."""
_DIE_PX = 28
"""Blur is measured with the dice shrunk to this size."""
_MAX_BLUR_PX = 2.0
"""At that size. The reader begins to miss dice at about 2.5."""
_LEAST_CONTRAST = 28
_DARK = 32
"""If nothing is brighter, a dark die is lost in the noise."""
_GLARE_AROUND = 205
"""Glare fades away, so it is still this bright a little way outside what is burnt."""
_SPECK, _AROUND, _WINDOW = (np.ones((side, side), np.uint8) for side in (3, 7, 15))


def _edges(grey: Array) -> tuple[Array, Array]:
    """Along the crest of each edge: its contrast, and its spread as a Gaussian's sigma."""
    smooth = cv2.GaussianBlur(grey, (3, 3), 0)
    contrast = cv2.morphologyEx(smooth, cv2.MORPH_GRADIENT, _WINDOW)
    slope = cv2.magnitude(*(cv2.Sobel(smooth, cv2.CV_32F, dx, 1 - dx) for dx in (0, 1))) / 8
    contrast *= slope >= 0.9 * cv2.dilate(slope, _WINDOW)
    return contrast, contrast / (slope + 1e-3) / math.sqrt(math.tau)


def _sigma(spread: float) -> float:
    return math.sqrt(max(0, spread**2 - 0.9))  # the smoothing and the Sobel kernel add their own


def blur_px(grey: Array) -> float | None:
    """The spread of the strongest edges, as a Gaussian's sigma. None if there are no edges."""
    contrast, spread = _edges(grey)
    edges = contrast[contrast > 40]
    if len(edges) < 40:
        return None
    return _sigma(float(np.median(spread[contrast > max(40, 0.7 * np.percentile(edges, 98))])))


def clipped(picture: Picture) -> Array:
    """1 where every colour is at the sensor's limit."""
    burnt: Array = cv2.inRange(picture, np.full(3, float(CLIPPED)), np.full(3, 255.0)) // 255
    return burnt


def burnt_things(grey: Array) -> Array:
    """On a coarse grid, the things on the table that are burnt out. Glints, soft-edged glare and
    what reaches in from outside, such as a sleeve, are not among them."""
    levels = np.ascontiguousarray(grey[:: (step := max(1, grey.shape[1] // 560)), ::step])
    burnt = cv2.morphologyEx((levels >= CLIPPED).view(np.uint8), cv2.MORPH_OPEN, _SPECK)
    if not burnt.any():
        return burnt
    grown = cv2.dilate(burnt, _AROUND)
    count, labels = cv2.connectedComponents(grown)
    around = cv2.erode(grown, _SPECK) < grown
    ground = np.bincount(labels[around], levels[around], count)
    is_thing = ground < _GLARE_AROUND * np.bincount(labels[around], minlength=count)
    is_thing[np.concatenate([labels[0], labels[-1], labels[:, 0], labels[:, -1], [0]])] = False
    things: Array = np.where(is_thing[labels.astype(np.intp)], burnt, 0)
    return things


def dice_blur(picture: Picture, dice: Sequence[Die], die_px: float) -> float:
    """Blur at the dice, or anywhere if none was found, as a share of the most that is safe."""
    die_px = median(die.size for die in dice) if dice else die_px
    small = shrunk(picture, round(max(picture.shape) * _DIE_PX / die_px))
    scale, near = small.shape[1] / picture.shape[1], np.full(small.shape[:2], not dice, np.uint8)
    for die in dice:
        middle = (round(die.x * scale), round(die.y * scale))
        cv2.circle(near, middle, round(die.size * scale * 0.7), (1,), -1)
    left, top, width, height = cv2.boundingRect(cv2.dilate(near, _WINDOW))
    part = np.s_[top : top + height, left : left + width]
    contrast, spread = _edges(cv2.cvtColor(small[part], cv2.COLOR_BGR2GRAY))
    spreads = spread[(contrast > _LEAST_CONTRAST) & (near[part] > 0)]
    if len(spreads) < 8:
        return 0
    # Hands and shadows are soft in a sharp picture, so without dice the sharpest edges decide.
    return _sigma(float(np.percentile(spreads, 50 if dice else 15))) / _MAX_BLUR_PX


def is_burnt_out(picture: Picture) -> bool:
    """So much of it is that a pale die could lie there unseen."""
    return bool(clipped(picture[::4, ::4]).mean() > 0.25)


def is_too_bright(picture: Picture, dice: Sequence[Die]) -> bool:
    """A die's face is burnt out, or the ground around one is, where another could lie unseen."""

    def burnt_near(die: Die, reach: float) -> float:
        x, y, half = round(die.x), round(die.y), round(die.size * reach)
        patch = picture[max(0, y - half) : y + half + 1, max(0, x - half) : x + half + 1]
        return float(clipped(patch).mean()) if patch.size else 0

    if not dice:
        return is_burnt_out(picture)
    return any(burnt_near(die, 0.4) > 0.55 or burnt_near(die, 1.5) > 0.5 for die in dice)


def fault_of(picture: Picture, dice: Sequence[Die], die_px: float) -> Doubt | None:
    """Why no reading of this picture can be sure. `dice` are those that were found in it."""
    if is_too_bright(picture, dice):
        return Doubt.TOO_BRIGHT
    if shrunk(picture, THUMBNAIL_PX).max() < _DARK:
        return Doubt.TOO_DARK
    return Doubt.BLURRED if dice_blur(picture, dice, die_px) > 1 else None
