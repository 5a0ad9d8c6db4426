"""Cuts enlarged views of candidates, runs a network on them, and maps its answers back."""

from collections.abc import Callable, Sequence

import cv2
import numpy as np

from vision.arrays import Array
from vision.dice.inputs import CLOSE_UP_DIE_PX, Pyramid, close_up_input
from vision.dice.located import Located

_BATCH = 16


def turned(mirror: int, angle: float, zoom: float) -> Array:
    cos, sin = np.cos(angle), np.sin(angle)
    return np.multiply([[cos * mirror, -sin], [sin * mirror, cos]], zoom)


ONE_VIEW = (turned(1, 0, 1),)


def close_ups(
    pyramid: Pyramid, places: Sequence[Located], views: Sequence[Array], side: int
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
    places: Sequence[Located], views: Sequence[Array], seen: Array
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
