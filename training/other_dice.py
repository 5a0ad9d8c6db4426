"""Dice that are not plain pipped cubes: numerals, emblems, blanks, and the other shapes."""

import math
from collections.abc import Callable
from dataclasses import dataclass, replace

import cv2
import numpy as np

from device.simulated import polyhedra
from device.simulated.dice import DieStyle, body_colours, mix
from device.simulated.light import Colour, Light, shade
from device.simulated.polyhedra import Face, painted
from device.simulated.solids import F32, Surface, trace_box
from training import glyphs
from training.chance import Chance
from training.lettering import Lettering
from training.styles import brightness, contrasting, random_style
from vision.arrays import Array
from vision.dice.kinds import Kind
from vision.dice.shapes import D4, D6, D10, D100, Shape

_NORMALS = np.array([(0, 0, -1), (1, 0, 0), (0, 1, 0), (-1, 0, 0), (0, -1, 0), (0, 0, 1)], F32)
_CUBE = [Face(normal, normal, np.roll(normal, 1), 1) for normal in _NORMALS]
_HEIGHTS = {8: (0.34, 0.57), 10: (0.3, 0.52), 100: (0.26, 0.42), 12: (0.27, 0.48), 20: (0.34, 0.54)}
"""Of a numeral, in sides of the picture of a face's marks."""


@dataclass(frozen=True)
class Written:
    """What a face says, and the way up that it reads."""

    face: Face
    text: str | None
    """None for an emblem or a blank."""


class DiceSet:
    """One maker's finish and lettering, shared by several dice of a scene."""

    def __init__(
        self, chance: Chance, ground: Colour, body: Colour | None = None, ornate: float = 0.25
    ) -> None:
        self._chance = chance
        style = random_style(chance, ground)
        if body:
            style = replace(style, body=body, marbling=(), clarity=0)
        if body or style.disc or math.dist(style.pips, style.body) < 0.35 or chance.maybe(0.3):
            style = replace(style, pips=contrasting(chance, style.body))
        if chance.maybe(0.4):  # dice with numerals mostly have square corners
            style = replace(style, ball=1.8, bevel=chance.uniform(0.03, 0.2))
        # Thin strokes are lost on a pattern of their own colour, so makers avoid that.
        apart = (
            m for m in style.marbling if abs(brightness(m.colour) - brightness(style.pips)) > 0.15
        )
        self.style: DieStyle = replace(style, marbling=tuple(apart))
        self._lettering = Lettering(chance)
        self._ornate = chance.maybe(ornate)
        self._bold = 0
        self._height = chance.uniform(0.3, 0.58) if self._ornate else chance.uniform(0.36, 0.76)
        self.style = self._finished(self.style)
        self._adorned = self._ornament() if self._ornate else np.asarray
        self._marks_a_six = chance.maybe(0.55)
        self._relief = chance.uniform(-0.7, 0.7) * chance.maybe(0.6)

    def _finished(self, style: DieStyle) -> DieStyle:
        return style

    def _ornament(self) -> Callable[[Array], Array]:
        chance = self._chance
        if chance.maybe(0.45):
            frame = glyphs.ornament(chance, self._height * chance.uniform(1.05, 1.4))
            return lambda face: np.maximum(face, frame)
        self._bold = chance.randint(0, 4)
        pattern, gap, border = glyphs.filigree(chance), chance.randint(6, 15), chance.randint(5, 14)
        cut_away = chance.maybe(0.65)
        return lambda face: glyphs.set_in(face, pattern, gap, border, cut_away)

    def _numeral(self, text: str, shape: Shape, height: float, widest: float = 0.8) -> Array:
        chance, face = self._chance, glyphs.blank_face()
        ink = self._lettering.ink(text, marked=shape.sides > 8 or self._marks_a_six)
        glyphs.write(face, ink, height, widest, (chance.gauss(0, 0.015), chance.gauss(0, 0.015)))
        return face

    def _emblem(self, height: float) -> Array:
        chance, face = self._chance, glyphs.blank_face()
        emblem = glyphs.random_emblem(chance)
        if chance.maybe(0.12):  # two symbols, as on narrative dice
            glyphs.stamp(face, emblem, height * 0.55, (-0.18, -0.18))
            second = emblem if chance.maybe(0.5) else glyphs.random_emblem(chance)
            glyphs.stamp(face, second, height * 0.55, (0.18, 0.18))
        else:
            height *= chance.uniform(0.5, 0.8) if chance.maybe(0.12) else 1  # where a one's pip is
            glyphs.stamp(face, emblem, height, degrees=chance.choice([0, 0, 0, 45]))
        return glyphs.bolder(face, chance.choice([0, 0, 2, 3]))

    def cube_face(self, kind: Kind, value: int) -> Array:
        """Where the paint is."""
        chance = self._chance
        if kind == Kind.PIPS:
            return glyphs.pip_face(value, self.style.spread, self.style.pip_radius)
        if kind == Kind.BLANK:
            face = glyphs.blank_face()
        elif kind == Kind.PICTURE:
            face = self._emblem(self._height if self._ornate else chance.uniform(0.45, 0.85))
        else:
            face = glyphs.bolder(self._numeral(str(value), D6, self._height), self._bold)
        if self._ornate:
            return self._adorned(face)
        if kind != Kind.BLANK and chance.maybe(0.18 if kind == Kind.PICTURE else 0.015):
            least = 0.62 if kind == Kind.PICTURE else 0.78  # cut out of a disc
            return cv2.subtract(glyphs.pip_face(1, 0, chance.uniform(least, 0.92)), face)
        return face

    def cube(
        self, kind: Kind, value: int, pose: Array, side_px: float, light: Light
    ) -> tuple[Array, Written]:
        """A sprite of a cube whose top face is of this kind, and that face."""
        chance, style = self._chance, self.style
        surface = trace_box(pose, side_px / 2, style.bevel, style.ball)
        others = {Kind.NUMERAL: [kind], Kind.PIPS: [kind, Kind.PICTURE]}.get(kind)
        others = others or [chance.choice([Kind.PIPS, Kind.PICTURE, kind])]

        def marks(index: int) -> Array:
            if not index:
                return self.cube_face(kind, value)
            side = self.cube_face(chance.choice(others), chance.randint(1, 6))
            return np.rot90(side, chance.randrange(4)).copy()

        paint, slope = painted(surface, _CUBE, marks)
        if kind == Kind.PICTURE and chance.maybe(0.25):
            style = replace(style, pips=contrasting(chance, style.body))
        gaudy = chance.maybe(0.3) and kind == Kind.PICTURE
        text = str(value) if kind == Kind.NUMERAL else None
        return self._lit(style, surface, paint, slope, light, gaudy), Written(_CUBE[0], text)

    def polyhedron(
        self, shape: Shape, pose: Array, size_px: float, light: Light
    ) -> tuple[Array, list[Written]]:
        """A sprite, and what is on each face. A d4's faces all say what it shows."""
        chance, solid = self._chance, polyhedra.solid(shape.sides)
        tumbled = chance.triangular(0.8 if shape == D4 else 0.9, 1.01, 0.97)
        surface = polyhedra.trace(solid, pose, size_px, chance.scale(14, 120), tumbled)
        written, marks = self._d4() if shape == D4 else self._numbered(shape)
        paint, slope = painted(surface, [one.face for one in written], marks)
        paint = self._edged(shape, surface, paint)
        return self._lit(self.style, surface, paint, slope, light, False), written

    def _edged(self, shape: Shape, surface: Surface, paint: Array) -> Array:
        """With what an ornate die has along its edges."""
        chance = self._chance
        if self._ornate and chance.maybe(0.6):
            edges = 1 - np.sort(polyhedra.solid(shape.sides).normals @ surface.points, axis=0)[-2]
            inset = chance.uniform(0.02, 0.1)
            paint = np.maximum(paint, np.abs(edges - inset) < chance.uniform(0.012, 0.04))
            filigree = chance.noise(surface.side, chance.uniform(2, 4)).ravel()[surface.pixels]
            paint = np.maximum(paint, (filigree > 0.2) & (edges < chance.uniform(-0.1, 0.16)))
        return paint

    def _numbered(self, shape: Shape) -> tuple[list[Written], Callable[[int], Array]]:
        chance, faces = self._chance, polyhedra.solid(shape.sides).faces
        unused = chance.choice(["10"] * 6 + ["0"]) if shape == D10 else None
        texts: list[str | None] = [text for text in shape.faces if text != unused]
        chance.shuffle(texts)
        if chance.maybe(0.1):
            texts = [None] * len(texts)
        elif chance.maybe(0.08):  # a maker's sign
            texts[chance.randrange(2)] = None
        if chance.maybe(0.55 if shape == D100 else 0.06):  # written across the face
            quarters = chance.choice([1, 3] if shape == D100 else [1, 2, 2])
            faces = [_turned(face, quarters) for face in faces]
        if shape in (D10, D100):
            toward = chance.uniform(-0.1, 0.5)
            faces = [replace(f, middle=f.middle + (f.normal - f.middle) * toward) for f in faces]
        height = chance.uniform(*_HEIGHTS[shape.sides])
        widest = chance.uniform(0.44, 0.64) + 0.08 * (shape == D100)

        def marks(index: int) -> Array:
            if text := texts[index]:
                return self._numeral(text, shape, height, widest)
            return glyphs.blank_face() if chance.maybe(0.2) else self._emblem(height + 0.12)

        return [Written(face, text) for face, text in zip(faces, texts, strict=True)], marks

    def _d4(self) -> tuple[list[Written], Callable[[int], Array]]:
        chance, solid = self._chance, polyhedra.solid(4)
        texts = chance.sample("1234", 4)
        at_the_tips = chance.maybe(0.62)
        height = chance.uniform(0.16, 0.25) if at_the_tips else chance.uniform(0.14, 0.2)
        away = chance.uniform(0.19, 0.26) if at_the_tips else height / 2 - chance.uniform(0.2, 0.24)

        def marks(index: int) -> Array:
            face = glyphs.blank_face()
            for corner, way in polyhedra.tips_of(solid, solid.faces[index]):
                at, degrees = (way.real * away, way.imag * away), -90 - np.angle(way, deg=True)
                ink = self._lettering.ink(texts[corner], marked=False)
                glyphs.write(face, ink, height, height * 0.85, at, float(degrees))
            return face

        return [Written(face, texts[0]) for face in solid.faces], marks

    def _lit(
        self,
        style: DieStyle,
        surface: Surface,
        paint: Array,
        slope: Array,
        light: Light,
        gaudy: bool,
    ) -> Array:
        chance, colours = self._chance, body_colours(style, surface.points)

        def blotches(across: float) -> Array:
            return chance.noise(surface.side, across * surface.side / 64).ravel()[surface.pixels]

        if style.clarity:  # the far faces' marks and edges show through, shifted
            behind: Array = np.zeros(surface.side**2, F32)
            behind[surface.pixels] = paint
            shift = chance.arrays.integers(-9, 10, 2).tolist()
            ghost: Array = np.roll(behind.reshape(surface.side, -1)[::-1], shift, (0, 1))
            ghost = cv2.blur(ghost, (3, 3)).ravel()[surface.pixels]
            rim = np.clip(np.sort(np.abs(surface.points), axis=0)[1] * 6 - 4, 0, 1)
            glow = blotches(chance.uniform(5, 16)) * 0.22 + rim * chance.uniform(-0.5, 0.6)
            colours = colours * (1 + style.clarity * glow)
            colours = mix(colours, style.pips, ghost * style.clarity * 0.35)
        if chance.maybe(0.15):  # worn paint
            paint = paint * np.clip(1.1 - blotches(chance.uniform(2, 6)) * 0.35, 0.2, 1)
        colours = mix(colours, style.pips, paint * chance.uniform(0.3 if gaudy else 0.75, 1))
        if gaudy:
            colours = mix(colours, chance.colour(), paint * (blotches(10) > 0))
        colours = colours * (1 + slope * self._relief + paint * style.metal * blotches(5) * 0.5)
        return shade(surface, colours.astype(F32), light, style.gloss, style.polish)


def _turned(face: Face, quarters: int) -> Face:
    right, down = face.axes
    return replace(face, up=[-down, right, down, -right][quarters])
