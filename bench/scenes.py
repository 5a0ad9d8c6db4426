"""Simulated tables with the real printed art on them, seen in a poor room."""

from collections.abc import Sequence
from functools import cache, partial

import cv2
import numpy as np

from device.camera.messages import SimulatedPiece
from device.simulated.paper import SpriteMaker, placed
from device.simulated.room import Glare, Room
from device.simulated.table import SimulatedTable
from gamekit import markers
from overtable.demo import pdf_of
from vision.arrays import Array

HERO_MARKERS = range(100, 154)
MAX_TILT = 15


@cache
def press() -> SpriteMaker:
    return SpriteMaker(partial(pdf_of, None))


def tilt_at_random(table: SimulatedTable, rng: np.random.Generator) -> None:
    table.camera = table.aimed(rng.uniform(0, MAX_TILT), rng.uniform(0, 360), rng.normal(0, 2))


def in_picture(
    table: SimulatedTable, piece: SimulatedPiece, points_mm: Sequence[Sequence[float]]
) -> Array:
    """Where points that are given from a piece's marker fall in the picture."""
    points = np.array([points_mm], float) - markers.to_middle(piece.code)
    to_picture = table.camera @ placed(piece.x, piece.y, piece.angle)
    found: Array = cv2.perspectiveTransform(points, to_picture)[0]
    return found


def scattered(rng: np.random.Generator, codes: Sequence[int | str]) -> list[SimulatedPiece]:
    """Up to 32 cards at any angle, clear of each other, all over a 90 cm table."""
    places = [(x, y) for x in np.linspace(60, 840, 8) for y in np.linspace(70, 436, 4)]
    chosen = rng.permutation(places)[: len(codes)] + rng.uniform(-4, 4, (len(codes), 2))
    return [
        SimulatedPiece(code, float(x), float(y), float(rng.uniform(0, 360)))
        for code, (x, y) in zip(codes, chosen, strict=True)
    ]


def sleeve_glare(table: SimulatedTable, rng: np.random.Generator) -> list[Glare]:
    """On a third of the cards, within 15 mm of the marker, whitening it by up to three quarters."""
    px_per_mm = table.size[0] / table.width_mm
    return [
        (x, y, rng.uniform(5, 25) * px_per_mm, rng.uniform(0.3, 0.75))
        for piece in table.pieces
        if rng.random() < 1 / 3
        for x, y in in_picture(table, piece, rng.uniform(-15, 15, (1, 2)).tolist())
    ]


def poor_table(
    rng: np.random.Generator, size: tuple[int, int] = (2304, 1296), width_mm: float = 900
) -> tuple[SimulatedTable, Room]:
    table = SimulatedTable(press(), rng, size, width_mm)
    tilt_at_random(table, rng)
    return table, Room(rng, size)
