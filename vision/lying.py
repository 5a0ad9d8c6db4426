"""Remembers the dice that lie in the tray, and works out which are newly thrown."""

import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field, replace

from vision.arrays import Array
from vision.hands import Cover
from vision.sightings import Die, Doubt
from vision.trail import Trail

_IN_PLACE = 0.3
_NUDGE = 1.6
_KNOCK = 4.0
"""Distances in sides of a die."""


@dataclass(eq=False)
class Lying:
    """One real die, followed from place to place."""

    die: Die
    covered: bool = False
    handled: bool = False


@dataclass
class Change:
    thrown: list[Lying] = field(default_factory=list)
    taken: list[Lying] = field(default_factory=list)
    shifted: list[Lying] = field(default_factory=list)
    """Nudged or knocked to a new place."""


def apart(one: Die, other: Die) -> float:
    return math.hypot(one.x - other.x, one.y - other.y) / max(one.size, other.size)


def _pair(
    before: list[Lying], now: list[Die], reach: float, fits: Callable[[Lying, Die], bool]
) -> list[tuple[Lying, Die]]:
    """Takes the pairs that fit out of both lists, nearest first."""
    near = [(apart(old.die, new), old, new) for old in before for new in now]
    pairs = []
    for distance, old, new in sorted(near, key=lambda entry: entry[0]):
        if distance <= reach and old in before and new in now and fits(old, new):
            before.remove(old)
            now.remove(new)
            pairs.append((old, new))
    return pairs


def _same_face(old: Lying, new: Die) -> bool:
    return old.die.face == new.face


class DiceLying:
    def __init__(self, dice: Sequence[Die]) -> None:
        self.all = [Lying(die) for die in dice]

    def follow_camera(self, drift: Array) -> None:
        for lying in self.all:
            lying.die = replace(
                lying.die, x=lying.die.x + float(drift[0]), y=lying.die.y + float(drift[1])
            )

    def update(self, dice: Sequence[Die], trail: Trail, cover: Cover) -> Change:
        left, came = list(self.all), list(dice)
        for lying in left:
            lying.handled |= trail.handled(lying.die)

        def unmoved(old: Lying, new: Die) -> bool:
            return _same_face(old, new) or not (old.handled and trail.rolled_to(new))

        stayed = _pair(left, came, _IN_PLACE, unmoved)
        # Where nothing moved, nothing arrived: better light has only shown what was there.
        noticed = [die for die in came if not trail.stirred(die)]
        came = [die for die in came if die not in noticed]
        moved = self._moved(left, came, trail)
        if came and len(stayed) < len(left) / 2:
            # The rest were scooped up, so a die that lands just where its twin lay is thrown too.
            twins = [
                (old, new)
                for old, new in stayed
                if old.handled
                and trail.rolled_to(new)
                and trail.handled(new)
                and self._swept(old, stayed, left)
            ]
            for old, new in twins:
                stayed.remove((old, new))
                left.append(old)
                came.append(new)

        for old, new in stayed + moved:
            old.die, old.covered, old.handled = new, False, False
        unseen = [
            old
            for old in left
            if cover.hides(old.die) or (not trail.stirred(old.die) and not old.covered)
        ]
        for old in unseen:
            old.covered = cover.hides(old.die)
        thrown = [Lying(die) for die in came]
        self.all = (
            [old for old, _ in stayed + moved] + unseen + thrown + [Lying(d) for d in noticed]
        )
        return Change(thrown, [old for old in left if old not in unseen], [old for old, _ in moved])

    @staticmethod
    def _swept(old: Lying, stayed: list[tuple[Lying, Die]], left: list[Lying]) -> bool:
        return all(other.handled for other, _ in stayed) and all(other.handled for other in left)

    @staticmethod
    def _moved(left: list[Lying], came: list[Die], trail: Trail) -> list[tuple[Lying, Die]]:
        """Takes the dice that only changed place out of both lists."""
        untouched = [old for old in left if not old.handled and trail.stirred(old.die)]
        knocked = _pair(untouched, came, _KNOCK, _same_face)
        for _, new in _pair(untouched, came, _KNOCK, lambda old, new: True):
            # A thrown die knocked an old one onto another face; which is which can't be seen.
            came.append(replace(new, doubt=Doubt.EARLIER))
        for old, _ in knocked:
            left.remove(old)

        still_left, still_came = list(left), list(came)
        pushed = _pair(still_left, still_came, _NUDGE, _same_face)
        pushed += _pair(
            still_left,
            still_came,
            math.inf,
            lambda old, new: _same_face(old, new) and not trail.rolled_to(new),
        )
        pushed += _pair(still_left, still_came, _NUDGE, lambda old, new: not trail.rolled_to(new))
        if still_came:  # something was thrown, so a likeness to a die that was picked up is chance
            return knocked
        left[:], came[:] = still_left, []
        return knocked + pushed
