"""Numerals and emblems from typefaces, and the faces of dice that are made of them."""

import math
from functools import cache
from pathlib import Path

import cv2
import numpy as np
from PIL import Image, ImageDraw, ImageFont

from training import fonts
from training.chance import Chance
from vision.arrays import Array
from vision.dice.pips import LAYOUTS

FACE_PX = 96
TEXT_SHARE = 0.6
"""Of a picture of a number, the height that its digits take: the rest is for dots and lines."""

_SYMBOLS = [(0x2600, 0x267F), (0x2690, 0x2767), (0x1F300, 0x1F5FF), (0x1F300, 0x1F43F)]
_EMBLEMS = {
    "fontawesome-webfont.ttf": [(0xF000, 0xF2E0)],
    "materialdesignicons-webfont.ttf": [(0xF100, 0xF600)],
}  # fmt: skip
_FAVOURITES = "☠★☆✚✖⚔⚡♥♠♣♦☘⚜✦✪✹❄☢☣⚓⚙♛♞?+💀🔥🐉🛡🐺🦅👑"
# No letter that passes for a numeral from one to six when turned.
_LETTERS = "ABCDFHKOPQRTUVXY78078?&#%"


@cache
def _font(path: Path) -> ImageFont.FreeTypeFont:
    return ImageFont.truetype(path, 72, layout_engine=ImageFont.Layout.BASIC)


def random_typeface(chance: Chance) -> Path:
    return chance.choice(chance.choice(fonts.families("fancy" if chance.maybe(0.15) else "plain")))


@cache
def lettering(typeface: Path, text: str) -> Array:
    """Cropped to its ink; empty if the typeface draws nothing for it."""
    page = Image.new("L", (200, 140))
    ImageDraw.Draw(page).text((20, 20), text, 255, _font(typeface))
    return np.array(page.crop(page.getbbox() or (0, 0, 0, 0)))


def random_emblem(chance: Chance) -> Array:
    if chance.maybe(0.12):
        return _rosette(chance)
    if chance.maybe(0.1):
        text = chance.choice([*_LETTERS, "10", "12", "20", "00", "16", "32", "64", "+1", "x2"])
        return lettering(random_typeface(chance), text)
    (typeface,) = chance.choice(fonts.families("emblems"))
    letter = chr(chance.randint(*chance.choice(_EMBLEMS.get(typeface.name, _SYMBOLS))))
    if typeface.name not in _EMBLEMS and chance.maybe(0.35):
        letter = chance.choice(_FAVOURITES)
    ink = lettering(typeface, letter)
    unknown = np.array_equal(ink, lettering(typeface, "\U0010ffff"))
    # A lone bar is how many makers write a one.
    if not ink.size or unknown or max(ink.shape) > 3.5 * min(ink.shape):
        return random_emblem(chance)
    return ink


def _rosette(chance: Chance) -> Array:
    """A star, a cog or a burst."""
    points = chance.choice([3, 4, 5, 5, 6, 8, 12])
    radii = np.tile([38, 38 * chance.uniform(0.25, 0.7)], points)
    corners = 40 + 40j + radii * np.exp(1j * np.arange(2 * points) * math.pi / points)
    ink = np.zeros((80, 80), np.uint8)
    cv2.fillPoly(ink, [np.column_stack([corners.real, corners.imag]).astype(np.int32)], (255,))
    if chance.maybe(0.35):
        cv2.circle(ink, (40, 40), chance.randint(5, 14), (0,), chance.choice([-1, 4]))
    return ink


def blank_face() -> Array:
    return np.zeros((FACE_PX, FACE_PX), np.uint8)


def stamp(
    face: Array,
    ink: Array,
    height: float,
    at: tuple[float, float] = (0, 0),
    degrees: float = 0,
    stretch: float = 1,
) -> None:
    """`height` and `at`, from the middle, are in sides of the face."""
    scale = height * FACE_PX / max(ink.shape[0], ink.shape[1] * 0.85)
    size = (max(2, round(ink.shape[1] * scale * stretch)), max(2, round(ink.shape[0] * scale)))
    small = cv2.resize(ink, size, interpolation=cv2.INTER_AREA)
    middle = np.subtract(size, 1) / 2
    move: Array = cv2.getRotationMatrix2D(middle.tolist(), degrees, 1)
    move[:, 2] += (np.add(at, 0.5)) * FACE_PX - 0.5 - middle
    np.maximum(face, cv2.warpAffine(small, move, (FACE_PX, FACE_PX)), out=face)


def write(
    face: Array,
    ink: Array,
    height: float,
    widest: float,
    at: tuple[float, float] = (0, 0),
    degrees: float = 0,
) -> None:
    """Stamps a number. One that is too wide is made both narrower and lower, as makers do."""
    tall, wide = ink.shape[0] * TEXT_SHARE, ink.shape[1] - ink.shape[0] * (1 - TEXT_SHARE)
    squeeze = min(1, widest / (height * wide / tall)) ** 0.5
    whole = height * squeeze / tall * max(ink.shape[0], ink.shape[1] * 0.85)
    stamp(face, ink, whole, at, degrees, squeeze)


def bolder(face: Array, by: int) -> Array:
    return cv2.dilate(face, cv2.getStructuringElement(cv2.MORPH_ELLIPSE, (by, by))) if by else face


def pip_face(count: int, spread: float, radius: float) -> Array:
    """Lengths are in half sides."""
    face, half = blank_face(), FACE_PX / 2
    for u, v in LAYOUTS[count]:
        centre = (round(half * (1 + u * spread)), round(half * (1 + v * spread)))
        cv2.circle(face, centre, round(radius * half), (255,), -1)
    return face


def ornament(chance: Chance, clear: float) -> Array:
    """Frames, rings, corner pieces and filigree, leaving a middle `clear` sides wide."""
    face, half = blank_face(), FACE_PX // 2
    if chance.maybe(0.45):
        swirls = chance.noise(FACE_PX, chance.uniform(5, 13))
        lines = np.abs(swirls) < chance.uniform(0.15, 0.5) if chance.maybe(0.6) else swirls > 0.2
        face[lines] = 255
    elif chance.maybe(0.65):
        piece, away, size = random_emblem(chance), chance.uniform(0.3, 0.37), chance.scale(0.1, 0.3)
        for degrees in range(45, 360, chance.choice([45, 90, 90])):
            at = away * 1.2 * np.exp(1j * math.radians(degrees))
            stamp(face, piece, size, (at.real, at.imag), -degrees - 90)
    radius = round(clear * half)
    cv2.ellipse(
        face, (half, half), (round(radius * chance.uniform(0.7, 1)), radius), 0, 0, 360, (0,), -1
    )
    if chance.maybe(0.4):
        cv2.circle(face, (half, half), radius + 3, (255,), chance.randint(1, 5))
    if chance.maybe(0.65) or not face.any():
        edge = chance.randint(4, 12)
        cv2.rectangle(face, (0, 0), (FACE_PX - 1,) * 2, (0,), 2 * edge)
        cv2.rectangle(face, (edge, edge), (FACE_PX - 1 - edge,) * 2, (255,), chance.randint(1, 5))
    return face


def filigree(chance: Chance) -> Array:
    """Scrolls or leaves all over the face."""
    face = blank_face()
    if chance.maybe(0.65):
        swirls = chance.noise(FACE_PX, chance.uniform(4, 11))
        lines = np.abs(swirls) < chance.uniform(0.25, 0.6) if chance.maybe(0.5) else swirls > 0.1
        face[lines] = 255
    else:
        piece, size = random_emblem(chance), chance.uniform(0.17, 0.32)
        for x, y in chance.arrays.uniform(-0.4, 0.4, (14, 2)):
            stamp(face, piece, size, (x, y), chance.uniform(0, 360))
    if chance.maybe(0.7):
        face[:, FACE_PX // 2 :] = face[:, FACE_PX // 2 - 1 :: -1]
    return face


def scrolls(chance: Chance) -> Array:
    """Curling stems that swell and taper, with leaves along them."""
    face, weight = blank_face(), chance.uniform(2, 6)
    for start in chance.arrays.uniform(6, FACE_PX - 6, (chance.randint(12, 26), 2)):
        curl, length = chance.choice([-1, 1]) * chance.uniform(1.5, 7), chance.uniform(1.3, 3)
        along = np.linspace(0, 1, 12)
        stem = np.cumsum(length * np.exp(1j * (chance.angle() + curl * along**2))) + start @ (1, 1j)
        points = np.column_stack([stem.real, stem.imag]).round().astype(int).tolist()
        for share, here, there in zip(along, points, points[1:], strict=False):
            cv2.line(face, here, there, (255,), max(1, round(weight * math.sin(0.4 + 2.5 * share))))
        if chance.maybe(0.4):
            cv2.ellipse(face, points[4], (6, 3), chance.uniform(0, 180), 0, 360, (255,), -1)
    if chance.maybe(0.6):
        face[:, FACE_PX // 2 :] = face[:, FACE_PX // 2 - 1 :: -1]
    return face


def set_in(marks: Array, pattern: Array, gap: int, border: int, cut_away: bool) -> Array:
    """The pattern crowds round the marks. If `cut_away`, it is the space between that is painted."""
    inside = np.pad(np.full((FACE_PX - 2 * border,) * 2, 255, np.uint8), border)
    face: Array = np.maximum(marks, cv2.subtract(pattern, bolder(marks, gap)))
    return cv2.min(255 - face if cut_away else face, inside)
