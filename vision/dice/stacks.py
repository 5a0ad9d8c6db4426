"""Tells a die that lies on another from one with a neighbour, a side face or a shadow."""

from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

import cv2
import numpy as np

from vision.arrays import Array
from vision.dice.close_look import FaceEstimate
from vision.dice.close_ups import ONE_VIEW, answers, close_ups, turned
from vision.dice.inputs import STACK_PX, Pyramid, chance_of

_WORTH_A_CHECK, _WORTH_MORE_VIEWS = 0.06, 0.5
# What only passes for a die beneath seldom does so every way up.
_VIEWS_ALL_ROUND = (turned(-1, 0.8, 1), turned(-1, 2.4, 1), turned(1, 3.9, 1))


class StackCheck:
    def __init__(self, model: Path) -> None:
        self._network = cv2.dnn.readNetFromONNX(np.fromfile(model, np.uint8))

    def checked(self, pyramid: Pyramid, looks: list[FaceEstimate]) -> list[FaceEstimate]:
        """With a better `stacked` for each die that could be on another."""
        if not (dice := [at for at, look in enumerate(looks) if look.is_die > 0.5]):
            return looks
        # A die on another is nearer the camera, so among dice of one size it looks the largest.
        largest = max(dice, key=lambda at: looks[at].size)
        suspects = [at for at in dice if at == largest or looks[at].stacked > _WORTH_A_CHECK]
        checked, firsts = list(looks), self._seen(pyramid, [looks[at] for at in suspects], ONE_VIEW)
        for at, seen in zip(suspects, firsts, strict=True):
            if chance_of(seen) > _WORTH_MORE_VIEWS:
                seen = np.append(seen, self._seen(pyramid, [looks[at]], _VIEWS_ALL_ROUND))
            checked[at] = replace(looks[at], stacked=float(chance_of(seen.mean())))
        return checked

    def _seen(self, pyramid: Pyramid, dice: list[FaceEstimate], views: Sequence[Array]) -> Array:
        """Log odds, a row for each die and view."""
        return answers(self._network, close_ups(pyramid, dice, views, STACK_PX))
