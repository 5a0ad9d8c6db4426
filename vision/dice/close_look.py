"""The second look: an enlarged view of each candidate says whether it is a die, and which face."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

import cv2
import numpy as np

from vision.arrays import Array
from vision.dice.close_ups import answers, close_ups, placed, turned
from vision.dice.finder import FOUND, Candidate
from vision.dice.inputs import (
    CLOSE_UP_PX,
    Pyramid,
    chance_of,
    shares_of,
)

PLAIN = 0.98
"""Past this chance, more views seldom change anything."""


@dataclass(frozen=True)
class FaceEstimate:
    x: float
    y: float
    size: float
    odds: Array
    """How likely no die is, then each face."""
    obstructed: float
    lean: Array
    """The x and y of the top face's normal: (0, 0) when it faces the camera."""
    found: float
    """The finder's belief in it."""
    stacked: float
    """How likely it lies on another die."""
    steep: float
    """How likely a die is tipped well over here, in any direction."""

    @cached_property
    def face(self) -> int:
        return int(self.odds[1:].argmax()) + 1

    @cached_property
    def is_die(self) -> float:
        return 1 - float(self.odds[0])

    @cached_property
    def is_plain(self) -> bool:
        return bool(self.odds[self.face] > PLAIN and self.found > FOUND and self.obstructed < 0.1)


# Turns stay small: in a photo from the side, up in the picture tells the top face from the front.
MORE_VIEWS = (
    turned(1, 0.15, 1.07),
    turned(-1, 0, 1),
    turned(1, -0.15, 0.93),
    turned(-1, 0.2, 1.03),
)


class CloseLook:
    def __init__(self, model: Path) -> None:
        self._network = cv2.dnn.readNetFromONNX(np.fromfile(model, np.uint8))

    def look(
        self, pyramid: Pyramid, places: Sequence[Candidate], views: Sequence[Array]
    ) -> list[FaceEstimate]:
        """Each place as the average of what the views of it show."""
        if not places:
            return []
        seen = answers(self._network, close_ups(pyramid, places, views, CLOSE_UP_PX))
        seen = seen.reshape(len(places), len(views), -1)
        odds = shares_of(seen[..., :7]).mean(axis=1)
        obstructed, steep = chance_of(seen[..., [7, 14]]).mean(axis=1).T
        stacked = chance_of(seen[..., 13].mean(axis=1))
        return [
            FaceEstimate(
                x=x,
                y=y,
                size=size,
                odds=odds[i],
                obstructed=float(obstructed[i]),
                lean=lean,
                found=places[i].belief,
                stacked=float(stacked[i]),
                steep=float(steep[i]),
            )
            for i, (x, y, size, lean) in enumerate(placed(places, views, seen[..., 8:13]))
        ]
