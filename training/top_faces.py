"""Squared top faces for the reader of marks. Most are painted flat, which is so much quicker
than tracing a die that far more typefaces and emblems can be shown."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

import cv2
import numpy as np

from training import glyphs
from training.chance import Chance
from training.other_dice import DiceSet
from training.samples import recoloured
from training.scenes import KIND, LEAN_X, LEAN_Y, SHOWN, SIZE, DrawnScene, decoded
from vision.arrays import Array, Picture
from vision.dice.close_ups import turned
from vision.dice.inputs import Pyramid
from vision.dice.kinds import BLANK, NUMERALS, OTHER_SHAPE, PICTURE, PIPS
from vision.dice.marks import MARKS_FACE_PX, MARKS_PX, NO_NUMERAL, marks_input
from vision.dice.pips import squared_face

_KEPT_PX = 48
"""A face is kept with room around it, and each sample is a turned cut from that."""
_FLAT_FACES, _RENEWED = 20_000, 8
_BATCH = 96


@dataclass(frozen=True)
class _Face:
    picture: Picture
    mark: int


def _mark(kind: int) -> int:
    return min(kind - PIPS, NO_NUMERAL)


def _flat(chance: Chance) -> _Face:
    kind = chance.choices([PIPS, chance.choice(NUMERALS), PICTURE, BLANK], [6, 62, 31, 1])[0]
    dice, side = DiceSet(chance, chance.colour()), _KEPT_PX * 3 // 2
    move = turned(1, chance.angle(), MARKS_FACE_PX * 1.5 / glyphs.FACE_PX)
    move = np.column_stack([move, (side - 1) / 2 - move.sum(axis=1) * (glyphs.FACE_PX - 1) / 2])
    marks = cv2.blur(dice.cube_face(kind), (2, 2))
    outline = glyphs.pip_face(1, 0, chance.uniform(1, 1.45))
    paint, on_die = (
        cv2.warpAffine(m, move, (side, side)) / np.float32(255) for m in (marks, outline)
    )

    def over(picture: Array, colour: Sequence[float], amount: Array) -> Array:
        mixed: Array = picture + (np.array(colour, np.float32) - picture) * amount[..., None]
        return mixed

    picture: Array = np.full((side, side, 3), dice.style.body, np.float32)
    for vein in dice.style.marbling:
        cover = chance.noise(side, chance.scale(2, 25)) + vein.cover
        picture = over(picture, vein.colour, np.clip(cover * vein.sharpness + 0.5, 0, 1))
    if dice.style.clarity:  # the far face shows through
        behind = cv2.blur(np.roll(paint[::-1], chance.randint(-12, 12), 1), (4, 4))
        picture = over(picture, dice.style.pips, behind * chance.uniform(0, 0.35))
    worn = 1 - np.clip(chance.noise(side, chance.uniform(3, 12)), 0, 1) * chance.scale(0.03, 0.7)
    picture = over(picture, dice.style.pips, paint * worn)
    relief = (np.roll(paint, chance.choice([1, 2]), 0) - paint) * chance.gauss(0, 0.25)
    picture *= (1 + relief + chance.noise(side, 40) * chance.uniform(0, 0.15))[..., None]
    if chance.maybe(0.25):  # glare
        glare = (chance.noise(side, chance.scale(8, 50)) - chance.uniform(0.3, 1.5)) * 0.8
        picture = over(picture, (1, 1, 1), np.clip(glare, 0, 0.6))
    picture = over(picture, chance.colour(), 1 - on_die) * (255 * chance.scale(0.35, 1.25))
    picture = cv2.GaussianBlur(picture, (0, 0), chance.scale(0.35, 1.4))
    small = round(side * chance.uniform(0.52, 1))
    picture = cv2.resize(picture, (small, small), interpolation=cv2.INTER_AREA)
    picture = picture + chance.arrays.standard_normal(picture.shape, np.float32) * chance.scale(
        0.5, 6
    )
    if chance.maybe(0.4):  # a phone's sharpening
        picture += (picture - cv2.GaussianBlur(picture, (0, 0), 1.2)) * chance.uniform(0.3, 1.5)
    picture = cv2.resize(picture, (_KEPT_PX,) * 2, interpolation=cv2.INTER_CUBIC)
    return _Face(np.clip(picture, 0, 255).astype(np.uint8), _mark(kind))


def _traced(scene: DrawnScene) -> Iterator[_Face]:
    pyramid = Pyramid(decoded(scene.jpeg))
    for die in scene.dice[(scene.dice[:, SHOWN] > 0.9) & (scene.dice[:, KIND] != OTHER_SHAPE)]:
        place = (die[0], die[1], die[SIZE], die[[LEAN_X, LEAN_Y]])
        yield _Face(squared_face(pyramid, *place, MARKS_FACE_PX, _KEPT_PX), _mark(int(die[KIND])))


def _sample(chance: Chance, face: _Face) -> Picture:
    mirror = -1 if chance.maybe(0.07) else 1  # some cameras do, and a 2 must not pass for a 5
    steps = turned(mirror, chance.angle(), chance.scale(0.74, 1.18)) + chance.arrays.normal(
        0, 0.04, (2, 2)
    )
    x, y = chance.arrays.normal((_KEPT_PX - 1) / 2, chance.choice([1, 2.2]), 2)
    cut = Pyramid(face.picture).cut(x, y, steps, (MARKS_PX, MARKS_PX))
    return recoloured(chance, cut) if chance.maybe(0.6) else cut


def batches(chance: Chance, scenes: Sequence[DrawnScene]) -> Iterator[tuple[Array, Array]]:
    traced = [face for scene in scenes for face in _traced(scene)]
    flat = [_flat(chance) for _ in range(_BATCH * 10)]
    while True:
        flat += [_flat(chance) for _ in range(_RENEWED)]
        del flat[:-_FLAT_FACES]
        faces = chance.choices(flat, k=_BATCH * 5 // 8) + chance.choices(traced, k=_BATCH * 3 // 8)
        pictures = np.stack([_sample(chance, face) for face in faces])
        yield marks_input(pictures), np.array([[face.mark] for face in faces], np.float32)
