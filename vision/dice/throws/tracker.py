"""Matches the dice that are read with those that lay in the tray, to find which are new."""

import math
from collections.abc import Callable, Collection, Sequence
from dataclasses import dataclass, replace

from vision.dice.located import apart
from vision.dice.throws.hands import Cover
from vision.dice.throws.trail import Trail
from vision.landings import TrackedDie, like_no_other
from vision.sightings import Die, Doubt

_EXACTLY, _IN_PLACE, _NUDGE, _KNOCK = 0.12, 0.35, 1.6, 4.0
"""Distances, in sides of a die."""
_SAME_SIZE = 1.8


Pairs = list[tuple[TrackedDie, Die]]


@dataclass(frozen=True)
class Witness:
    """What is known of the time between two readings."""

    trail: Trail
    cover: Cover
    is_new: Callable[[Die], bool]
    """Whether a die can have arrived since."""
    may_be_missed: Callable[[Die], bool]
    """Whether a known die could still lie there, for all that this picture shows."""
    is_poor: bool = False
    """Such a picture changes nothing that is known of the dice that no hand has touched."""
    is_shaken: bool = False
    """The places of dice are less certain."""


@dataclass(frozen=True)
class DiceChange:
    lying: tuple[TrackedDie, ...]
    thrown: Sequence[TrackedDie]
    shifted: Sequence[TrackedDie]
    """Nudged or knocked to a new place."""
    gone: Sequence[TrackedDie]

    def doubting(self, dice: Collection[Die], doubt: Doubt) -> "DiceChange":
        def doubted(one: TrackedDie) -> TrackedDie:
            return replace(one, die=replace(one.die, doubt=doubt)) if one.die in dice else one

        lying, thrown = (tuple(map(doubted, some)) for some in (self.lying, self.thrown))
        return replace(self, lying=lying, thrown=thrown)

    def thrown_too(self, dice: Collection[Die], t: float) -> "DiceChange":
        """These were taken for dice that lay there before, but have landed on them."""
        others = [one for one in self.lying if one.die not in dice or one in self.thrown]
        mistaken = [one.die for one in self.lying if one not in others]
        new = first_seen(mistaken, t, start=len(self.lying))
        return replace(self, lying=(*others, *new), thrown=(*self.thrown, *new))


def first_seen(dice: Sequence[Die], t: float, start: int = 0) -> tuple[TrackedDie, ...]:
    return tuple(TrackedDie((t, number), die) for number, die in enumerate(dice, start))


def shows(die: Die) -> tuple[int, int]:
    return die.sides, die.face


def _pair(
    before: list[TrackedDie], now: list[Die], reach: float, fits: Callable[[TrackedDie, Die], bool]
) -> Pairs:
    """Takes the pairs that fit out of both lists, nearest first."""
    near = [
        (far, old, new) for old in before for new in now if (far := apart(old.die, new)) <= reach
    ]
    pairs = []
    for _, old, new in sorted(near, key=lambda entry: entry[0]):
        if old in before and new in now and _is_as_large(old.die, new) and fits(old, new):
            before.remove(old)
            now.remove(new)
            pairs.append((old, new))
    return pairs


def _is_as_large(old: Die, new: Die) -> bool:
    """A pattern in the cloth, once half taken for a huge die, is no die that was knocked aside."""
    return 1 / _SAME_SIZE < old.size / new.size < _SAME_SIZE


def _same_face(old: TrackedDie, new: Die) -> bool:
    return shows(old.die) == shows(new)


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


def _stayed(left: list[TrackedDie], came: list[Die], witness: Witness) -> Pairs:
    """Takes out the dice that lie where they did."""
    trail, all_were_handled = witness.trail, all(old.handled for old in left)
    stayed = _pair(left, came, _IN_PLACE if witness.is_shaken else _EXACTLY, _same_face)
    stayed += _pair(
        left, came, _IN_PLACE, lambda old, new: not (old.handled and trail.rolled_to(new))
    )
    if any(map(trail.rolled_to, came)) and not witness.is_poor:
        # A die that shows another face where a hand has been may have come with the throw.
        for old, new in [pair for pair in stayed if pair[0].handled and _has_turned(*pair)]:
            stayed.remove((old, new))
            left.append(old)
            came.append(replace(new, doubt=Doubt.EARLIER))
    is_last = len(stayed) == 1 and left and all_were_handled
    for old, new in list(stayed) if came else ():
        # It may have been swept up with the others, and its twin have landed just there.
        if (is_last or not old.in_view) and trail.rolled_far_to(new):
            stayed.remove((old, new))
            left.append(old)
            came.append(replace(new, doubt=Doubt.EARLIER))
    return stayed


def followed(
    known: Sequence[TrackedDie], dice: Sequence[Die], t: float, witness: Witness
) -> DiceChange:
    """Matches the `dice` that are read at `t` with those that were `known`."""
    trail, cover = witness.trail, witness.cover

    def is_half_covered(die: Die) -> bool:
        """A known die, misread for the finger on it."""
        return not die.sure and cover.hides(die) and any(apart(old.die, die) < 0.7 for old in known)

    def seen_as(old: TrackedDie, new: Die) -> TrackedDie:
        if witness.is_poor and not old.handled:
            new = replace(like_no_other(old.die), x=new.x, y=new.y)
        return replace(old, die=new, in_view=True, handled=False)

    def is_unseen(old: TrackedDie) -> bool:
        is_untouched = old.in_view and not old.handled and not trail.stirred(old.die)
        return is_untouched or cover.hides(old.die)

    def was_handled(old: TrackedDie) -> bool:
        """Nothing shows that one which was last under a hand is still there."""
        return old.handled or not old.in_view or trail.handled(old.die)

    left = [replace(old, handled=was_handled(old)) for old in known]
    came = [die for die in dice if not is_half_covered(die)]
    stayed = _stayed(left, came, witness)
    noticed = [die for die in came if not witness.is_new(die)]
    came = [die for die in came if die not in noticed]
    missed = [old for old in left if not old.handled and witness.may_be_missed(old.die)]
    left = [old for old in left if old not in missed]
    shifted = [seen_as(*pair) for pair in _knocked(left, came, trail) or _pushed(left, came, trail)]
    unseen = [
        replace(old, die=like_no_other(old.die), in_view=not cover.hides(old.die))
        for old in (*missed, *filter(is_unseen, left))
    ]
    new = first_seen([*came, *noticed], t)
    lying = (*(seen_as(*pair) for pair in stayed), *shifted, *unseen, *new)
    return DiceChange(lying, new[: len(came)], shifted, [old for old in left if not is_unseen(old)])
