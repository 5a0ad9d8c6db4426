"""Reads what is drawn on a cube's top face, from that face alone, squared up and enlarged."""

from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

import cv2
import numpy as np

from vision.arrays import Array
from vision.dice.close_ups import answers, turned
from vision.dice.inputs import Pyramid, shares_of
from vision.dice.kinds import BLANK, PICTURE, PIPS, KindEstimate
from vision.dice.pips import squared_face

MARKS, NO_NUMERAL = 8, 7
"""The answers are pips, the six numerals, and anything else."""
_CUBES = slice(PIPS, BLANK + 1)
_SAY = 0.75
"""The weight of this network's opinion against the look at the whole die."""
MARKS_PX, MARKS_FACE_PX = 32, 33
_WIDER_PX = 48
_VIEWS = [turned(1, angle, zoom) for angle, zoom in ((0, 1), (2.1, 0.88), (4.4, 0.8), (5.5, 1.1))]


def marks_input(faces: Array) -> Array:
    values = faces.astype(np.float32)
    middle = values[:, 5:-5, 5:-5]
    values -= middle.mean(axis=(1, 2), keepdims=True)
    scaled: Array = values / (middle.std(axis=(1, 2, 3), keepdims=True) + 3)
    return scaled


class MarkReader:
    def __init__(self, model: Path) -> None:
        self._network = cv2.dnn.readNetFromONNX(np.fromfile(model, np.uint8))

    def refined(self, pyramid: Pyramid, looks: list[KindEstimate]) -> list[KindEstimate]:
        """Each cube with a second opinion on its kind. How likely it is a cube stays as it was."""
        cubes = [k for k in looks if k.pipless > 0.2 and k.odds[_CUBES].sum() > 0.3]
        if not cubes:
            return looks
        marks = dict(zip(map(id, cubes), self._read(pyramid, cubes), strict=True))
        return [_with(marks[id(look)], look) if id(look) in marks else look for look in looks]

    def _read(self, pyramid: Pyramid, dice: Sequence[KindEstimate]) -> Array:
        """For each die, how likely each mark is: the average of several views."""
        middle, cuts = _WIDER_PX - 0.5, []
        for die in dice:
            face = squared_face(
                pyramid, die.x, die.y, die.size, die.lean, 2 * MARKS_FACE_PX, 2 * _WIDER_PX
            )
            for view in _VIEWS:
                cut = Pyramid(face).cut(middle, middle, view, (2 * MARKS_PX,) * 2)
                cuts.append(cv2.resize(cut, (MARKS_PX,) * 2, interpolation=cv2.INTER_AREA))
        seen = answers(self._network, np.stack(cuts), marks_input)
        odds: Array = shares_of(seen.reshape(len(dice), -1, MARKS)).mean(axis=1)
        return odds


def _with(marks: Array, look: KindEstimate) -> KindEstimate:
    odds = look.odds.copy()
    cube, plain = odds[_CUBES].sum(), odds[[PICTURE, BLANK]] + 1e-6
    joint = marks**_SAY * (np.append(odds[PIPS:PICTURE], plain.sum()) / cube + 1e-3) ** (1 - _SAY)
    joint *= cube / joint.sum()
    odds[_CUBES] = np.append(joint[:NO_NUMERAL], joint[NO_NUMERAL] * plain / plain.sum())
    return replace(look, odds=odds)
