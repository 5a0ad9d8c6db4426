"""One drawn, labelled picture of dice on a table."""

import math
from dataclasses import dataclass, replace
from typing import Literal

import cv2
import numpy as np

from device.simulated.dice import CORNERS, DieStyle, draw_die, lying
from device.simulated.hand import draw_hand
from device.simulated.light import Light, cast_shadow, overlap, paste
from device.simulated.solids import F32, turn
from training import clutter
from training.chance import Chance
from training.grounds import random_ground
from training.layouts import (
    DRAWN_PX,
    Placement,
    overhead_camera,
    random_camera,
    scatter,
    with_mishaps,
)
from training.lens import photograph
from training.other_dice import DiceSet, random_kind
from training.styles import random_light, random_style
from vision.arrays import Array, Picture
from vision.dice.inputs import Pyramid
from vision.dice.kinds import BLANK, OTHER_SHAPE, PIPS
from vision.dice.pips import layout_fits, squared_face

SCENE_PX = 224
_CLEAR_SETS = 0.2

SceneKind = Literal["pips", "mishap", "tray", "any"]
"""In a `mishap`, many dice are stacked or cocked, and the light on them is drawn with care.
A `tray` is a mishap as the kit sees it: sharply, from above, mostly on felt.
In `any`, most dice have no pips on top, and their `FACE` is 0."""

X, Y, SIZE, LEAN_X, LEAN_Y, FACE, SHOWN, STACKED, KIND = range(9)
"""The columns of `DrawnScene.dice`. Lean is the top face's normal; shown is its share in view."""


@dataclass(frozen=True)
class DrawnScene:
    jpeg: bytes
    dice: Array
    lures: Array
    """The x, y and size of things that could be taken for dice."""
    upright: bool
    """Seen so far from the side that only the picture's own up tells which face is on top."""
    owners: bytes = b""
    """For scenes of mishaps, a PNG: each pixel has its die's row in `dice` plus one, or 0."""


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


def _owners_png(owners: Array, pieces_of_dice: list[int]) -> bytes:
    rows = np.zeros(owners.shape, np.uint8)
    for row, index in enumerate(pieces_of_dice, start=1):
        rows[owners == index] = row
    small = cv2.resize(rows, (SCENE_PX, SCENE_PX), interpolation=cv2.INTER_NEAREST_EXACT)
    return cv2.imencode(".png", small)[1].tobytes()


def _without_illegible(jpeg: bytes, dice: Array) -> Array:
    """Sets aside dice whose pips the lens has lost: they would teach it to see dice in noise."""
    if len(dice):
        pyramid = Pyramid(decoded(jpeg))
        faces = np.stack(
            [squared_face(pyramid, d[X], d[Y], d[SIZE], d[[LEAN_X, LEAN_Y]]) for d in dice]
        )
        fit = layout_fits(faces)[np.arange(len(dice)), dice[:, FACE].astype(int) - 1]
        contrast = faces[:, 6:-6, 6:-6].std(axis=(1, 2)).max(axis=1)
        pipless = (contrast < 5) & (dice[:, KIND] < BLANK)
        illegible = np.where(dice[:, FACE] > 0, (fit < 0.33) | (fit * contrast < 4), pipless)
        dice[illegible, SHOWN] = np.minimum(dice[illegible, SHOWN], 0.3)
    return dice


def _shadow(
    canvas: Array, piece: Placement, view: Array, light: Light, at: Array, drop: float
) -> None:
    """Shades a surface that lies `drop` half sides below the piece."""
    corners = turn(*piece.tip, 0) @ turn(0, 0, piece.spin) @ CORNERS
    corners *= 0.7 if piece.thing else 0.93
    if drop:
        corners = np.column_stack([corners, (0, 0, 1 + drop)])
    cast_shadow(canvas, corners, view, light, tuple(at), piece.size / 2)


def _ghost(chance: Chance, sprite: Array) -> Array:
    """A die's reflection in a glossy table, or the light through it: neither is a die beneath."""
    padded = np.pad(sprite, ((8, 8), (8, 8), (0, 0)))
    return cv2.GaussianBlur(padded, (0, 0), chance.uniform(1.5, 5)) * chance.uniform(0.15, 0.5)


def draw_scene(seed: str, kind: SceneKind = "pips") -> DrawnScene:
    chance = Chance(seed)
    mishaps, in_a_tray, any_dice = kind in ("mishap", "tray"), kind == "tray", kind == "any"
    die_px, camera, light = (
        chance.uniform(35, 52),
        overhead_camera(chance) if in_a_tray else random_camera(chance, any_dice),
        random_light(chance),
    )
    count = (
        0
        if chance.maybe(0.06 if mishaps else 0.22 if any_dice else 0.24)
        else chance.randint(4, 15)
    )
    calm = 600 if in_a_tray else 150 if mishaps else 60
    canvas = random_ground(chance, DRAWN_PX, calm if count else 8)
    blue, green, red = np.clip(cv2.mean(canvas)[:3], 0.02, 1)
    styles: list[DieStyle] = [
        random_style(chance, (blue, green, red)) for _ in range(chance.choice([1, 3, 13, 13]))
    ]
    if mishaps and chance.maybe(_CLEAR_SETS):  # pips seen through a side pass for a die beneath
        styles = [replace(style, clarity=chance.uniform(0.4, 1)) for style in styles]
    sets = [DiceSet(chance, (blue, green, red)) for _ in styles[:8] if any_dice]
    if any_dice and count and chance.maybe(0.1):  # only faint shadows show their edges
        canvas += (np.array(white := chance.white(), F32) - canvas) * chance.uniform(0.7, 1)
        sets = [DiceSet(chance, white, body=white) for _ in range(5)]
    pieces = scatter(chance, die_px, count, clutter.NO_DICE if any_dice else clutter.THINGS)
    if mishaps:
        pieces = with_mishaps(chance, pieces, camera)
    glossy = mishaps and chance.maybe(0.1)
    pieces.sort(
        key=lambda p: (
            p.stacked,
            any(p.tip),
            p.thing is not clutter.marker,
            -np.hypot(*(camera.lean + p.place * camera.spread)),
        )
    )

    kinds = [random_kind(chance) if any_dice and not piece.thing else PIPS for piece in pieces]
    shapes = {}
    for index, piece in enumerate(pieces):
        if kinds[index] == OTHER_SHAPE:
            view, at = camera.view(piece.place), camera.pixel(piece)
            shapes[index], corners = chance.choice(sets).polyhedron(view, piece.size, light)
            cast_shadow(canvas, corners, view, light, tuple(at), piece.size / 2)
        elif piece.thing in (None, clutter.bead, clutter.numbered_cube, clutter.polyhedral):
            # A stack must not be known by its long shadow alone, which a lamp overhead hides.
            drop = 2 * (mishaps and piece.stacked and chance.maybe(0.5))
            _shadow(canvas, piece, camera.view(piece.place), light, camera.pixel(piece), drop)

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
        if index in shapes:
            lay(shapes[index], x, y, index)
            tops.append((index, np.array([x, y]), np.eye(2) * piece.size / 3, -view[:2, 2], 0))
            continue
        if mishaps and piece.stacked and chance.maybe(0.6):
            shaded = canvas.copy()
            _shadow(shaded, piece, view, light, camera.pixel(piece), drop=0)
            np.copyto(canvas, shaded, where=(owners >= 0)[..., None])
        if any(piece.tip):
            view = view @ turn(*piece.tip, 0)
        elif chance.maybe(0.03) and np.hypot(*camera.lean) < 0.3:  # a little cocked
            bearing, tip = chance.angle(), chance.uniform(0.3, 0.6)
            view = view @ turn(tip * math.cos(bearing), tip * math.sin(bearing), 0)
        face = chance.randint(1, 6)
        pose = view @ lying(face, piece.spin)
        style = chance.choice(styles)
        if kinds[index] != PIPS or (any_dice and chance.maybe(0.15)):
            face, pose = 0, view @ turn(0, 0, piece.spin)
            sprite = chance.choice(sets).cube(kinds[index], pose, piece.size, _bent(chance, light))
        else:
            sprite = draw_die(style, pose, piece.size, _bent(chance, light))
        if glossy or (mishaps and style.clarity and chance.maybe(0.6)):
            way = view[:2, 2] if glossy else np.multiply(light.lamps[0].toward[:2], -0.6)
            paste(canvas, _ghost(chance, sprite), *((x, y) + way * piece.size))
        lay(sprite, x, y, index)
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
            kinds[index],
        )
        for index, centre, axes, lean, face in tops
    ]
    sharp = in_a_tray or (mishaps and chance.maybe(0.5))
    jpeg = photograph(chance, canvas, SCENE_PX, die_px * shrink, sharp)
    return DrawnScene(
        jpeg,
        _without_illegible(jpeg, np.array(dice, F32).reshape(-1, 9)),
        np.array(lures, F32).reshape(-1, 3) * shrink,
        upright=bool(np.hypot(*camera.lean) > 0.58 and camera.lean[1] < 0),
        owners=_owners_png(owners, [top[0] for top in tops]) if mishaps else b"",
    )
