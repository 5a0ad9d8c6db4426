"""Chooses the sizes at which a picture is searched for dice. The smallest costs as much as all
the others together, so the search goes no finer than the dice already found make likely."""

import math
from collections.abc import Callable, Iterable
from dataclasses import dataclass, replace

from vision.dice.finder import Candidate, Finder, Votes
from vision.dice.inputs import Pyramid

_SIZE_STEP = 1.42
"""A search at one size finds dice from that size over this to that size times this."""
_SMALLEST_DIE_PX = 22
_MAX_DICE_ACROSS = 80
_STRONG = 0.85
# How much smaller than the smallest clear die another may be. One "die" alone may be a tray,
# with dice for its pips.
_BESIDE_SEVERAL, _BESIDE_ONE = 1.8, 5

Check = Callable[[list[Candidate], list[Candidate]], list[float]]
"""Of some pipped and some other candidates, the sizes of those that are clearly dice."""


@dataclass
class Search:
    pipped: Votes
    others: Votes

    @classmethod
    def of(cls, pyramid: Pyramid, finder: Finder, other_finder: Finder) -> "Search":
        return cls(Votes(finder, pyramid), Votes(other_finder, pyramid))

    def maybe_pipped(self) -> list[Candidate]:
        """The other finder knows steeper views, and now and then sees pips that the first missed."""
        found = self.pipped.candidates()
        return found + [
            replace(one, belief=0.5)
            for one in self.others.candidates()
            if one.belief > 0.9
            and one.pips > 0.5
            and not any(
                at.belief > 0.5 and math.hypot(one.x - at.x, one.y - at.y) < 0.35 * at.size
                for at in found
            )
        ]

    def near(self, die_px: float) -> None:
        self._add(die_px)
        found = self.pipped.candidates() + self.others.candidates()
        sizes = [one.size for one in found if one.belief > 0.5]
        lost = not any(one.belief > _STRONG for one in found)
        if lost or min(sizes) < 0.76 * die_px:
            self._add(die_px / _SIZE_STEP)
        if lost or max(sizes) > 1.3 * die_px:
            self._add(die_px * 1.7)

    def _add(self, die_px: float) -> None:
        self.pipped.add(die_px)
        self.others.add(die_px)

    def everywhere(self, width: int, height: int, check: Check) -> None:
        smallest = max(_SMALLEST_DIE_PX, max(width, height) / _MAX_DICE_ACROSS)
        count = math.ceil(math.log(min(width, height) / smallest, _SIZE_STEP))
        clear: list[float] = []
        for step in reversed(range(count)):
            size = smallest * _SIZE_STEP**step
            floor = min(clear, default=0) / (_BESIDE_SEVERAL if len(clear) > 1 else _BESIDE_ONE)
            if size < floor:
                break
            self.pipped.add(size)
            if size > floor * 1.3:
                self.others.add(size)
            if step:
                # What fills the picture may be a bowl or a sheet of paper.
                pipless = (
                    one
                    for one in self.others.candidates()
                    if one.pips < 0.15 and one.size < 0.55 * min(width, height)
                )
                clear = check(_smallest(self.pipped.candidates()), _smallest(pipless)) or clear


def _smallest(found: Iterable[Candidate]) -> list[Candidate]:
    strong = [one for one in found if one.belief > _STRONG]
    return sorted(strong, key=lambda one: one.size)[:2]
