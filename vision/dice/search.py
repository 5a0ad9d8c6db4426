"""Chooses the sizes at which a picture is searched for dice. The smallest costs as much as all
the others together, so the search goes no finer than the dice already found make likely."""

import math
from collections.abc import Callable, Iterable
from dataclasses import replace

from vision.dice.finder import Candidate, Finder, Votes, pooled
from vision.dice.inputs import Pyramid

_SIZE_STEP = 1.42
"""A search at one size finds dice from that size over this to that size times this."""
_SMALLEST_DIE_PX = 22
_MAX_DICE_ACROSS = 80
_STRONG, _SETTLED = 0.85, 0.9
# How much smaller than the smallest clear die another may be. One "die" alone may be a tray,
# with dice for its pips.
_BESIDE_SEVERAL, _BESIDE_ONE = 1.6, 5

Check = Callable[[list[Candidate], list[Candidate]], list[float]]
"""Of some pipped and some other candidates, the sizes of those that are clearly dice."""


class Search:
    def __init__(self, pyramid: Pyramid, pip_finder: Finder, any_finder: Finder) -> None:
        self._pyramid, self._pip_finder, self._any_finder = pyramid, pip_finder, any_finder
        self._pipped, self._all = Votes(), Votes()

    def any_dice(self) -> list[Candidate]:
        return self._all.candidates()

    def pipped(self) -> list[Candidate]:
        """The finder of any die knows steeper views, so it now and then adds one."""
        found = self._pipped.candidates()
        return found + [
            replace(one, belief=0.5)
            for one in self.any_dice()
            if one.belief > 0.9
            and one.pips > 0.5
            and not any(
                at.belief > 0.5 and math.hypot(one.x - at.x, one.y - at.y) < 0.35 * at.size
                for at in found
            )
        ]

    def near(self, die_px: float) -> None:
        self._search(die_px)
        found = self._pipped.candidates() + self.any_dice()
        sizes = [one.size for one in found if one.belief > 0.5]
        lost = not any(one.belief > _STRONG for one in found)
        if lost or min(sizes) < 0.76 * die_px:
            self._search(die_px / _SIZE_STEP)
        if lost or max(sizes) > 1.3 * die_px:
            self._search(die_px * 1.7)

    def everywhere(self, check: Check) -> None:
        short, long = sorted((self._pyramid.width, self._pyramid.height))
        smallest = max(_SMALLEST_DIE_PX, long / _MAX_DICE_ACROSS)
        clear: list[float] = []
        checked = None
        for step in reversed(range(math.ceil(math.log(short / smallest, _SIZE_STEP)))):
            size = smallest * _SIZE_STEP**step
            if size < min(clear, default=0) / (_BESIDE_SEVERAL if len(clear) > 1 else _BESIDE_ONE):
                break
            self._search(size)
            # What fills the picture may be a bowl or a sheet of paper.
            pipless = (at for at in self.any_dice() if at.pips < 0.15 and at.size < 0.55 * short)
            least = _smallest(self._pipped.candidates()), _smallest(pipless)
            if step and least != checked:
                clear, checked = check(*least) or clear, least

    def _search(self, die_px: float) -> None:
        """The finder of pips is the better judge of them, and is asked if the other leaves doubt."""
        votes = self._any_finder.votes(self._pyramid, die_px)
        self._all.add(votes)
        if all(_is_settled(one, die_px) for one in pooled(votes)):
            self._pipped.add(votes[votes[:, 4] > 0.5])
        else:
            self._pipped.add(self._pip_finder.votes(self._pyramid, die_px))


def _is_settled(one: Candidate, die_px: float) -> bool:
    """Surely pips, hardly anything, or a thing that a search at another size sees better."""
    pips = one.belief * one.pips
    return pips > _SETTLED or (pips < 0.08 and one.belief < 0.6) or one.size > 1.5 * die_px


def _smallest(found: Iterable[Candidate]) -> list[Candidate]:
    strong = [one for one in found if one.belief > _STRONG]
    return sorted(strong, key=lambda one: one.size)[:2]
