"""The second look: an enlarged view of each candidate says whether it is a die, and which face."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

import cv2
import numpy as np

from vision.arrays import Array
from vision.dice.finder import Candidate
from vision.dice.inputs import (
    CLOSE_UP_DIE_PX,
    CLOSE_UP_PX,
    Pyramid,
    chance_of,
    close_up_input,
    shares_of,
)

_BATCH = 16


@dataclass(frozen=True)
class FaceEstimate:
    x: float
    y: float
    size: float
    odds: Array
    """How likely no die is, then each face."""
    obstructed: float
    lean: Array
    """The x and y of the top face's normal: (0, 0) when it faces the camera."""
    found: float
    """The finder's belief in it."""
    stacked: float
    """How likely it lies on another die."""
    steep: float
    """How likely a die is tipped well over here, in any direction."""

    @cached_property
    def face(self) -> int:
        return int(self.odds[1:].argmax()) + 1

    @cached_property
    def is_die(self) -> float:
        return 1 - float(self.odds[0])


def turned(mirror: int, angle: float, zoom: float) -> Array:
    cos, sin = np.cos(angle), np.sin(angle)
    return np.multiply([[cos * mirror, -sin], [sin * mirror, cos]], zoom)


ONE_VIEW = (turned(1, 0, 1),)
# Turns stay small: in a photo from the side, up in the picture tells the top face from the front.
MORE_VIEWS = (
    turned(1, 0.15, 1.07),
    turned(-1, 0, 1),
    turned(1, -0.15, 0.93),
    turned(-1, 0.2, 1.03),
)


def close_ups(
    pyramid: Pyramid, places: Sequence[Candidate | FaceEstimate], views: Sequence[Array], side: int
) -> Array:
    """Each view of each place."""
    cuts = [
        pyramid.cut(at.x, at.y, view * at.size / CLOSE_UP_DIE_PX, (side, side))
        for at in places
        for view in views
    ]
    return np.stack(cuts)


def answers(
    network: cv2.dnn.Net, cuts: Array, as_input: Callable[[Array], Array] = close_up_input
) -> Array:
    """A few close-ups at a time, since a network keeps the memory that its last batch took."""

    def answer(batch: Array) -> Array:
        network.setInput(as_input(batch).transpose(0, 3, 1, 2).copy())
        return network.forward().copy()

    return np.vstack([answer(cuts[at : at + _BATCH]) for at in range(0, len(cuts), _BATCH)])


def placed(
    places: Sequence[Candidate], views: Sequence[Array], seen: Array
) -> list[tuple[float, float, float, Array]]:
    """Each top face's x, y, size and lean in the picture, from a network's five in each view."""
    zooms = np.hypot(*np.array(views)[:, :, 0].T)
    shifts = np.einsum("vij,pvj->pi", views, seen[..., :2]) / len(views) / 2
    sizes = (np.exp(seen[..., 2]) * zooms).mean(axis=1)
    leans = np.einsum("vij,pvj->pi", views, seen[..., 3:] / zooms[:, None]) / len(views)
    return [
        (at.x + float(x) * at.size, at.y + float(y) * at.size, at.size * float(size), lean)
        for at, (x, y), size, lean in zip(places, shifts, sizes, leans, strict=True)
    ]


class CloseLook:
    def __init__(self, model: Path) -> None:
        self._network = cv2.dnn.readNetFromONNX(np.fromfile(model, np.uint8))

    def look(
        self, pyramid: Pyramid, places: Sequence[Candidate], views: Sequence[Array]
    ) -> list[FaceEstimate]:
        """Each place as the average of what the views of it show."""
        if not places:
            return []
        seen = answers(self._network, close_ups(pyramid, places, views, CLOSE_UP_PX))
        seen = seen.reshape(len(places), len(views), -1)
        odds = shares_of(seen[..., :7]).mean(axis=1)
        obstructed, steep = chance_of(seen[..., [7, 14]]).mean(axis=1).T
        stacked = chance_of(seen[..., 13].mean(axis=1))
        return [
            FaceEstimate(
                x=x,
                y=y,
                size=size,
                odds=odds[i],
                obstructed=float(obstructed[i]),
                lean=lean,
                found=places[i].belief,
                stacked=float(stacked[i]),
                steep=float(steep[i]),
            )
            for i, (x, y, size, lean) in enumerate(placed(places, views, seen[..., 8:13]))
        ]
