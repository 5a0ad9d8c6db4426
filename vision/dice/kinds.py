"""A look at whatever is not plainly pips: a numeral, a picture, a blank or another shape."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

import cv2
import numpy as np

from vision.arrays import Array
from vision.dice.close_ups import ONE_VIEW, answers, close_ups, placed, turned
from vision.dice.finder import Candidate
from vision.dice.inputs import (
    CLOSE_UP_DIE_PX,
    CLOSE_UP_PX,
    KIND_DIE_PX,
    Pyramid,
    chance_of,
    shares_of,
)

NO_DIE, PIPS, PICTURE, BLANK, OTHER_SHAPE = 0, 1, 8, 9, 10
NUMERALS = range(2, 8)
KINDS = 11

_DISMISSED = 0.2
# Never mirrored, which would make a 2 much like a 5.
_MORE_VIEWS = (turned(1, 0.3, 1.06), turned(1, math.pi, 1), turned(1, -0.9, 0.94))


@dataclass(frozen=True)
class KindEstimate:
    x: float
    y: float
    size: float
    odds: Array
    """Of each kind."""
    obstructed: float
    lean: Array
    found: float
    """The belief of the finder of other dice."""

    @property
    def pipless(self) -> float:
        """How likely it is a die with no pips on top."""
        return float(self.odds[PIPS + 1 :].sum())


class KindLook:
    def __init__(self, model: Path) -> None:
        self._network = cv2.dnn.readNetFromONNX(np.fromfile(model, np.uint8))

    def glance(self, pyramid: Pyramid, places: Sequence[Candidate]) -> list[KindEstimate]:
        return self._look(pyramid, places, ONE_VIEW)

    def look(self, pyramid: Pyramid, places: Sequence[Candidate]) -> list[KindEstimate]:
        """What a glance does not dismiss is centred, and seen again from all round."""
        looks = self.glance(pyramid, places)
        again = [Candidate(k.x, k.y, k.size, k.found) for k in looks if k.pipless > _DISMISSED]
        return [k for k in looks if k.pipless <= _DISMISSED] + self._look(
            pyramid, again, _MORE_VIEWS
        )

    def _look(
        self, pyramid: Pyramid, places: Sequence[Candidate], views: Sequence[Array]
    ) -> list[KindEstimate]:
        if not places:
            return []
        nearer = [view * CLOSE_UP_DIE_PX / KIND_DIE_PX for view in views]
        seen = answers(self._network, close_ups(pyramid, places, nearer, CLOSE_UP_PX))
        seen = seen.reshape(len(places), len(views), -1)
        odds = shares_of(seen[..., :KINDS]).mean(axis=1)
        obstructed = chance_of(seen[..., KINDS]).mean(axis=1)
        poses = placed(places, views, seen[..., KINDS + 1 :])
        return [
            KindEstimate(x, y, size, odds[i], float(obstructed[i]), lean, places[i].belief)
            for i, (x, y, size, lean) in enumerate(poses)
        ]
