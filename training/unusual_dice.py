"""Makers of the dice that are sold less often, and are harder to read."""

import math
import string
from collections.abc import Callable
from dataclasses import replace

import cv2
import numpy as np

from device.simulated import polyhedra
from device.simulated.dice import DieStyle, Marbling
from device.simulated.solids import Surface
from training import glyphs
from training.other_dice import DiceSet, Written
from training.styles import brightness, contrasting
from vision.arrays import Array
from vision.dice.kinds import Kind
from vision.dice.shapes import D4, D6, Shape


class Black(DiceSet):
    """Only faint differences between its faces show its shape."""

    def _finished(self, style: DieStyle) -> DieStyle:
        chance = self._chance
        body = chance.black() if chance.maybe(0.7) else chance.hsv(value=(0.1, 0.3))
        gloss = chance.scale(0.03, 0.6)
        return replace(style, body=body, pips=contrasting(chance, body), marbling=(), gloss=gloss)


class Speckled(DiceSet):
    """Granite, glitter or pearl, with paint that hardly stands out."""

    def _finished(self, style: DieStyle) -> DieStyle:
        chance = self._chance
        body = chance.hsv(saturation=(0.15, 0.9), value=(0.45, 0.9))
        if chance.maybe(0.5):
            fleck = chance.choice([chance.black, chance.black, chance.white, chance.vivid])()
            grain, sharpness, cover = chance.scale(22, 70), 3.0, chance.uniform(-1.7, -0.9)
        else:
            blue, green, red = (min(1, 0.25 + channel) for channel in body)
            fleck, grain = (blue, green, red), chance.scale(4, 16)
            sharpness, cover = chance.scale(0.3, 1.5), chance.uniform(-0.8, 0.2)
        marbling = Marbling(fleck, grain, sharpness, cover, chance.getrandbits(30))
        paint = chance.choice([chance.white, chance.white, chance.gold])()
        paint = paint if brightness(paint) > brightness(body) + 0.13 else contrasting(chance, body)
        return replace(style, body=body, pips=paint, marbling=(marbling,))


class Worn(DiceSet):
    """Its corners are so round that a face is a disc."""

    def _finished(self, style: DieStyle) -> DieStyle:
        spread = min(style.spread, 0.45)
        radius = min(style.pip_radius, 0.19)
        return replace(
            style, ball=self._chance.uniform(1.27, 1.42), spread=spread, pip_radius=radius
        )


class Casino(DiceSet):
    """A serial number or the house's name is stamped among the pips, which may be rings."""

    def _finished(self, style: DieStyle) -> DieStyle:
        chance = self._chance
        red = chance.hsv((-0.03, 0.02), (0.8, 1), (0.45, 1))
        spread = chance.uniform(0.5, 0.64)
        radius = min(chance.uniform(0.18, 0.3), spread / 2)
        body = red if chance.maybe(0.55) else chance.vivid()
        plain = DieStyle(body, chance.white(), 0.03, 1.8, radius, spread, polish=style.polish)
        return replace(plain, clarity=chance.uniform(0, 0.7))

    def cube_face(self, kind: Kind, value: int) -> Array:
        chance, face = self._chance, super().cube_face(kind, value)
        if kind != Kind.PIPS:
            return face
        if chance.maybe(0.15):
            for share, tone in ((0.72, cv2.subtract), (0.42, cv2.add)):
                face = tone(
                    face, glyphs.pip_face(value, self.style.spread, self.style.pip_radius * share)
                )
        stamped, typeface = glyphs.blank_face(), glyphs.random_typeface(chance)
        if value in (4, 6) and chance.maybe(0.8):
            serial = glyphs.lettering(typeface, str(chance.randint(100, 2000)))
            glyphs.stamp(
                stamped, serial, chance.uniform(0.4, 0.7), degrees=chance.choice([90, 90, 0])
            )
        elif value < 3 and chance.maybe(0.6):
            for down in (-0.3, 0.3) if value == 1 else (0,):
                name = "".join(chance.choices(string.ascii_uppercase, k=chance.randint(4, 8)))
                ink, degrees = glyphs.lettering(typeface, name), 45 * (value == 2)
                glyphs.stamp(stamped, ink, chance.uniform(0.45, 0.7), (0, down), degrees)
        marked: Array = np.maximum(face, (stamped * chance.uniform(0.5, 1)).astype(np.uint8))
        return marked


class Engraved(DiceSet):
    """Scrolls crowd round each numeral, inside a frame that follows the face's edge."""

    def _finished(self, style: DieStyle) -> DieStyle:
        chance = self._chance
        body = chance.choices([chance.white, chance.black, chance.colour], [5, 3, 2])[0]()
        paint = chance.black() if brightness(body) > 0.55 else contrasting(chance, body)
        bevel = chance.uniform(0.03, 0.16)
        self._ornate, self._height = True, chance.uniform(0.36, 0.6)
        self._cut_away = chance.maybe(0.85 if brightness(body) > 0.55 else 0.2)
        self._gap, self._frame = chance.randint(4, 10), chance.uniform(0.04, 0.13)
        self._pattern = glyphs.scrolls(chance) if chance.maybe(0.7) else glyphs.filigree(chance)
        return replace(style, body=body, pips=paint, marbling=(), clarity=0, ball=1.8, bevel=bevel)

    def _ornament(self) -> Callable[[Array], Array]:
        self._bold = self._chance.randint(0, 4)
        border = round(self._frame * glyphs.FACE_PX) if self._cut_away else 3
        return lambda face: glyphs.set_in(face, self._pattern, self._gap, border, self._cut_away)

    def _numeral(self, text: str, shape: Shape, height: float, widest: float = 0.8) -> Array:
        face = super()._numeral(text, shape, height * (1 if shape == D6 else 0.9), widest)
        return face if shape == D6 else self._adorned(glyphs.bolder(face, self._bold))

    def _d4(self) -> tuple[list[Written], Callable[[int], Array]]:
        written, marks = super()._d4()
        return written, lambda index: self._adorned(marks(index))

    def _edged(self, shape: Shape, surface: Surface, paint: Array) -> Array:
        normals = polyhedra.solid(shape.sides).normals
        edges = 1 - np.sort(normals @ surface.points, axis=0)[-2]
        # The sharper the edge, the faster this grows with the distance from it.
        bend = 2.6 if shape == D4 else math.sqrt(12 / min(shape.sides % 90, 20))
        framed: Array = np.where(edges < self._frame * bend, float(not self._cut_away), paint)
        return framed
