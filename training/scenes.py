"""One drawn, labelled picture of dice on a table."""

import math
from dataclasses import dataclass, replace

import cv2
import numpy as np

from device.simulated.dice import CORNERS, DieStyle, draw_die, lying
from device.simulated.hand import draw_hand
from device.simulated.light import Light, cast_shadow, overlap, paste
from device.simulated.solids import F32, turn
from training import clutter
from training.chance import Chance
from training.grounds import random_ground
from training.lens import photograph
from training.styles import random_light, random_style
from vision.arrays import Array, Picture
from vision.inputs import Pyramid
from vision.pips import layout_fits, squared_face

DRAWN_PX = 288
SCENE_PX = 224

X, Y, SIZE, LEAN_X, LEAN_Y, FACE, SHOWN, STACKED = range(8)
"""The columns of `Scene.dice`. Lean is the top face's normal; shown is its share in view."""


@dataclass(frozen=True)
class Scene:
    jpeg: bytes
    dice: Array
    lures: Array
    """The x, y and size of things that could be taken for dice."""
    upright: bool
    """Seen so far from the side that only the picture's own up tells which face is on top."""


@dataclass(frozen=True)
class _Piece:
    place: Array
    size: float
    spin: float
    thing: clutter.Thing | None = None
    stacked: bool = False


@dataclass(frozen=True)
class _Camera:
    lean: Array
    spread: float
    """Radians more lean for each pixel from the middle, as perspective gives."""

    def view(self, place: Array) -> Array:
        x, y = self.lean + place * self.spread
        return turn(y, -x, 0)

    def pixel(self, piece: _Piece) -> Array:
        height = piece.size * (0.5 + piece.stacked)
        ground = self.view(np.zeros(2))[:2, :2] @ piece.place
        pixel: Array = np.round(
            DRAWN_PX / 2 + ground - self.view(piece.place)[:2, 2] * (height - 20)
        )
        return pixel


def _random_camera(chance: Chance) -> _Camera:
    if chance.maybe(0.18):
        bearing, lean = chance.gauss(-math.pi / 2, 0.35), chance.triangular(0.5, 1.08, 0.7)
    else:
        bearing, lean = chance.angle(), chance.triangular(0, 0.58, 0.15)
    return _Camera(np.array([math.cos(bearing), math.sin(bearing)]) * lean, chance.uniform(0, 8e-4))


def _outline(piece: _Piece) -> tuple[tuple[float, float], tuple[float, float], float]:
    length = piece.size * (2 if piece.thing is clutter.domino else 0.98)
    return (piece.place[0], piece.place[1]), (piece.size * 0.98, length), math.degrees(piece.spin)


def _scatter(chance: Chance, die_px: float, dice: int) -> list[_Piece]:
    count = chance.choice([0, 0, 1, 2, 4]) if dice else chance.choice([0, 0, 4, 8, 12])
    things = chance.choices(list(clutter.THINGS), list(clutter.THINGS.values()), k=count)
    if things and chance.maybe(0.3):
        things = things[:1] * count
    wanted = [None] * dice + things
    chance.shuffle(wanted)
    huddle, variety = chance.choice([0, 0.3, 0.6, 0.9]), chance.choice([1.02, 1.02, 1.3])
    pieces: list[_Piece] = []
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
            piece = _Piece(place, size, spin, thing)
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
        pieces.append(_Piece(under.place + shift, under.size, chance.angle(), stacked=True))
    return pieces


def _bent(chance: Chance, light: Light) -> Light:
    """The lamp from a slightly different place, so that glints differ from die to die."""
    wobble = turn(chance.gauss(0, 0.08), chance.gauss(0, 0.08), 0)
    return replace(
        light,
        lamps=tuple(replace(lamp, toward=tuple(wobble @ lamp.toward)) for lamp in light.lamps),
    )


def _share_shown(owners: Array, index: int, centre: Array, axes: Array) -> float:
    steps = np.linspace(-0.65, 0.65, 5)
    x, y = np.round(centre[:, None] + axes @ np.reshape(np.meshgrid(steps, steps), (2, -1))).astype(
        int
    )
    inside = (x >= 0) & (x < DRAWN_PX) & (y >= 0) & (y < DRAWN_PX)
    return float((owners[y[inside], x[inside]] == index).sum() / len(x))


def decoded(jpeg: bytes) -> Picture:
    return cv2.imdecode(np.frombuffer(jpeg, np.uint8), cv2.IMREAD_COLOR)


def _without_illegible(jpeg: bytes, dice: Array) -> Array:
    """Sets aside dice whose pips the lens has lost: they would teach it to see dice in noise."""
    if len(dice):
        pyramid = Pyramid(decoded(jpeg))
        faces = np.stack(
            [squared_face(pyramid, d[X], d[Y], d[SIZE], d[[LEAN_X, LEAN_Y]]) for d in dice]
        )
        fit = layout_fits(faces)[np.arange(len(dice)), dice[:, FACE].astype(int) - 1]
        contrast = faces[:, 6:-6, 6:-6].std(axis=(1, 2)).max(axis=1)
        illegible = (fit < 0.33) | (fit * contrast < 4)
        dice[illegible, SHOWN] = np.minimum(dice[illegible, SHOWN], 0.3)
    return dice


def draw_scene(seed: str) -> Scene:
    chance = Chance(seed)
    die_px, camera, light = chance.uniform(35, 52), _random_camera(chance), random_light(chance)
    count = 0 if chance.maybe(0.24) else chance.randint(4, 15)
    canvas = random_ground(chance, DRAWN_PX, calm=60 if count else 8)
    blue, green, red = np.clip(cv2.mean(canvas)[:3], 0.02, 1)
    styles: list[DieStyle] = [
        random_style(chance, (blue, green, red)) for _ in range(chance.choice([1, 3, 13, 13]))
    ]
    pieces = _scatter(chance, die_px, count)
    pieces.sort(
        key=lambda p: (
            p.stacked,
            p.thing is not clutter.marker,
            -np.hypot(*(camera.lean + p.place * camera.spread)),
        )
    )

    for piece in pieces:
        if piece.thing in (None, clutter.bead, clutter.numbered_cube, clutter.polyhedral):
            corners = turn(0, 0, piece.spin) @ CORNERS * (0.7 if piece.thing else 0.93)
            cast_shadow(
                canvas,
                corners,
                camera.view(piece.place),
                light,
                tuple(camera.pixel(piece)),
                piece.size / 2,
            )

    owners = np.full((DRAWN_PX, DRAWN_PX), -1)

    def lay(sprite: Array, x: float, y: float, owner: int) -> None:
        paste(canvas, sprite.astype(F32), x, y)
        under, over = overlap(canvas, sprite, x, y)
        owners[under][sprite[over][..., 3] > 0.5] = owner

    tops, lures = [], []
    for index, piece in enumerate(pieces):
        view, (x, y) = camera.view(piece.place), camera.pixel(piece)
        if piece.thing:
            view = view @ turn(0, 0, piece.spin)
            lay(piece.thing(chance, piece.size, view, _bent(chance, light)), x, y, index)
            for half in (-0.5, 0.5) if piece.thing is clutter.domino else (0,):
                lures.append((*((x, y) + view[:2, 1] * half * piece.size), piece.size))
            continue
        if chance.maybe(0.03) and np.hypot(*camera.lean) < 0.3:  # cocked
            bearing, tip = chance.angle(), chance.uniform(0.3, 0.6)
            view = view @ turn(tip * math.cos(bearing), tip * math.sin(bearing), 0)
        face = chance.randint(1, 6)
        pose = view @ lying(face, piece.spin)
        lay(draw_die(chance.choice(styles), pose, piece.size, _bent(chance, light)), x, y, index)
        axes = (view @ turn(0, 0, piece.spin))[:2, :2] * piece.size / 2
        tops.append(
            (index, np.array([x, y]) - view[:2, 2] * piece.size / 2, axes, -view[:2, 2], face)
        )
    if chance.maybe(0.09):
        x, y = chance.arrays.uniform(-0.4, 1.4, 2) * DRAWN_PX
        heading = math.atan2(DRAWN_PX / 2 - y, DRAWN_PX / 2 - x) + chance.gauss(0, 0.5)
        lay(
            draw_hand(
                die_px * chance.uniform(0.7, 1.1), heading, chance.uniform(0.6, 1.3), chance.skin()
            ),
            x,
            y,
            -1,
        )

    shrink = SCENE_PX / DRAWN_PX
    dice = [
        (
            *((centre + 0.5) * shrink - 0.5),
            pieces[index].size * shrink,
            *lean,
            face,
            _share_shown(owners, index, centre, axes),
            pieces[index].stacked,
        )
        for index, centre, axes, lean, face in tops
    ]
    jpeg = photograph(chance, canvas, SCENE_PX, die_px * shrink)
    return Scene(
        jpeg,
        _without_illegible(jpeg, np.array(dice, F32).reshape(-1, 8)),
        np.array(lures, F32).reshape(-1, 3) * shrink,
        upright=bool(np.hypot(*camera.lean) > 0.58),
    )
