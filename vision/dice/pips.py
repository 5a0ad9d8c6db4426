"""Counts pips by geometry alone, as a check on the network that has no weights in common with it.

The top face is squared up and compared with each of the six layouts, in every turn and at
several spreads. The layout that correlates best is the count.
"""

import itertools
from functools import cache

import cv2
import numpy as np

from vision.arrays import Array
from vision.dice.inputs import Pyramid

LAYOUTS = {
    1: [(0, 0)],
    2: [(-1, -1), (1, 1)],
    3: [(-1, -1), (0, 0), (1, 1)],
    4: [(-1, -1), (-1, 1), (1, -1), (1, 1)],
    5: [(-1, -1), (-1, 1), (0, 0), (1, -1), (1, 1)],
    6: [(-1, -1), (-1, 0), (-1, 1), (1, -1), (1, 0), (1, 1)],
}

_FACE_PX = 22
_PATCH_PX = 28
_X, _Y = np.meshgrid(*[(np.arange(_PATCH_PX) - (_PATCH_PX - 1) / 2) / (_FACE_PX / 2)] * 2)
_ON_FACE = np.hypot(_X, _Y) < 0.95
_WEIGHT = np.clip((1.0 - np.hypot(_X, _Y)[_ON_FACE]) / 0.25, 0, 1).astype(np.float32)


def _normalised(rows: Array) -> Array:
    rows = (rows - (rows @ _WEIGHT**2)[..., None] / (_WEIGHT**2).sum()) * _WEIGHT
    unit: Array = rows / (np.linalg.norm(rows, axis=-1, keepdims=True) + 1e-6)
    return unit


@cache
def layout_patterns() -> tuple[Array, Array]:
    """Every layout as a row of pixels, and the row where each face's layouts start."""
    rows: list[Array] = []
    starts = []
    for face, layout in LAYOUTS.items():
        starts.append(len(rows))
        turns = {1: [0], 4: range(0, 90, 9), 5: range(0, 90, 9)}.get(face, range(0, 180, 9))
        spreads: list[float] = {1: [0.0], 2: [0.22, 0.3, 0.38, 0.46, 0.54, 0.62]}.get(
            face, [0.36, 0.45, 0.54, 0.62]
        )
        shapes = [(1.0, 0.14), (1.0, 0.22)]
        shapes += {1: [(1.0, 0.32), (1.0, 0.42)], 6: [(0.78, 0.18)]}.get(face, [])
        for turn, spread, (narrow, radius) in itertools.product(turns, spreads, shapes):
            pips = (
                (np.array(layout) * (narrow, 1)) @ (1, 1j) * spread * np.exp(1j * np.radians(turn))
            )
            away = np.abs((_X + 1j * _Y)[_ON_FACE] - pips[:, None]).min(axis=0)
            rows.append(np.clip((radius - away) / 0.16 + 0.5, 0, 1))
    return _normalised(np.array(rows, np.float32)).T.copy(), np.array(starts)


def squared_face(
    pyramid: Pyramid,
    x: float,
    y: float,
    size: float,
    lean: Array,
    face_px: int = _FACE_PX,
    patch_px: int = _PATCH_PX,
) -> Array:
    """The top face as if seen from straight above. `lean` is its normal's x and y."""
    upward = np.sqrt(max(1 - lean @ lean, 0.2))
    steps = (np.eye(2) - np.outer(lean, lean) / (1 + upward)) * size / face_px / 2
    fine = pyramid.cut(x, y, steps, (2 * patch_px, 2 * patch_px))
    return cv2.resize(fine, (patch_px, patch_px), interpolation=cv2.INTER_AREA)


def layout_fits(faces: Array) -> Array:
    """For each squared face, how well each of the six layouts fits it, from 0 to 1."""
    blue, green, red = np.moveaxis(faces[:, _ON_FACE].astype(np.float32), 2, 0)
    # Pips stand out in brightness or, like gold on grey, in warmth. The darkest channel
    # tells white pips from a coloured die's glow.
    views = np.stack(
        [blue + 2 * green + red, red - blue, np.minimum(np.minimum(blue, green), red)], axis=1
    )
    patterns, starts = layout_patterns()
    fits = np.abs(_normalised(views).reshape(-1, len(patterns)) @ patterns)
    best: Array = np.maximum.reduceat(fits, starts, axis=1).reshape(len(faces), -1, 6).max(axis=1)
    return best
