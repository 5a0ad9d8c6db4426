"""All that has been seen of one thing that may be a die."""

from collections.abc import Sequence
from dataclasses import dataclass, field

import numpy as np

from vision.arrays import Array
from vision.dice.close_look import FaceEstimate
from vision.dice.finder import Candidate
from vision.dice.kinds import KindEstimate
from vision.dice.numbers import Number
from vision.dice.perspective import Leaning, Perspective
from vision.dice.shapes import D6, D10, D100


@dataclass(eq=False)
class Finding:
    """A look that was not worth taking is None. One of `pips` and `kind` is always there."""

    found: Candidate
    pips: FaceEstimate | None = None
    fits: Array = field(default_factory=lambda: np.zeros(6))
    """How well each layout of pips fits."""
    kind: KindEstimate | None = None
    number: Number | None = None
    quarters: int = 0
    """The turns at which it is shown to the networks."""
    top: int = 0
    """Which of `kind.tops` was read."""
    top_chance: float = 1
    colour: Array = field(default_factory=lambda: np.zeros(3))

    @property
    def best(self) -> FaceEstimate | KindEstimate:
        """The look that believes in it more."""
        if self.pips and not (self.kind and self.kind.pipless > self.pips.is_die):
            return self.pips
        assert self.kind
        return self.kind

    @property
    def belief(self) -> float:
        """Roughly how likely it is a die, before it is judged."""
        looks = (self.pips.is_die if self.pips else 0, self.kind.pipless if self.kind else 0)
        return max(looks) * self.found.belief

    @property
    def lean(self) -> Array:
        """Of the face that is read."""
        look = self.best
        return leans_of(look)[self.top, :2] if isinstance(look, KindEstimate) else look.lean

    def leaning(self) -> Leaning:
        look = self.best
        if isinstance(look, KindEstimate):
            return Leaning(look.x, look.y, self.belief, leans_of(look))
        return Leaning(look.x, look.y, self.belief, np.array([[*look.lean.tolist(), 1]]))


def perspective_of(
    findings: Sequence[Finding], picture_px: int, earlier: Sequence[Leaning]
) -> Perspective:
    return Perspective([*(one.leaning() for one in findings), *earlier], picture_px)


def leans_of(kind: KindEstimate) -> Array:
    """For each of its `tops`: the lean that the die has if that is the top, and the chance."""
    if kind.shape == D6:
        return np.array([[*kind.lean.tolist(), 1]])
    leans = (kind.tops[:, :2] - (kind.x, kind.y)) / (kind.shape.height * kind.size)
    if kind.shape in (D10, D100):  # a kite's numeral is not straight out from the die's middle
        leans += kind.lean - leans[0]
    return np.column_stack([leans, kind.tops[:, 2]])
