"""Draws one labelled picture of dice on a table."""

import math
from dataclasses import replace
from itertools import cycle, islice

import cv2
import numpy as np

from device.simulated import polyhedra
from device.simulated.dice import CORNERS, draw_die, lying
from device.simulated.hand import draw_hand
from device.simulated.light import Light, cast_shadow, overlap, paste
from device.simulated.solids import F32, turn
from training import clutter
from training.chance import Chance
from training.grounds import on_a_sheet, random_ground, tiled
from training.labels import (
    DIE_COLUMNS,
    FACE,
    KIND,
    LEAN_X,
    LEAN_Y,
    LEGIBLE,
    MARK_COLUMNS,
    SHOWN,
    SIZE,
    DrawnScene,
    X,
    Y,
    decoded,
)
from training.layouts import Placement, scatter, with_mishaps
from training.lens import photograph
from training.other_dice import Written
from training.plans import PLANS, Plan
from training.styles import nearly_round, random_light, random_style
from vision.arrays import Array
from vision.dice.inputs import Pyramid, facing
from vision.dice.kinds import SHAPE_OF, Kind
from vision.dice.numerals import NOT_A_NUMERAL, PIPPED, class_of
from vision.dice.pips import layout_fits, squared_face
from vision.dice.shapes import D4, D6, Shape

_FACING = 0.5
"""The cosine of the steepest angle at which a side face's marks are listed."""


def draw_scene(seed: str, kind: str) -> DrawnScene:
    chance = Chance(seed)
    return _Table(chance, PLANS[kind](chance)).photographed()


class _Table:
    def __init__(self, chance: Chance, plan: Plan) -> None:
        self._chance, self._plan, self._light = chance, plan, random_light(chance)
        self._canvas = random_ground(chance, plan.drawn_px, plan.calm if plan.count else 8)
        if plan.on_a_sheet:
            on_a_sheet(chance, self._canvas)
        if plan.tiled:
            tiled(chance, self._canvas, plan.die_px)
        blue, green, red = np.clip(cv2.mean(self._canvas)[:3], 0.02, 1)
        ground, makers = (blue, green, red), chance.choice([1, 3, 13, 13])
        self._styles = [random_style(chance, ground) for _ in range(makers)]
        if plan.see_through:  # pips seen through a side pass for a die beneath
            self._styles = [replace(one, clarity=chance.uniform(0.4, 1)) for one in self._styles]
        rounded = math.ceil(plan.nearly_round * makers)
        self._styles[:rounded] = [nearly_round(chance, style) for style in self._styles[:rounded]]
        white = chance.white() if plan.pale else None
        if white:
            self._canvas += (np.array(white, F32) - self._canvas) * chance.uniform(0.7, 1)
        makers = min(makers, 8, plan.count or 1) * (list(plan.kinds) != [Kind.PIPS])
        self._sets = [
            maker(chance, ground, white, plan.ornate)
            for maker in islice(cycle(plan.makers), makers)
        ]
        self._owners = np.full(self._canvas.shape[:2], -1, np.int8)
        """For each pixel, the row of the die that it shows."""
        self._dice: list[tuple[float, ...]] = []
        self._spans: list[tuple[Array, Array]] = []
        """The middle and axes of the part of each die that must show."""
        self._marks: list[tuple[float, ...]] = []
        self._lures: list[tuple[float, ...]] = []

    def photographed(self) -> DrawnScene:
        chance, plan = self._chance, self._plan
        pieces = self._pieces()
        kinds = chance.choices(list(plan.kinds), list(plan.kinds.values()), k=len(pieces))
        for piece, kind in zip(pieces, kinds, strict=True):
            if not piece.thing:
                # A stack must not be known by its long shadow alone, which a lamp overhead hides.
                self._shadow(self._canvas, piece, kind, 2 * (piece.stacked and chance.maybe(0.5)))
            elif piece.thing in (clutter.bead, clutter.numbered_cube, clutter.polyhedral):
                self._shadow(self._canvas, piece, Kind.NO_DIE)
        for piece, kind in zip(pieces, kinds, strict=True):
            self._lay_thing(piece) if piece.thing else self._lay_die(piece, kind)
        if chance.maybe(0.03 if plan.whole else 0.09):
            self._lay_hand()
        return self._labelled()

    def _pieces(self) -> list[Placement]:
        """In the order in which they are drawn."""
        chance, plan, camera = self._chance, self._plan, self._plan.camera
        side = round(plan.drawn_px * (0.6 if plan.on_a_sheet and plan.die_px < 70 else 1))
        room = 1.2 if Kind.D20 in plan.kinds else 0.98
        pieces = scatter(chance, side, plan.die_px, plan.count, plan.things, room, plan.whole)
        return sorted(
            with_mishaps(chance, pieces, camera, plan.cocked, plan.stacked),
            key=lambda p: (
                p.stacked,
                any(p.tip),
                p.thing is not clutter.marker,
                -np.hypot(*(camera.lean + p.place * camera.spread)),
            ),
        )

    def _seen(self, piece: Placement) -> tuple[Array, Array, Light]:
        """The view of a piece, its pixel, and its lamps: bent, so that glints differ from die to die."""
        chance, camera = self._chance, self._plan.camera
        wobble = turn(chance.gauss(0, 0.08), chance.gauss(0, 0.08), 0)
        lamps = (replace(lamp, toward=tuple(wobble @ lamp.toward)) for lamp in self._light.lamps)
        light = replace(self._light, lamps=tuple(lamps))
        return camera.view(piece.place), camera.pixel(piece, self._plan.drawn_px), light

    def _shadow(self, canvas: Array, piece: Placement, kind: Kind, drop: float = 0) -> None:
        """Shades a surface that lies `drop` half sides below the piece."""
        shape = SHAPE_OF.get(kind, D6)
        outline = CORNERS if shape == D6 else polyhedra.outline(shape.sides)
        corners = turn(*piece.tip, 0) @ turn(0, 0, piece.spin) @ outline
        corners *= 0.7 if piece.thing else 0.93
        if drop:
            corners = np.column_stack([corners, (0, 0, 1 + drop)])
        view, at, _ = self._seen(piece)
        cast_shadow(canvas, corners, view, self._light, tuple(at), piece.size / 2)

    def _lay(self, sprite: Array, at: Array, owner: int = -1) -> None:
        paste(self._canvas, sprite.astype(F32), *at)
        under, over = overlap(self._canvas, sprite, *at)
        self._owners[under][sprite[over][..., 3] > 0.5] = owner

    def _lay_thing(self, piece: Placement) -> None:
        assert piece.thing
        view, at, light = self._seen(piece)
        view = view @ turn(0, 0, piece.spin)
        self._lay(piece.thing(self._chance, piece.size, view, light), at)
        for half in (-0.5, 0.5) if piece.thing is clutter.domino else (0,):
            self._lures.append((*(at + view[:2, 1] * half * piece.size), piece.size))

    def _lay_hand(self) -> None:
        chance, side = self._chance, self._plan.drawn_px
        at = chance.arrays.uniform(-0.4, 1.4, 2) * side
        heading = math.atan2(side / 2 - at[1], side / 2 - at[0]) + chance.gauss(0, 0.5)
        scale = min(self._plan.die_px, 52) * chance.uniform(0.7, 1.1)
        self._lay(draw_hand(scale, heading, chance.uniform(0.6, 1.3), chance.skin()), at)

    def _lay_die(self, piece: Placement, kind: Kind) -> None:
        chance, shape = self._chance, SHAPE_OF.get(kind, D6)
        view, at, light = self._seen(piece)
        if piece.stacked and chance.maybe(0.6):
            self._shadow(shaded := self._canvas.copy(), piece, kind)
            np.copyto(self._canvas, shaded, where=(self._owners >= 0)[..., None])
        view = view @ turn(*piece.tip, 0)
        pose, face, clear = view @ turn(0, 0, piece.spin), chance.randint(1, 6), False
        written: list[Written] = []
        if shape != D6:
            sprite, written = chance.choice(self._sets).polyhedron(shape, pose, piece.size, light)
        elif kind == Kind.PIPS and not (self._sets and chance.maybe(self._plan.makers_pips)):
            clear = (style := chance.choice(self._styles)).clarity > 0
            sprite = draw_die(style, view @ lying(face, piece.spin), piece.size, light)
        else:
            sprite, top = chance.choice(self._sets).cube(kind, face, pose, piece.size, light)
            written = [top] * (kind != Kind.PIPS)
        if self._plan.glossy or (clear and self._plan.stacked > 0.1 and chance.maybe(0.6)):
            way = view[:2, 2] if self._plan.glossy else np.multiply(light.lamps[0].toward[:2], -0.6)
            paste(self._canvas, _ghost(chance, sprite), *(at + way * piece.size))
        self._lay(sprite, at, len(self._dice))

        lean = -view[:2, 2]
        place = at + lean * piece.size / 2 if shape == D6 else at
        if written:
            face = shape.faces[written[0].text] if written[0].text else -1
            self._list_marks(written, shape, pose, at, piece.size)
        else:
            self._marks.append((*place, piece.size, *lean, len(self._dice), 0, PIPPED, 1))
        middle = at + lean * piece.size * (0.25 if shape == D4 else shape.height)
        self._spans.append((middle, pose[:2, :2] * piece.size * (0.5 if shape == D6 else 0.27)))
        tip = math.hypot(*piece.tip)
        self._dice.append((*place, piece.size, *lean, kind, face, 1, piece.stacked, tip, 1))

    def _list_marks(
        self, written: list[Written], shape: Shape, pose: Array, at: Array, size: float
    ) -> None:
        unit_px = size / (2 if shape == D6 else polyhedra.solid(shape.sides).scale)
        for index, one in enumerate(written):
            normal, die = pose @ one.face.normal, len(self._dice)
            text = class_of(shape, one.text) if one.text else NOT_A_NUMERAL
            if shape == D4:
                lean = -pose[:2, 2]
                x, y, _ = facing(lean).T @ normal
                if index and normal[2] < -0.25:
                    self._marks.append((*at, size, *lean, die, math.atan2(y, x), text, 1))
            elif not index or normal[2] < -_FACING:
                x, y, _ = facing(normal[:2]).T @ pose @ one.face.axes[0]
                place = at + pose[:2] @ one.face.middle * unit_px
                self._marks.append(
                    (*place, size, *normal[:2], die, math.atan2(y, x), text, not index)
                )

    def _labelled(self) -> DrawnScene:
        plan = self._plan
        shrink = plan.photo_px / plan.drawn_px
        die_px = min(plan.die_px * shrink, 60)  # a large die is not blurred in proportion
        if plan.grey:
            self._canvas[:] = self._canvas.mean(axis=2, keepdims=True) * 0.8 + 0.12
        jpeg = photograph(self._chance, self._canvas, plan.photo_px, die_px, plan.sharp)
        dice = np.array(self._dice, F32).reshape(-1, DIE_COLUMNS)
        marks = np.array(self._marks, F32).reshape(-1, MARK_COLUMNS)
        lures = np.array(self._lures, F32).reshape(-1, 3)
        for rows in (dice, marks, lures):
            rows[:, :3] = (rows[:, :3] + (0.5, 0.5, 0)) * shrink - (0.5, 0.5, 0)
        dice[:, SHOWN] = [_share_shown(self._owners, row, *s) for row, s in enumerate(self._spans)]
        dice[:, LEGIBLE] = _legible(jpeg, dice)
        level = np.append(plan.camera.lean, plan.camera.spread / shrink)
        owners = _owners_png(self._owners, plan.photo_px) if plan.stacked > 0.1 else b""
        return DrawnScene(
            jpeg, plan.photo_px, dice, marks, lures, plan.camera.upright, level, owners
        )


def _ghost(chance: Chance, sprite: Array) -> Array:
    """A die's reflection in a glossy table, or the light through it: neither is a die beneath."""
    padded = np.pad(sprite, ((8, 8), (8, 8), (0, 0)))
    blurred: Array = cv2.GaussianBlur(padded, (0, 0), chance.uniform(1.5, 5))
    return blurred * chance.uniform(0.15, 0.5)


def _share_shown(owners: Array, row: int, centre: Array, axes: Array) -> float:
    steps = np.linspace(-0.65, 0.65, 5)
    spots = centre[:, None] + axes @ np.reshape(np.meshgrid(steps, steps), (2, -1))
    x, y = np.round(spots).astype(int)
    inside = (x >= 0) & (x < len(owners)) & (y >= 0) & (y < len(owners))
    return float((owners[y[inside], x[inside]] == row).sum() / len(x))


def _owners_png(owners: Array, side: int) -> bytes:
    rows = (owners + 1).astype(np.uint8)
    small = cv2.resize(rows, (side, side), interpolation=cv2.INTER_NEAREST_EXACT)
    return cv2.imencode(".png", small)[1].tobytes()


def _legible(jpeg: bytes, dice: Array) -> Array:
    """False for dice whose marks the lens has lost: they would teach it to see dice in noise."""
    if not len(dice):
        return np.empty(0)
    pyramid = Pyramid(decoded(jpeg))
    faces = np.stack(
        [squared_face(pyramid, d[X], d[Y], d[SIZE], d[[LEAN_X, LEAN_Y]]) for d in dice]
    )
    fit = layout_fits(faces)[np.arange(len(dice)), dice[:, FACE].astype(int).clip(1, 6) - 1]
    contrast = faces[:, 6:-6, 6:-6].std(axis=(1, 2)).max(axis=1)
    marked = (contrast > 4) | (dice[:, KIND] == Kind.BLANK)
    legible: Array = np.where(
        dice[:, KIND] == Kind.PIPS, (fit > 0.33) & (fit * contrast > 4), marked
    )
    return legible
