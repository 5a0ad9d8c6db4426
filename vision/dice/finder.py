"""The first look: where in a picture something looks like a die, and how large."""

from dataclasses import dataclass
from pathlib import Path

import cv2
import numpy as np

from vision.arrays import Array, Picture
from vision.dice.inputs import FINDER_DIE_PX, STRIDE, Pyramid, chance_of, finder_input

_LEAST_BELIEF = 0.12
_STRIP_PIXELS = 500_000
_REACH_PX = 6 * STRIDE
"""A cell sees no further than this."""


@dataclass(frozen=True)
class Candidate:
    x: float
    y: float
    size: float
    belief: float


class Finder:
    def __init__(self, model: Path) -> None:
        self._network = cv2.dnn.readNetFromONNX(np.fromfile(model, np.uint8))

    def find(self, pyramid: Pyramid, sizes: list[float]) -> list[Candidate]:
        """Looks once for dice of about each size, and pools the votes of all the looks."""
        votes = [self._votes(pyramid, size / FINDER_DIE_PX) for size in sizes]
        return _pooled(np.vstack([np.empty((0, 4)), *votes]))

    def _votes(self, pyramid: Pyramid, step: float) -> Array:
        """A row of x, y, size and belief for each cell that sees a die."""
        width, height = (
            int(side / step / STRIDE + 1) * STRIDE for side in (pyramid.width, pyramid.height)
        )
        middle = ((width * step - 1) / 2, (height * step - 1) / 2)
        picture = pyramid.cut(*middle, np.eye(2) * step, (width, height))
        cells = self._cells(picture)
        belief = chance_of(cells[0] - 3)
        rows, columns = np.nonzero(belief > _LEAST_BELIEF)
        across, down, size = cells[1:4, rows, columns]
        return np.column_stack(
            [
                (columns * STRIDE + across * 16 + 0.5) * step - 0.5,
                (rows * STRIDE + down * 16 + 0.5) * step - 0.5,
                np.exp(size) * FINDER_DIE_PX * step,
                belief[rows, columns],
            ]
        )

    def _cells(self, picture: Picture) -> Array:
        """A large picture goes strip by strip, or the network's layers would take 150 MB."""
        height, width = picture.shape[:2]
        rows = max(1, _STRIP_PIXELS // width // STRIDE) * STRIDE
        strips = []
        for top in range(0, height, rows):
            above = min(top, _REACH_PX)
            strip = picture[top - above : top + rows + _REACH_PX]
            planes = finder_input(np.vstack(cv2.split(strip)))
            self._network.setInput(planes.reshape(1, 3, len(strip), width))
            strips.append(self._network.forward()[0][:, above // STRIDE :][:, : rows // STRIDE])
        return np.concatenate(strips, axis=1)


def _pooled(votes: Array, most: int = 120) -> list[Candidate]:
    votes = votes[np.argsort(-votes[:, 3], kind="stable")]
    candidates: list[Candidate] = []
    while len(votes) and len(candidates) < most:
        x, y, size, belief = votes[0]
        same = (np.hypot(votes[:, 0] - x, votes[:, 1] - y) < 0.4 * size) & (
            np.abs(np.log(votes[:, 2] / size)) < 0.45
        )
        weights = votes[same, 3] ** 2
        x, y, size = weights @ votes[same, :3] / weights.sum()
        candidates.append(Candidate(float(x), float(y), float(size), float(belief)))
        votes = votes[~same]
    return candidates
