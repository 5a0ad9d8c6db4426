"""Helps the networks with dice that are seen aslant, going by how the other dice lean."""

import math
from dataclasses import replace

from vision.arrays import Array
from vision.dice.finder import FOUND
from vision.dice.findings import Finding
from vision.dice.located import Located, apart
from vision.dice.perspective import Perspective

_LEANING, _ASLANT, _STEEP = 0.12, 0.35, 0.5
"""Leans, or differences of leans."""
_ENOUGH_COMPANY = 1.5


def quarter_turns(flat: Perspective, die: int) -> int:
    """That make a steep die lean up the picture, which is how the networks know such dice."""
    x, y = flat.leans[die].tolist()
    steep = flat.company[die] > _ENOUGH_COMPANY and math.hypot(x, y) > _LEANING
    return round(math.atan2(x, -y) / (math.pi / 2)) % 4 if steep else 0


def tops_beside(findings: list[Finding], flat: Perspective) -> list[Finding]:
    """The finder may take a side, or the middle of a round die, for its top. Where the other dice
    show how a top must lean, this gives where it would be."""
    known = [one.best for one in findings if one.pips and one.pips.is_plain]
    tops: list[Finding] = []
    for at, one in enumerate(findings):
        look, lean = one.pips, flat.leans[at]
        if not look or one.found.belief < 0.5 or flat.company[at] < _ENOUGH_COMPANY:
            continue
        seen: list[tuple[Located, Array]] = [(look, lean - look.lean)]
        if (
            look.is_die < 0.9
            and one.found.belief > FOUND
            and (slope := math.hypot(*lean)) > _LEANING
        ):
            # The finder may have seen the whole body. Steep dice measure flatter than they lie.
            seen.append((one.found, lean * max(1, _STEEP / slope)))
        for place, stray in seen:
            if math.hypot(*stray) <= _ASLANT:
                continue
            x, y = ((place.x, place.y) + stray * place.size / 2).tolist()
            top = replace(one.found, x=x, y=y, size=place.size, inferred=True)
            is_free = all(apart(top, die) > 0.55 for die in known)
            if is_free and all(apart(top, other.found) > 0.15 for other in tops):
                tops.append(Finding(top, quarters=one.quarters))
    return tops
