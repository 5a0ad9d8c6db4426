"""Whatever was seen to come into the tray must be accounted for by what was read.

One picture can't show a die under another, or one that a hand has already taken, and the reader may
pass over one that is there. But each of those was a die-sized thing that rolled in. So things are
counted as they roll and where they stay, and any that the reading lacks becomes a question.
"""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from statistics import median

import cv2
import numpy as np

from vision.arrays import Array, Picture
from vision.dice.located import apart
from vision.dice.throws.arrivals import has_come, looks_the_same
from vision.dice.throws.masks import box, discs
from vision.dice.throws.motion import Thing, things_in
from vision.dice.throws.observation import Observation
from vision.dice.throws.relight import compare
from vision.landings import FacelessDie
from vision.sightings import Die, Doubt, UnreadDie

_LARGEST = 4.5
"""In faces of a die: two dice and their shadow."""
_CLIMBED_FROM = 2.5
"""In sides of a die: as far as one goes between two frames, near the end of its roll."""


@dataclass(frozen=True)
class Unaccounted:
    """Things that came, and are not among the dice that were read."""

    under: tuple[Die, ...] = ()
    """Dice that were read where two things came together."""
    maybes: tuple[Die, ...] = ()
    """Where each of the others was last seen."""


def is_as_called(look: Observation, dice: Sequence[Die]) -> bool:
    """They are just the dice that a call waits for, so no faint sign of another counts."""
    called = look.expected.dice
    return bool(called) and sorted(die.sides for die in dice) == sorted(called)


def _die_size(look: Observation) -> float:
    sizes = [die.size for die in look.dice if die.sure]
    return median(sizes) if sizes else look.die_px / look.scale


def with_those_that_stayed(look: Observation, before: Picture, known: Sequence[Die]) -> Observation:
    """Adds to the look's dice whatever is die-sized, rolled in and stayed, and was not counted."""
    if look.fault or look.only_light_changed or not look.trail.rolled_area:
        return look
    size, trail = _die_size(look), look.trail
    is_alone = not any(map(trail.rolled_to, look.dice))
    dice, maybes = list(look.dice), list(look.maybes)
    for thing in _uncounted_patches(look, before, [*look.dice, *known], size):
        die: Die = FacelessDie.of(UnreadDie(thing.x, thing.y, size))
        has_rolled = trail.rolled_far_to(die) if is_alone else trail.rolled_to(die)
        if (
            not has_rolled
            or trail.stirred_since(look.still_since, die)
            or look.cover.hides(die)
            or not has_come(look.frame.thumbnail, before, look.scale, die)
        ):
            continue
        if guess := next((maybe for maybe in maybes if apart(maybe, die) < 0.8), None):
            maybes.remove(guess)
            dice.append(replace(guess, doubt=Doubt.UNCLEAR))
        elif not any(apart(Thing(c.x, c.y, c.side), die) < 1 for c in look.frame.printed()):
            dice.append(die)
    return replace(look, dice=dice, maybes=maybes)


def _uncounted_patches(
    look: Observation, before: Picture, counted: Sequence[Die], size: float
) -> list[Thing]:
    """Die-sized changes. One that adjoins a counted die must be more than that die's shadow."""
    since = compare(cv2.pyrDown(look.frame.thumbnail), cv2.pyrDown(before))
    scale = look.scale / 2
    die_px = size * scale
    changed = cv2.morphologyEx(since.changed.view(np.uint8), cv2.MORPH_CLOSE, box(die_px * 0.4))
    count, labels, boxes, _ = cv2.connectedComponentsWithStats(changed)
    on_dice = discs(changed.shape, scale, counted, 0.95)
    held = np.zeros(count)
    for die in counted:
        row, column = np.clip(np.multiply((die.y, die.x), scale), 0, np.subtract(labels.shape, 1))
        held[labels[int(row), int(column)]] += 1
    is_small = boxes[:, cv2.CC_STAT_AREA] < (held + 1) * _LARGEST * die_px**2
    is_small[0] = False
    label_at = labels.astype(np.intp)
    patches: Array = is_small[label_at] & (on_dice == 0) & ((held == 0)[label_at] | since.solid)
    return things_in(patches.view(np.uint8), die_px, scale, thinnest=0.55)


def unaccounted(
    look: Observation, known: Sequence[Die], came: Sequence[Die], buried: Sequence[Die]
) -> Unaccounted:
    """`known` lay there before, `came` are the dice and maybes that are new in their places, and
    `buried` are known dice that have gone from under those although no hand was there."""
    size = _die_size(look)
    is_short = 0 < len(came) < len(look.expected.dice)
    things = look.trail.most_things(
        look.began, len(came) - len(buried), size, known, frames=1 if is_short else 2
    )
    if len(things) + len(buried) <= len(came) or (is_as_called(look, came) and not buried):
        return Unaccounted()
    stopped = [die for die in look.dice if die in came or look.trail.rolled_far_to(die)]
    under, maybes = [], []
    for lost in _left_over([*things, *buried], came):
        place = Die(1, lost.x, lost.y, size, Doubt.HIDDEN)
        nearest = min(stopped, key=lambda die: apart(die, lost), default=None)
        if nearest and apart(nearest, lost) < _CLIMBED_FROM and not look.trail.handled(place):
            under.append(nearest)
        else:
            maybes.append(place)
    return Unaccounted(tuple(under), tuple(maybes))


def gathered(
    look: Observation, before: Picture, known: Sequence[Die], came: Sequence[Die]
) -> list[Die]:
    """Where something die-sized lay still beside the dice that `came`, and a hand has been since."""
    if not (came and look.trail.had_arm) or is_as_called(look, came):
        return []
    if len(thumbnails := look.recent.as_they_landed(came)) < 3:
        return []
    earlier, landed, later = thumbnails[:3]
    size, scale = _die_size(look), look.scale
    changed = compare(landed, before).solid.view(np.uint8)
    solid = cv2.morphologyEx(changed, cv2.MORPH_CLOSE, box(size * scale * 0.4))
    solid[discs(solid.shape, scale, [*look.dice, *known], 0.95) > 0] = 0
    places = [
        Die(1, one.x, one.y, size, Doubt.HIDDEN)
        for one in things_in(solid, size * scale, scale, thinnest=0.55)
    ]
    return [
        die
        for die in places
        if has_come(landed, before, scale, die)
        and any(looks_the_same(landed, one, scale, die, 0.9) for one in (earlier, later))
        and (look.trail.handled(die) or look.cover.hides(die))
        and not looks_the_same(landed, thumbnails[-1], scale, die, 0.9)
    ]


def _left_over(things: Sequence[Thing | Die], dice: Sequence[Die]) -> list[Thing | Die]:
    """Gives each die the thing nearest to it, the nearest pairs first."""
    left, free = dict(enumerate(things)), set(range(len(dice)))
    for _, at, of in sorted(
        (apart(thing, die), at, of) for at, thing in left.items() for of, die in enumerate(dice)
    ):
        if at in left and of in free:
            del left[at]
            free.remove(of)
    return list(left.values())


def mark_on_hand(look: Observation, was_blind: bool) -> list[Die]:
    """A mark on the hand, if dice rolled where it now is, or may have while nothing was seen."""
    rolled = look.trail.rolled
    skin = cv2.resize(look.cover.skin, rolled.shape[::-1], interpolation=cv2.INTER_NEAREST)
    rows, columns = np.nonzero(skin if was_blind else skin & rolled)
    if len(rows) < look.die_px**2:
        return []
    x, y = float(np.median(columns)) / look.scale, float(np.median(rows)) / look.scale
    return [Die(1, x, y, look.die_px / look.scale, Doubt.HIDDEN)]


def taken_from(spots: Array, look: Observation) -> list[Die]:
    """Where something landed in a poor picture, an arm has been since, and no die is read now."""
    read = discs(spots.shape, look.scale, [*look.dice, *look.maybes], 0.95)
    lost = things_in(spots & (1 - read), look.die_px, look.scale, thinnest=0.4)
    places = (Die(1, one.x, one.y, look.die_px / look.scale, Doubt.HIDDEN) for one in lost)
    return [die for die in places if look.trail.handled(die) or look.cover.hides(die)]
