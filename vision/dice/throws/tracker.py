"""Remembers the dice that lie in the tray, and works out which are newly thrown."""

import math
from collections.abc import Callable, Collection, Sequence
from dataclasses import dataclass, replace

from vision.arrays import Array
from vision.dice.located import apart
from vision.dice.throws.hands import Cover
from vision.dice.throws.trail import Trail
from vision.sightings import Die, Doubt

_EXACTLY, _IN_PLACE, _NUDGE, _KNOCK = 0.12, 0.35, 1.6, 4.0
"""Distances, in sides of a die."""


@dataclass(eq=False)
class TrackedDie:
    """One real die, followed from place to place."""

    die: Die
    in_view: bool = True
    handled: bool = False
    was_thrown: bool = False
    """Not a spare that was laid in, or that lay there from the start."""


Pairs = list[tuple[TrackedDie, Die]]


@dataclass(frozen=True)
class DiceChange:
    thrown: list[TrackedDie]
    shifted: list[TrackedDie]
    """Nudged or knocked to a new place."""
    gone: Sequence[TrackedDie] = ()


def _pair(
    before: list[TrackedDie], now: list[Die], reach: float, fits: Callable[[TrackedDie, Die], bool]
) -> Pairs:
    """Takes the pairs that fit out of both lists, nearest first."""
    near = [
        (far, old, new) for old in before for new in now if (far := apart(old.die, new)) <= reach
    ]
    pairs = []
    for _, old, new in sorted(near, key=lambda entry: entry[0]):
        if old in before and new in now and fits(old, new):
            before.remove(old)
            now.remove(new)
            pairs.append((old, new))
    return pairs


def _same_face(old: TrackedDie, new: Die) -> bool:
    return old.die.face == new.face


def _has_turned(old: TrackedDie, new: Die) -> bool:
    return old.die.sure and new.sure and not _same_face(old, new)


def _knocked(left: list[TrackedDie], came: list[Die], trail: Trail) -> Pairs:
    """Takes out the dice that no hand touched, and that new dice knocked aside."""
    untouched = [old for old in left if not old.handled and trail.stirred(old.die)]
    if len(came) <= len(untouched):
        return []
    knocked = _pair(untouched, came, _KNOCK, _same_face)
    for _, new in _pair(untouched, came, _KNOCK, lambda old, new: True):
        came.append(replace(new, doubt=Doubt.EARLIER))  # knocked onto another face, perhaps
    for old, _ in knocked:
        left.remove(old)
    return knocked


def _pushed(left: list[TrackedDie], came: list[Die], trail: Trail) -> Pairs:
    """Takes out the dice that a finger moved, if that explains every die that came."""
    old_ones, new_ones = list(left), list(came)
    pushed = _pair(
        old_ones,
        new_ones,
        _NUDGE,
        lambda old, new: _same_face(old, new) and not trail.rolled_far_to(new),
    )
    pushed += _pair(
        old_ones,
        new_ones,
        math.inf,
        lambda old, new: _same_face(old, new) and not trail.rolled_to(new),
    )
    pushed += _pair(old_ones, new_ones, _NUDGE, lambda old, new: not trail.rolled_to(new))
    # After a throw, a likeness to a die that was picked up is only chance.
    if new_ones or (len(old_ones) > len(pushed) and any(trail.rolled_to(new) for new in came)):
        return []
    left[:], came[:] = old_ones, []
    return pushed


class DiceTracker:
    def __init__(self, dice: Sequence[Die]) -> None:
        self.all = [TrackedDie(die) for die in dice]

    def follow_camera(self, drift: Array) -> None:
        for lying in self.all:
            lying.die = replace(
                lying.die, x=lying.die.x + float(drift[0]), y=lying.die.y + float(drift[1])
            )

    def forget(self, dice: Collection[TrackedDie]) -> None:
        self.all = [lying for lying in self.all if lying not in dice]

    def update(
        self,
        dice: Sequence[Die],
        trail: Trail,
        cover: Cover,
        is_new: Callable[[Die], bool],
        poor_picture: bool = False,
        shaken: bool = False,
    ) -> DiceChange:
        """`is_new` says whether a die can have arrived since the last update. A poor picture
        changes nothing that is known of the dice that no hand has touched. A `shaken` camera
        leaves their places less certain."""

        def half_covered(die: Die) -> bool:
            """A known die, misread for the finger on it."""
            return (
                not die.sure
                and cover.hides(die)
                and any(apart(old.die, die) < 0.7 for old in self.all)
            )

        left, came = list(self.all), [die for die in dice if not half_covered(die)]
        for lying in left:
            lying.handled |= trail.handled(lying.die)
        stayed = _pair(left, came, _IN_PLACE if shaken else _EXACTLY, _same_face)
        stayed += _pair(
            left, came, _IN_PLACE, lambda old, new: not (old.handled and trail.rolled_to(new))
        )
        if any(map(trail.rolled_to, came)) and not poor_picture:
            # A die that shows another face where a hand has been may have come with the throw.
            for old, new in [pair for pair in stayed if pair[0].handled and _has_turned(*pair)]:
                stayed.remove((old, new))
                left.append(old)
                came.append(replace(new, doubt=Doubt.EARLIER))
        if came and len(stayed) == 1 and left and all(old.handled for old in self.all):
            # All the others were swept up: either this one was missed, or its twin landed just there.
            _, new = stayed[0]
            if trail.rolled_far_to(new):
                stayed.clear()
                came.append(replace(new, doubt=Doubt.EARLIER))
        noticed = [die for die in came if not is_new(die)]
        came = [die for die in came if die not in noticed]
        missed = [old for old in left if poor_picture and not old.handled]
        left = [old for old in left if old not in missed]
        moved = _knocked(left, came, trail) or _pushed(left, came, trail)

        for old, new in stayed + moved:
            if poor_picture and not old.handled:
                new = replace(old.die, x=new.x, y=new.y)
            old.die, old.in_view, old.handled = new, True, False
        unseen = missed + [
            old for old in left
            if cover.hides(old.die) or (old.in_view and not old.handled and not trail.stirred(old.die))
        ]  # fmt: skip
        for old in unseen:
            old.in_view = not cover.hides(old.die)
        thrown = [TrackedDie(die) for die in came]
        self.all = (
            [old for old, _ in stayed + moved] + unseen + thrown + [TrackedDie(d) for d in noticed]
        )
        gone = [old for old in left if old not in unseen]
        return DiceChange(thrown, [old for old, _ in moved], gone)
