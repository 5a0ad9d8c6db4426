"""Weighs the looks at one picture: which are dice, and which of those can be trusted."""

import math

import numpy as np

from vision.arrays import Array
from vision.close_look import Look
from vision.inputs import Pyramid
from vision.pips import layout_fits, squared_face
from vision.sightings import Die, Doubt, Reading

_TWO_FACES_ALIKE = 0.6
_STRAY_LEAN = 0.36
"""Sines of the angle between the top face and the line of sight."""


def is_plain(look: Look) -> bool:
    """So clear at one look that more would not change it."""
    return bool(look.odds[look.face] > 0.995 and look.found > 0.7 and look.obstructed < 0.1)


def _belief(look: Look) -> float:
    """Both networks' word that this is a die, as log odds."""

    def logit(odds: float) -> float:
        return math.log((odds + 1e-3) / (1 - odds + 1e-3))

    return 0.65 * logit(look.is_die) + 0.35 * logit(look.found)


def _apart(one: Look, other: Look) -> float:
    return math.hypot(one.x - other.x, one.y - other.y) / max(one.size, other.size)


def _distinct(looks: list[Look]) -> list[Look]:
    """Drops second sightings of one die, and whatever is far from the clearest dice's size."""
    kept: list[Look] = []
    for look in sorted(looks, key=_belief, reverse=True):
        if _belief(look) > -1.5 and all(_apart(look, other) > 0.55 for other in kept):
            kept.append(look)
    if not (clear := [look.size for look in kept if _belief(look) > max(2, _belief(kept[0]) - 2)]):
        return kept
    return [look for look in kept if min(clear) / 1.7 < look.size < max(clear) * 1.7]


def _cocked(dice: list[Look], pyramid: Pyramid) -> list[bool]:
    """Flat dice lean as perspective dictates; one that leans otherwise is propped on something."""
    leans = np.array([die.lean for die in dice])
    cocked = np.hypot(*leans.T) > _TWO_FACES_ALIKE
    if len(dice) > 1:
        places = np.array([(die.x, die.y) for die in dice]) / max(pyramid.width, pyramid.height)
        # Top faces turn outward from the point under the camera, by more through a wider lens.
        level = [leans - places * spread for spread in np.linspace(0, 1.2, 7)]
        strays = [np.hypot(*(lean - _middle(lean, leans)).T) for lean in level]
        cocked |= min(strays, key=lambda stray: float(stray.sum())) > _STRAY_LEAN
    return [bool(flag) for flag in cocked]


def _middle(level: Array, leans: Array) -> Array:
    """Of two dice that disagree, the one that faces the camera is taken to be flat."""
    middle: Array = (
        np.median(level, axis=0) if len(level) > 2 else level[np.hypot(*leans.T).argmin()]
    )
    return middle


def _doubt(look: Look, fits: Array, cocked: bool, pyramid: Pyramid) -> Doubt | None:
    if min(look.x, look.y, pyramid.width - look.x, pyramid.height - look.y) < 0.4 * look.size:
        return Doubt.AT_EDGE
    if look.obstructed > 0.5:
        return Doubt.HIDDEN
    if cocked:
        return Doubt.COCKED
    if _belief(look) < 2:
        return Doubt.MAYBE_NO_DIE
    if look.odds[look.face] < 0.9 * look.is_die or fits.argmax() + 1 != look.face:
        return Doubt.UNCLEAR
    return None


def verdict(pyramid: Pyramid, looks: list[Look]) -> Reading:
    looks = _distinct(looks)
    maybes = tuple(
        Die(k.face, k.x, k.y, k.size, Doubt.MAYBE_NO_DIE) for k in looks if _belief(k) <= 0
    )
    if not (dice := [look for look in looks if _belief(look) > 0]):
        return Reading(maybes=maybes)
    fits = layout_fits(np.stack([squared_face(pyramid, d.x, d.y, d.size, d.lean) for d in dice]))
    return Reading(
        tuple(
            Die(die.face, die.x, die.y, die.size, _doubt(die, fit, cocked, pyramid))
            for die, fit, cocked in zip(dice, fits, _cocked(dice, pyramid), strict=True)
        ),
        maybes,
    )
