"""Chooses the sizes at which a picture is searched for dice. The smallest costs as much as all
the others together, so the search goes no finer than the dice already found make likely."""

import math
from collections.abc import Callable

import numpy as np

from vision.dice.finder import LEAST_BELIEF, VOTE_COLUMNS, Candidate, Finder, pooled
from vision.dice.inputs import Pyramid

_SIZE_STEP = 1.42
"""A search at one size finds dice from that size over this to that size times this."""
_SMALLEST_DIE_PX = 22
_MAX_DICE_ACROSS = 80
_STRONG = 0.85
_FAINT = 0.05
"""A photo has no motion to show a die that the finder hardly sees, and has time for more looks."""
# How much smaller than the smallest clear die another may be. One "die" alone may be a tray,
# with dice for its pips.
_BESIDE_SEVERAL, _BESIDE_ONE = 1.6, 5


class Search:
    def __init__(self, pyramid: Pyramid, finder: Finder) -> None:
        self._pyramid, self._finder = pyramid, finder
        self._votes = np.empty((0, VOTE_COLUMNS))
        self._found: list[Candidate] = []

    def candidates(self) -> list[Candidate]:
        return self._found

    def near(self, die_px: float) -> None:
        self._search(die_px)
        sizes = [one.size for one in self._found if one.belief > 0.5]
        lost = not any(one.belief > _STRONG for one in self._found)
        if lost or min(sizes) < 0.76 * die_px:
            self._search(die_px / _SIZE_STEP)
        if lost or max(sizes) > 1.3 * die_px:
            self._search(die_px * 1.7)

    def everywhere(self, clear_sizes: Callable[[list[Candidate]], list[float]]) -> None:
        """`clear_sizes` gives the sizes of those candidates that are clearly dice."""
        short, long = sorted((self._pyramid.width, self._pyramid.height))
        smallest = max(_SMALLEST_DIE_PX, long / _MAX_DICE_ACROSS)
        clear: list[float] = []
        checked = None
        for step in reversed(range(math.ceil(math.log(short / smallest, _SIZE_STEP)))):
            size = smallest * _SIZE_STEP**step
            if size < min(clear, default=0) / (_BESIDE_SEVERAL if len(clear) > 1 else _BESIDE_ONE):
                break
            self._search(size, _FAINT)
            strong = (one for one in self._found if one.belief > _STRONG)
            least = sorted(strong, key=lambda one: one.size)[:3]
            if step and least != checked:
                clear, checked = clear_sizes(least) or clear, least

    def _search(self, die_px: float, least: float = LEAST_BELIEF) -> None:
        self._votes = np.vstack([self._votes, self._finder.votes(self._pyramid, die_px, least)])
        self._found = pooled(self._votes)
