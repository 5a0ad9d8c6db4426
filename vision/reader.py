"""Reads the dice in one picture."""

import math
from pathlib import Path

import numpy as np

from vision.arrays import Picture
from vision.close_look import MORE_VIEWS, ONE_VIEW, TURNED_VIEWS, CloseLook, Look
from vision.finder import Candidate, Finder
from vision.inputs import Pyramid
from vision.sightings import Reading
from vision.verdict import is_plain, is_steep, verdict

MODELS = Path(__file__).parent / "models"

_SIZE_STEP = 1.42
_SMALLEST_DIE_PX = 22
_MOST_DICE_ACROSS = 80


class DiceReader:
    """Holds the networks, so make one and keep it. Not safe to share between threads."""

    def __init__(self, models: Path = MODELS) -> None:
        self._finder = Finder(models / "finder.onnx")
        self._close_look = CloseLook(models / "close_look.onnx")

    def read(self, picture: Picture, die_px: float | None = None) -> Reading:
        """`die_px`, a die's side in pixels, makes it quicker; dice half or twice that still read."""
        pyramid = Pyramid(picture)
        return verdict(
            pyramid, self._looks(pyramid, self._finder.find(pyramid, _sizes(pyramid, die_px)))
        )

    def _looks(self, pyramid: Pyramid, candidates: list[Candidate]) -> list[Look]:
        looks = self._close_look.look(pyramid, candidates, ONE_VIEW)
        plain = [look for look in looks if is_plain(look)]
        again = [
            Candidate(look.x, look.y, look.size, look.found) if look.is_die > 0.5 else at
            for look, at in zip(looks, candidates, strict=True)
            if not is_plain(look) and (look.is_die > 0.03 or look.found > 0.7)
        ]
        return plain + self._with_steepness(
            pyramid, self._close_look.look(pyramid, again, MORE_VIEWS)
        )

    def _with_steepness(self, pyramid: Pyramid, looks: list[Look]) -> list[Look]:
        """The close look knows a steep lean only toward the picture's top, as in a photo from
        the side. A cocked die can lean any way, so a puzzling one is shown each way up."""
        puzzling = [look for look in looks if look.found > 0.5 and not is_plain(look)]
        places = [Candidate(look.x, look.y, look.size, look.found) for look in puzzling]
        turned = [self._close_look.look(pyramid, places, [view]) for view in TURNED_VIEWS]
        for look, *others in zip(puzzling, *turned, strict=True):
            look.steep = any(other.is_die > 0.9 and is_steep(other) for other in others)
        return looks


def _sizes(pyramid: Pyramid, die_px: float | None) -> list[float]:
    if die_px:
        return [die_px / _SIZE_STEP, die_px, die_px * _SIZE_STEP]
    smallest = max(_SMALLEST_DIE_PX, max(pyramid.width, pyramid.height) / _MOST_DICE_ACROSS)
    count = math.log(min(pyramid.width, pyramid.height) / smallest, _SIZE_STEP)
    return [float(smallest * _SIZE_STEP**step) for step in np.arange(count)]
