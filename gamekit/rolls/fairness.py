"""Whether dice look fair, and how little a small sample can show."""

import math
from collections.abc import Sequence
from typing import Literal

from gamekit.rolls.wording import say_dice
from gamekit.views import View

TOO_FEW = 30
"""The chi-squared test wants five of each face."""
_ONE_IN_20, _ONE_IN_1000 = 11.07, 20.52
"""Chi-squared with five degrees of freedom."""
_POWER = 12.83
"""The noncentrality at which that test, at 1 in 20, catches a fault four times in five."""


class FairnessView(View):
    dice: int
    faces: list[int]
    """How often each face from 1 to 6 came up."""
    verdict: Literal["too few", "ordinary", "unusual", "very unusual"]
    text: str


def fairness(faces: Sequence[int]) -> FairnessView:
    dice = sum(faces)
    if dice < TOO_FEW:
        text = f"Only {say_dice(dice)}: too few to say anything about them."
        return FairnessView(dice=dice, faces=list(faces), verdict="too few", text=text)
    spread = sum((count - dice / 6) ** 2 for count in faces) / (dice / 6)
    verdict: Literal["ordinary", "unusual", "very unusual"]
    if spread < _ONE_IN_20:
        verdict = "ordinary"
        # One face at p and the rest even give a noncentrality of 7.2 n (p - 1/6) squared.
        caught = 1 / 6 + math.sqrt(_POWER / (7.2 * dice))
        text = (
            f"Fair dice often fall like these {dice}. That proves little: one face would have to "
            f"come up {caught:.0%} of the time, not 17%, for so few to be likely to show it."
        )
    elif spread < _ONE_IN_1000:
        verdict = "unusual"
        text = (
            f"Fair dice fall as unevenly as these {dice} less than one evening in twenty. At a "
            "table of six that happens to somebody one evening in four, so it is probably chance."
        )
    else:
        verdict = "very unusual"
        text = (
            f"Fair dice fall as unevenly as these {dice} less than one evening in a thousand. "
            "Look at the dice, and at how they were read or keyed in."
        )
    return FairnessView(dice=dice, faces=list(faces), verdict=verdict, text=text)
