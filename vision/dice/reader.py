"""Reads the dice in one picture."""

import math
from pathlib import Path

import numpy as np

from vision.arrays import Picture
from vision.dice.close_look import MORE_VIEWS, ONE_VIEW, CloseLook, FaceEstimate
from vision.dice.finder import Candidate, Finder
from vision.dice.inputs import Pyramid
from vision.dice.pips import layout_patterns
from vision.dice.stacks import StackCheck
from vision.dice.verdict import is_plain, verdict
from vision.sightings import Reading

MODELS = Path(__file__).parent / "models"

_SIZE_STEP = 1.42
_SMALLEST_DIE_PX = 22
_MAX_DICE_ACROSS = 80


class DiceReader:
    """Holds the networks, so make one and keep it. Not safe to share between threads."""

    def __init__(self, data_dir: Path | None = None, models: Path = MODELS) -> None:
        self._finder = Finder(models / "finder.onnx")
        self._close_look = CloseLook(models / "close_look.onnx")
        self._stacks = StackCheck(models / "stacks.onnx")
        layout_patterns()  # drawn now, so that the first throw does not wait for them

    def read(self, picture: Picture, die_px: float | None = None) -> Reading:
        """`die_px`, a die's side in pixels, makes it quicker; dice half or twice that still read."""
        pyramid = Pyramid(picture)
        return verdict(
            pyramid, self._looks(pyramid, self._finder.find(pyramid, _sizes(pyramid, die_px)))
        )

    def _looks(self, pyramid: Pyramid, candidates: list[Candidate]) -> list[FaceEstimate]:
        looks = self._close_look.look(pyramid, candidates, ONE_VIEW)
        plain = [look for look in looks if is_plain(look)]
        again = [
            Candidate(look.x, look.y, look.size, look.found) if look.is_die > 0.5 else at
            for look, at in zip(looks, candidates, strict=True)
            if not is_plain(look) and (look.is_die > 0.03 or look.found > 0.7 or look.steep > 0.5)
        ]
        looks = plain + self._close_look.look(pyramid, again, MORE_VIEWS)
        return self._stacks.checked(pyramid, looks)


def _sizes(pyramid: Pyramid, die_px: float | None) -> list[float]:
    if die_px:
        return [die_px / _SIZE_STEP, die_px, die_px * _SIZE_STEP]
    smallest = max(_SMALLEST_DIE_PX, max(pyramid.width, pyramid.height) / _MAX_DICE_ACROSS)
    count = math.log(min(pyramid.width, pyramid.height) / smallest, _SIZE_STEP)
    return [float(smallest * _SIZE_STEP**step) for step in np.arange(count)]
