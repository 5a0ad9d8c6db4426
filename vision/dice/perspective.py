"""How flat dice lean at each place in a picture, going by the others. Top faces turn outward from
the point under the camera, by more through a wider lens. Dice that all lean alike are flat."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from vision.arrays import Array
from vision.dice.inputs import shares_of

_SPREADS = np.array([0, 0.2, 0.45, 0.8, 1.25])
"""How much the lean can change across a picture: the most is for a phone's main lens."""
_ERROR = 0.11
"""Of a measured lean."""
_ASTRAY = 0.03
"""The chance that a die lies any way at all."""
_MOST_GUESSES = 24


@dataclass(frozen=True)
class Leaning:
    x: float
    y: float
    belief: float
    """How likely it is a die."""
    leans: Array
    """Rows of x, y and chance. On a d20 several faces could be the top one."""


class Perspective:
    """Each die's lean, with each spread, is a guess at the camera's place. For each die, the
    guesses are weighed by how well they suit all the other dice."""

    def __init__(self, dice: Sequence[Leaning], picture_px: float) -> None:
        owners = np.repeat(np.arange(len(dice)), [len(die.leans) for die in dice])
        rows = np.vstack([die.leans for die in dice])
        leans, chances = rows[:, :2] @ (1, 1j), rows[:, 2]
        places = np.array([complex(die.x, die.y) for die in dice]) / picture_px
        beliefs = np.array([die.belief for die in dice])

        best = np.argsort(-chances * beliefs[owners], kind="stable")[:_MOST_GUESSES]
        guessed, spreads = np.tile(best, len(_SPREADS)), np.repeat(_SPREADS, len(best))
        offsets = places - places[owners[guessed], None]
        self._flat = leans[guessed, None] + offsets * spreads[:, None]
        """For each guess and die, its lean if it is flat."""
        starts = np.searchsorted(owners, np.arange(len(dice)))
        suited = np.add.reduceat(
            _closeness(self._flat[:, owners] - leans) * chances, starts, axis=1
        )
        scores = np.log(_ASTRAY + suited) * beliefs
        from_others = scores.sum(axis=1, keepdims=True) - scores - spreads[:, None]
        from_others[np.arange(len(guessed)), owners[guessed]] = -1e4
        self._weights = shares_of(from_others, axis=0)
        agreeing = suited * beliefs
        self.company: Array = (
            self._weights * (agreeing.sum(axis=1, keepdims=True) - agreeing)
        ).sum(axis=0)
        """For each die, about how many others bear the guesses out."""
        likely = (self._weights * self._flat).sum(axis=0)
        self.leans = np.column_stack([likely.real, likely.imag])
        """For each die, its lean if it is flat. That means nothing where it has no company."""

    def agreements(self, leans: Array) -> Array:
        """As `agreement`, with a row for each of the first dice."""
        count = len(leans)
        close = _closeness(self._flat[:, :count] - leans @ (1, 1j))
        agreed: Array = (self._weights[:, :count] * close).sum(axis=0)
        return agreed * np.minimum(self.company[:count], 1)

    def agreement(self, die: int, leans: Array) -> Array:
        """From 0 to 1, for each row: how well that lean would suit a flat die."""
        close = _closeness(self._flat[:, die, None] - leans[:, :2] @ (1, 1j))
        agreed: Array = self._weights[:, die] @ close * min(self.company[die], 1)
        return agreed

    def reweighed(self, die: int, leans: Array) -> Array:
        """Each row's chance of being the top face, now that the other dice have had their say."""
        doubt = _ASTRAY + np.exp(-2.5 * self.company[die])
        chances: Array = leans[:, 2] * (self.agreement(die, leans) + doubt)
        shares: Array = chances / chances.sum()
        return shares


def _closeness(strays: Array) -> Array:
    close: Array = np.exp((strays.real**2 + strays.imag**2) / (-4 * _ERROR**2))
    return close
