"""Weighs the dice that show no pips, and joins them to the pipped ones in one reading."""

import math
from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass, replace

import numpy as np

from vision.dice.finder import Candidate
from vision.dice.inputs import Pyramid, log_odds
from vision.dice.kinds import BLANK, NO_DIE, NUMERALS, OTHER_SHAPE, PICTURE, PIPS, KindEstimate
from vision.dice.located import Located, apart
from vision.dice.perspective import Perspective
from vision.dice.taught import Recalled
from vision.dice.verdict import PippedDie, is_at_edge
from vision.sightings import Die, Doubt, UnreadDie

# Belief that something is a die without pips, as rough log odds.
_FOR_A_CUBE, _CLEAR, _BEYOND_DOUBT = 2.2, 3.3, 5.5
_FOR_A_LUMP = ((OTHER_SHAPE, 3.8), (BLANK, 3.1))
_COMPANY = 1.0
_LEAST_FOUND = 0.2
_SAME_SIZE, _SIZE_RANGE = 1.67, 1.9
_NAMED, _SURELY_NAMED = 0.5, 0.9
_TIPPED = 0.58
"""The sine of the angle between the top face's normal and the line of sight."""


@dataclass(frozen=True)
class Sorted:
    pipped: list[PippedDie]
    pipless: list[KindEstimate]
    passed_over: list[KindEstimate]


def _is_same(one: Located, other: Located) -> bool:
    return apart(one, other) < 0.4 and 1 / _SAME_SIZE < one.size / other.size < _SAME_SIZE


def worth_a_look(pipped: list[PippedDie], others: list[Candidate]) -> list[Candidate]:
    """What the finder of other dice saw, and every pipped die that could be something else."""
    sizes = [one.die.size for one in pipped if one.plain]

    def is_wanted(at: Candidate) -> bool:
        near = [one for one in pipped if one.counted and apart(at, one.die) < 0.6]
        if not near:
            in_scale = not sizes or min(sizes) / 2.3 < at.size < max(sizes) * 2.3
            return at.belief > (_LEAST_FOUND if in_scale else 0.9)
        if any(one.plain for one in near):
            return at.belief * (1 - at.pips) > 0.6
        return at.belief > _LEAST_FOUND

    places = list(filter(is_wanted, others))
    return places + [
        Candidate(one.die.x, one.die.y, one.die.size, 0.1)
        for one in pipped
        if not one.plain and not any(_is_same(one.die, at) for at in places)
    ]


def worth_another_look(
    pipped: list[PippedDie], looks: list[KindEstimate], flat: Perspective
) -> list[Candidate]:
    """On a die seen aslant, the finder may take a side for the top, or the emblem for the die."""
    known: list[Located] = [one.die for one in pipped if one.counted]
    known += [look for look in looks if belief_in(look) > _CLEAR and look.size < 1.5 * flat.die_px]
    places = [
        flat.top_beside(look)
        if flat.is_aslant(look)
        else Candidate(look.x, look.y, flat.die_px, look.found)
        for look in looks
        if look.found > 0.5 and (flat.is_aslant(look) or 0.55 < look.size / flat.die_px < 0.8)
    ]
    return [at for at in places if all(apart(at, die) > 0.7 for die in known)]


def belief_in(look: KindEstimate) -> float:
    return 0.65 * log_odds(look.pipless) + 0.35 * log_odds(look.found)


def _is_on(part: Located, whole: KindEstimate) -> bool:
    """The same die seen again, one of its side faces, or a few of its marks."""
    x, y = np.array([whole.x, whole.y]) - whole.lean * whole.size / 2
    on_its_body = math.hypot(part.x - x, part.y - y) < 0.62 * whole.size
    return on_its_body or apart(part, whole) < 0.55


def _loses_to(one: PippedDie, look: KindEstimate) -> bool:
    if not one.counted:
        return True
    if one.die.doubt == Doubt.COCKED and one.die.face > 1:
        return False  # on its corner, a cube looks like another shape
    if look.size > _SAME_SIZE * one.die.size:
        return belief_in(look) > one.belief
    if one.die.doubt and one.fit < 0.7 and one.belief < 2 and one.die.face > 1:
        return look.pipless > 0.8
    # Glints on a marbled die pass for a picture far more often than a picture passes for pips.
    return log_odds(look.pipless) > min(one.belief + 1 + 10 * max(one.fit - 0.65, 0), _BEYOND_DOUBT)


def sorted_out(
    pipped: list[PippedDie],
    looks: list[KindEstimate],
    is_taught: Callable[[KindEstimate], bool] = lambda look: False,
) -> Sorted:
    """Where a pipped die and another kind claim one place, only the likelier stays."""
    pipless: list[KindEstimate] = []
    for look in sorted(looks, key=belief_in, reverse=True):
        rivals = [one for one in pipped if _is_on(one.die, look)]
        beside = [one for one in pipped if one not in rivals]
        if any(_is_on(look, k) for k in pipless) or not all(_loses_to(k, look) for k in rivals):
            continue
        if (
            belief_in(look) > _needed(look, beside, pipless)
            or _is_overlooked(look, pipped)
            or (belief_in(look) > 0 and look.odds[PICTURE] > 0.3 and is_taught(look))
        ):
            pipless.append(look)
            pipped = beside
    passed_over = _passed_over(looks, [*(one.die for one in pipped), *pipless])
    return Sorted([_second_opinion(one, looks) for one in pipped], pipless, passed_over)


def _passed_over(looks: list[KindEstimate], dice: list[Located]) -> list[KindEstimate]:
    """Likelier dice than not, of the others' size, and clear of them."""
    sizes = [die.size for die in dice]
    found: list[KindEstimate] = []
    for look in sorted(looks, key=lambda look: look.found, reverse=True):
        if (
            look.found > 0.8
            and look.odds[NO_DIE] < 0.35
            and any(0.7 < look.size / size < 1.45 for size in sizes)
            and all(apart(look, other) > 0.8 for other in (*dice, *found))
        ):
            found.append(look)
    return found


def _is_overlooked(look: KindEstimate, pipped: list[PippedDie]) -> bool:
    """Plainly a die, and maybe with pips, where none could be counted."""
    sizes = [one.die.size for one in pipped if one.plain]
    return (
        look.odds[NO_DIE] < 0.1
        and look.odds[PIPS] > 0.3
        and look.found > (0.6 if look.odds[PIPS] > 0.9 else 0.9)
        and any(0.8 < look.size / size < 1.25 for size in sizes)
        and all(apart(look, one.die) > 0.9 for one in pipped)
    )


def _needed(look: KindEstimate, pipped: list[PippedDie], pipless: list[KindEstimate]) -> float:
    """Dice come in sets: beside clear ones, a doubtful thing of their size is likelier a die."""
    alike = [one.size for one in pipless if belief_in(one) > _CLEAR]
    sizes = alike + [one.die.size for one in pipped if one.counted and one.belief > _CLEAR]
    if sizes and not min(sizes) / _SIZE_RANGE < look.size < max(sizes) * _SIZE_RANGE:
        return _BEYOND_DOUBT
    # Beads, shadows and tiles pass for other shapes and blanks far more often than for marked cubes.
    needed = next(
        (bar for kind, bar in _FOR_A_LUMP if look.odds[kind] > 0.4 * look.pipless), _FOR_A_CUBE
    )
    needed += (look.obstructed > 0.3) + 2 * (look.size < min(sizes, default=0) / 1.5)
    return needed - _COMPANY * any(0.8 < look.size / size < 1.25 for size in alike)


def _second_opinion(one: PippedDie, looks: list[KindEstimate]) -> PippedDie:
    if one.die.sure and any(
        _is_same(one.die, look) and log_odds(look.pipless) > max(3.5, one.belief) for look in looks
    ):
        return replace(one, die=replace(one.die, doubt=Doubt.UNCLEAR))
    return one


def named(pyramid: Pyramid, look: KindEstimate, taught: Recalled | None) -> Die | UnreadDie:
    """By a lesson, else by its numeral."""
    numerals = look.odds[NUMERALS]
    face, odds = int(numerals.argmax()) + 1, float(numerals.max())
    clear = odds > _SURELY_NAMED and belief_in(look) > _CLEAR
    if taught:
        # A clear numeral has a vote too: one slip must not turn every plain 2 into a sure 5.
        votes = Counter(taught.faces + [face] * clear)
        ((face, most),) = votes.most_common(1)
        clear = taught.same and most >= 2 * (votes.total() - most)
    elif odds < max(_NAMED * look.pipless, 1.5 * look.odds[PICTURE]):
        return UnreadDie(look.x, look.y, look.size)
    return Die(face, look.x, look.y, look.size, _doubt(pyramid, look, clear))


def _doubt(pyramid: Pyramid, look: KindEstimate, clear: bool) -> Doubt | None:
    if is_at_edge(pyramid, look.x, look.y, look.size):
        return Doubt.AT_EDGE
    if look.obstructed > 0.4:
        return Doubt.HIDDEN
    if math.hypot(*look.lean) > _TIPPED and look.odds[OTHER_SHAPE] < 0.5:
        return Doubt.COCKED
    return None if clear else Doubt.UNCLEAR
