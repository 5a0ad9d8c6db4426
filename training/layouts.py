"""Where the dice and other things of a scene lie, and where the camera is."""

import math
from dataclasses import dataclass, replace

import cv2
import numpy as np

from device.simulated.solids import turn
from training import clutter
from training.chance import Chance
from vision.arrays import Array

DRAWN_PX = 288


@dataclass(frozen=True)
class Placement:
    place: Array
    size: float
    spin: float
    thing: clutter.Thing | None = None
    stacked: bool = False
    tip: tuple[float, float] = (0, 0)
    """The axis about which a cocked die is tipped, as long as the angle in radians."""


@dataclass(frozen=True)
class Camera:
    lean: Array
    spread: float
    """Radians more lean for each pixel from the middle, as perspective gives."""

    def view(self, place: Array) -> Array:
        x, y = self.lean + place * self.spread
        return turn(y, -x, 0)

    def pixel(self, piece: Placement) -> Array:
        height = piece.size * (0.5 + piece.stacked)
        ground = self.view(np.zeros(2))[:2, :2] @ piece.place
        pixel: Array = np.round(
            DRAWN_PX / 2 + ground - self.view(piece.place)[:2, 2] * (height - 20)
        )
        return pixel


def _camera(bearing: float, lean: float, spread: float) -> Camera:
    return Camera(np.array([math.cos(bearing), math.sin(bearing)]) * lean, spread)


def random_camera(chance: Chance, wide_lens: bool = False) -> Camera:
    if chance.maybe(0.18):
        bearing, lean = chance.gauss(-math.pi / 2, 0.35), chance.triangular(0.5, 1.08, 0.7)
    elif wide_lens and chance.maybe(0.15):  # the corner of a photo taken from close above
        bearing, lean = chance.angle(), chance.uniform(0.45, 0.68)
    else:
        bearing, lean = chance.angle(), chance.triangular(0, 0.58, 0.15)
    return _camera(bearing, lean, chance.uniform(0, 8e-4))


def overhead_camera(chance: Chance) -> Camera:
    return _camera(chance.angle(), chance.triangular(0, 0.35, 0.08), chance.uniform(0, 6e-4))


def _outline(piece: Placement) -> tuple[tuple[float, float], tuple[float, float], float]:
    length = piece.size * (2 if piece.thing is clutter.domino else 0.98)
    return (piece.place[0], piece.place[1]), (piece.size * 0.98, length), math.degrees(piece.spin)


def scatter(
    chance: Chance, die_px: float, dice: int, others: dict[clutter.Thing, float]
) -> list[Placement]:
    count = chance.choice([0, 0, 1, 2, 4]) if dice else chance.choice([0, 0, 4, 8, 12])
    things = chance.choices(list(others), list(others.values()), k=count)
    if things and chance.maybe(0.3):
        things = things[:1] * count
    wanted = [None] * dice + things
    chance.shuffle(wanted)
    huddle, variety = chance.choice([0, 0.3, 0.6, 0.9]), chance.choice([1.02, 1.02, 1.3])
    pieces: list[Placement] = []
    for thing in wanted:
        for _ in range(8):
            size, spin = die_px * chance.scale(1 / variety, variety), chance.angle()
            place = chance.arrays.uniform(-0.49, 0.49, 2) * DRAWN_PX
            if pieces and chance.maybe(huddle):
                other = chance.choice(pieces)
                bearing, gap = chance.angle(), chance.uniform(1, 1.3)
                if chance.maybe(0.5):  # face to face
                    spin = other.spin + chance.gauss(0, 0.03)
                    bearing = spin + chance.randrange(4) * math.pi / 2 + chance.gauss(0, 0.15)
                    gap = 1.01 / max(abs(math.cos(bearing - spin)), abs(math.sin(bearing - spin)))
                step = np.array([math.cos(bearing), math.sin(bearing)])
                place = other.place + step * gap * (size + other.size) / 2
            piece = Placement(place, size, spin, thing)
            # Half a domino, cut off by the picture's edge, can't be told from a die.
            margin = size if thing is clutter.domino else 0
            if np.abs(place).max() < DRAWN_PX / 2 - margin and not any(
                cv2.rotatedRectangleIntersection(_outline(piece), _outline(other))[0]
                for other in pieces
            ):
                pieces.append(piece)
                break
    if dice and chance.maybe(0.1) and not (under := chance.choice(pieces)).thing:
        shift = chance.arrays.uniform(-0.42, 0.42, 2) * under.size
        pieces.append(Placement(under.place + shift, under.size, chance.angle(), stacked=True))
    return pieces


def with_mishaps(chance: Chance, pieces: list[Placement], camera: Camera) -> list[Placement]:
    """The same table, with many dice stacked or cocked and some lying on markers."""
    laid = [piece for piece in pieces if not piece.stacked]
    above: list[Placement] = []
    for index, piece in enumerate(laid):
        bearing = chance.angle()
        way = np.array([math.cos(bearing), math.sin(bearing)])
        if not piece.thing and chance.maybe(0.14) and np.hypot(*camera.lean) < 0.35:
            laid[index] = replace(piece, tip=tuple(way * chance.uniform(0.3, 0.95)))
        elif piece.thing in (None, clutter.marker) and chance.maybe(0.36):
            # Past half a side it falls off, unless a neighbour bears it too.
            place = piece.place + way * piece.size * chance.triangular(0.05, 0.62, 0.2)
            spin = piece.spin + chance.gauss(0, 0.15) if chance.maybe(0.15) else chance.angle()
            size = piece.size * chance.triangular(0.85, 1.15, 1.01)
            if all(math.dist(place, other.place) > 1.3 * size for other in above):
                above.append(Placement(place, size, spin, stacked=not piece.thing))
    return laid + above
