"""How flat dice lean at each place in a picture. Top faces turn outward from the point under
the camera, by more through a wider lens."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from statistics import median

import numpy as np

from vision.arrays import Array
from vision.dice.close_look import FaceEstimate
from vision.dice.finder import Candidate
from vision.dice.inputs import Pyramid
from vision.dice.kinds import KindEstimate

_SPREADS = np.linspace(0, 1.4, 8)
"""How much the lean can change across a picture: the most is for a phone's main lens."""
_ENOUGH_DICE = 5
_STEEP, _ASLANT, _SIDE_FACE = 0.35, 0.3, 0.9


@dataclass(frozen=True)
class Perspective:
    at_corner: Array
    """The lean at the picture's first pixel."""
    per_pixel: float
    die_px: float
    """The usual size of the dice that it was fitted to."""

    def lean_at(self, x: float, y: float) -> Array:
        lean: Array = self.at_corner + np.multiply((x, y), self.per_pixel)
        return lean

    def stray(self, x: float, y: float, lean: Array) -> float:
        """How far a face's lean is from a flat die's. A side face's is over 1."""
        return math.dist(lean, self.lean_at(x, y))

    def is_side(self, look: FaceEstimate) -> bool:
        return self.stray(look.x, look.y, look.lean) > _SIDE_FACE

    def top_beside(self, side: FaceEstimate | KindEstimate) -> Candidate:
        """Where the top face is, if this is the side or the body of a flat die."""
        x, y = (side.x, side.y) + (self.lean_at(side.x, side.y) - side.lean) * side.size / 2
        return Candidate(float(x), float(y), side.size, side.found)

    def is_aslant(self, look: FaceEstimate | KindEstimate) -> bool:
        """Of the dice's size, and facing the camera where a flat die would not, or the reverse."""
        in_scale = 0.75 < look.size / self.die_px < 1.3
        return in_scale and self.stray(look.x, look.y, look.lean) > _ASLANT

    def quarter_turns(self, at: Candidate) -> int:
        """That make a steep die lean up the picture, which is how the networks know such dice."""
        x, y = self.lean_at(at.x, at.y)
        return round(math.atan2(x, -y) / (math.pi / 2)) % 4 if math.hypot(x, y) > _STEEP else 0


def fitted(dice: Sequence[FaceEstimate], pyramid: Pyramid) -> Perspective:
    """Of two dice that disagree, the one that faces the camera is taken to be flat."""
    leans, places = np.array([die.lean for die in dice]), np.array([(d.x, d.y) for d in dice])
    spreads = _SPREADS / max(pyramid.width, pyramid.height)
    level = leans - places * spreads[:, None, None]
    middles = np.median(level, axis=1) if len(dice) > 2 else level[:, np.hypot(*leans.T).argmin()]
    strays = np.linalg.norm(level - middles[:, None], axis=2)
    # The root keeps the fit from bending toward one cocked die, if enough others outvote it.
    misfit = np.sqrt(strays + 0.03) if len(dice) > 3 else strays
    best = (misfit.sum(axis=1) + 0.1 * _SPREADS).argmin()
    return Perspective(middles[best], float(spreads[best]), median(die.size for die in dice))


def known_from(plain: Sequence[FaceEstimate], pyramid: Pyramid) -> Perspective | None:
    """None unless there are enough clear dice to tell a side face by its lean alone."""
    return fitted(plain, pyramid) if len(plain) >= _ENOUGH_DICE else None
