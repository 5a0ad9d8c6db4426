"""The first look: where in a picture something looks like a die, and how large."""

import math
from dataclasses import dataclass
from itertools import pairwise
from pathlib import Path

import cv2
import numpy as np

from vision.arrays import Array, Picture
from vision.dice.inputs import FINDER_DIE_PX, STRIDE, Pyramid, chance_of, finder_input, shares_of

FOUND = 0.7
"""A belief that is seldom wrong."""
LEAST_BELIEF = 0.12
_TILE_PX = 264
"""The side of a tile's own part. Larger tiles overlap less, and take more memory."""
_MOST_UNTILED_PX = 400**2
"""Enough for a tray."""
_REACH_PX = 6 * STRIDE
"""A cell sees no further than this."""


@dataclass(frozen=True)
class Candidate:
    x: float
    y: float
    size: float
    belief: float
    pips: float = 0
    """If it is a die, how likely it shows pips."""
    polyhedral: float = 0
    """And how likely it is no cube."""
    inferred: bool = False
    """Not found itself, but where the top of what was found should be."""


VOTE_COLUMNS = 6


class Finder:
    def __init__(self, model: Path) -> None:
        self._network = cv2.dnn.readNetFromONNX(np.fromfile(model, np.uint8))

    def votes(self, pyramid: Pyramid, die_px: float, least: float = LEAST_BELIEF) -> Array:
        """A `Candidate`'s fields in a row, for each cell that sees a die of about this size."""
        step = die_px / FINDER_DIE_PX
        width, height = (
            int(side / step / STRIDE + 1) * STRIDE for side in (pyramid.width, pyramid.height)
        )
        middle = ((width * step - 1) / 2, (height * step - 1) / 2)
        picture = pyramid.cut(*middle, np.eye(2) * step, (width, height))
        cells = self._cells(picture)
        belief = chance_of(cells[0] - 3)
        rows, columns = np.nonzero(belief > least)
        across, down, size = cells[1:4, rows, columns]
        return np.column_stack(
            [
                (columns * STRIDE + across * 16 + 0.5) * step - 0.5,
                (rows * STRIDE + down * 16 + 0.5) * step - 0.5,
                np.exp(size) * FINDER_DIE_PX * step,
                belief[rows, columns],
                *shares_of(cells[4:, rows, columns], axis=0)[[0, 4]],
            ]
        )

    def _cells(self, picture: Picture) -> Array:
        """A large picture goes tile by tile, or the network's layers would take 150 MB."""
        if picture.shape[0] * picture.shape[1] <= _MOST_UNTILED_PX:
            return self._tile(picture)
        rows, columns = map(_spans, picture.shape[:2])
        return np.block(
            [
                [
                    self._tile(picture[down, across])[:, own_down, own_across]
                    for across, own_across in columns
                ]
                for down, own_down in rows
            ]
        )

    def _tile(self, tile: Picture) -> Array:
        planes = finder_input(np.vstack(cv2.split(tile)))
        self._network.setInput(planes.reshape(1, 3, *tile.shape[:2]))
        cells: Array = self._network.forward()[0]
        return cells


def _spans(side: int) -> list[tuple[slice, slice]]:
    """Along one side of a picture: each tile's pixels, and which of its cells are its own."""
    count = max(1, math.ceil((side - 2 * _REACH_PX) / _TILE_PX))
    edges = [round(side / STRIDE * at / count) * STRIDE for at in range(count + 1)]
    spans = []
    for start, end in pairwise(edges):
        first = max(0, start - _REACH_PX)
        own = slice((start - first) // STRIDE, (end - first) // STRIDE)
        spans.append((slice(first, end + _REACH_PX), own))
    return spans


def pooled(votes: Array, most: int = 120) -> list[Candidate]:
    votes = votes[np.argsort(-votes[:, 3], kind="stable")]
    places, scales, weights = votes[:, :2] @ (1, 1j), np.log(votes[:, 2]), votes[:, 3] ** 2
    candidates: list[Candidate] = []
    left = np.ones(len(votes), bool)
    while left.any() and len(candidates) < most:
        best = left.argmax()
        near = np.abs(places - places[best]) < 0.4 * votes[best, 2]
        same = np.flatnonzero(left & near & (np.abs(scales - scales[best]) < 0.45))
        x, y, size, _, *kinds = (weights[same] @ votes[same] / weights[same].sum()).tolist()
        candidates.append(Candidate(x, y, size, float(votes[best, 3]), *kinds))
        left[same] = False
    return candidates
