"""Weighs the looks at one picture: which are pipped dice, and which of those can be trusted."""

import math
from dataclasses import dataclass, field

import numpy as np

from vision.dice.close_look import FaceEstimate
from vision.dice.inputs import Pyramid, log_odds
from vision.dice.located import apart
from vision.dice.perspective import Perspective, fitted
from vision.dice.pips import layout_fits, squared_face
from vision.sightings import Die, Doubt

# Belief that something is a die, as rough log odds.
_POSSIBLE, _COUNTED, _CERTAIN, _CLEAR = -1.0, 0.3, 1.6, 3.5
# Sines of the angle between the top face's normal and the line of sight.
_TWO_FACES_ALIKE, _STRAY_LEAN, _SLIGHT_STRAY = 0.6, 0.31, 0.2
_CROWD = 8
_SIZE_RANGE = 1.6
_PLAIN_FIT = 0.75
_STACKED, _TIPPED = 0.96, 0.9


@dataclass(frozen=True, eq=False)
class PippedDie:
    die: Die
    belief: float
    counted: bool
    """Otherwise it only could be a die."""
    fit: float

    @property
    def plain(self) -> bool:
        """Its pips lie so exactly as pips do that it can hardly be a picture."""
        return self.counted and self.belief > _CLEAR and self.fit > _PLAIN_FIT


@dataclass(eq=False)
class _Weighed:
    look: FaceEstimate
    counted_pips: int
    fit: float
    belief: float
    neighbours: list["_Weighed"] = field(default_factory=list)
    """Those near enough to overlap it."""


def is_plain(look: FaceEstimate) -> bool:
    """So clear at one look that more would not change it."""
    return bool(look.odds[look.face] > 0.98 and look.found > 0.7 and look.obstructed < 0.1)


def _is_tipped(look: FaceEstimate) -> bool:
    """The odds and the lean can miss this: they know steep dice only from photos taken aslant."""
    return look.steep > _TIPPED and look.found > 0.5


def _is_steep(look: FaceEstimate) -> bool:
    return _is_tipped(look) or math.hypot(*look.lean) > _TWO_FACES_ALIKE


def _networks_belief(look: FaceEstimate) -> float:
    return 0.55 * log_odds(look.is_die) + 0.45 * log_odds(look.found)


def _weighed(pyramid: Pyramid, looks: list[FaceEstimate]) -> list[_Weighed]:
    """Adds the pips' own evidence to the two networks'."""
    if not (looks := [look for look in looks if _is_tipped(look) or _networks_belief(look) > -2.5]):
        return []
    fits = layout_fits(np.stack([squared_face(pyramid, k.x, k.y, k.size, k.lean) for k in looks]))
    weighed = []
    for look, fit in zip(looks, fits, strict=True):
        geometry = 7 * (float(fit[look.face - 1]) - 0.72)
        if look.face == 1:  # any glint or knot fits a one
            geometry = min(geometry, 0.3)
        belief = _networks_belief(look) + geometry
        weighed.append(
            _Weighed(
                look,
                int(fit.argmax()) + 1,
                float(fit[look.face - 1]),
                max(belief, 0) if _is_tipped(look) else belief,
            )
        )
    places, sizes = np.array([complex(k.x, k.y) for k in looks]), np.array([k.size for k in looks])
    near = np.abs(places - places[:, None]) < 1.25 * np.maximum(sizes, sizes[:, None])
    for one, other in zip(*np.nonzero(near), strict=True):
        if one != other:
            weighed[one].neighbours.append(weighed[other])
    return weighed


def _has_second_face(die: _Weighed) -> bool:
    """Another face, nearer than a neighbour could lie, that looks as much like a top."""

    def is_a_top(other: _Weighed) -> bool:
        as_level = np.hypot(*other.look.lean) < np.hypot(*die.look.lean) + 0.35
        believed = other.belief > _COUNTED or other.look.found > 0.85
        return bool(as_level and believed) or (_is_tipped(other.look) and die.look.steep > 0.2)

    return any(
        0.35 < apart(die.look, other.look) < 0.85
        and 0.75 < other.look.size / die.look.size < 1.33
        and is_a_top(other)
        for other in die.neighbours
    )


def _is_part_of(part: _Weighed, whole: _Weighed) -> bool:
    """The same die seen again, one of its side faces, or a few of its pips."""
    one, die = part.look, whole.look
    faces_another_way = math.dist(one.lean, die.lean) > 0.45
    if apart(one, die) < (0.9 if faces_another_way else 0.55):
        return True
    body_x, body_y = np.array([die.x, die.y]) - die.lean * die.size / 2
    on_its_body = math.hypot(one.x - body_x, one.y - body_y) < 0.72 * die.size
    return on_its_body and (part.belief < _CLEAR or one.size < die.size * 0.7)


def _distinct(weighed: list[_Weighed]) -> list[_Weighed]:
    kept: list[_Weighed] = []
    for one in sorted(weighed, key=lambda one: one.belief, reverse=True):
        if one.belief > _POSSIBLE and not any(
            _is_part_of(one, other) for other in one.neighbours if other in kept
        ):
            kept.append(one)
    return kept


def _of_like_size(weighed: list[_Weighed], kept: list[_Weighed]) -> list[_Weighed]:
    """What is far from the clearest dice's size is the table's pattern, or a heap of dice."""
    if not kept or kept[0].belief < _CERTAIN:
        return weighed
    clear = [one.look.size for one in kept if one.belief >= min(_CLEAR, kept[0].belief - 1)]
    return [
        one
        for one in weighed
        if min(clear) / _SIZE_RANGE < one.look.size < max(clear) * _SIZE_RANGE
    ]


def _weigh_company(weighed: list[_Weighed], kept: list[_Weighed], pyramid: Pyramid) -> None:
    """Dice come together: beside clear ones, a doubtful thing of their size is likelier a die."""
    clear = [one for one in kept if one.belief >= _CLEAR]
    for one in (one for one in weighed if one.belief < _CLEAR):
        look = one.look
        if look.size > 0.6 * min(pyramid.width, pyramid.height):
            one.belief -= _CLEAR  # more likely the tray itself
        elif not any(0.8 < look.size / die.look.size < 1.25 for die in clear):
            one.belief -= 0.5 * (not clear)
        elif look.found > 0.9:
            one.belief += 1.5
        elif look.found > 0.5 and any(
            die in clear and apart(look, die.look) > 0.9 for die in one.neighbours
        ):
            # Two like dice, face to face, pass for a domino; but a domino has no clear half.
            one.belief += 1.5


def _leaning(dice: list[FaceEstimate], pyramid: Pyramid) -> list[bool]:
    """Flat dice lean as perspective dictates; one that leans otherwise is propped on something."""
    if not dice:
        return []
    flat = fitted(dice, pyramid)
    strays = [flat.stray(die.x, die.y, die.lean) for die in dice]
    others_agree = len(dice) == 1 or sorted(strays)[-2] < 0.09

    def is_cocked(die: FaceEstimate, stray: float) -> bool:
        # Three dice fix the perspective poorly; a crowd fixes it well enough to excuse a steep one.
        if _is_steep(die) or stray > _STRAY_LEAN + 0.05 * (len(dice) == 3):
            return True
        if len(dice) >= _CROWD and stray < _SLIGHT_STRAY:
            return False
        stands_out = others_agree and (len(dice) == 1 or stray > _SLIGHT_STRAY)
        return die.steep > (0.08 if stands_out else 0.5)

    return list(map(is_cocked, dice, strays))


def _is_side_of(face: FaceEstimate, cocked: FaceEstimate) -> bool:
    """Seen aslant, a side can pass for a small die, lying nearer than any die could."""
    return face.size < 0.85 * cocked.size and apart(face, cocked) < 0.9


def is_at_edge(pyramid: Pyramid, x: float, y: float, size: float) -> bool:
    return min(x, y, pyramid.width - x, pyramid.height - y) < 0.4 * size


def _doubt(die: _Weighed, cocked: bool, pyramid: Pyramid) -> Doubt | None:
    look = die.look
    if is_at_edge(pyramid, look.x, look.y, look.size):
        return Doubt.AT_EDGE
    if look.stacked > _STACKED:
        return Doubt.STACKED
    if look.obstructed > 0.3:
        return Doubt.HIDDEN
    if cocked:
        return Doubt.COCKED
    if die.belief < _CERTAIN:
        return Doubt.MAYBE_NO_DIE
    if look.odds[look.face] < 0.9 * look.is_die or die.counted_pips != look.face:
        return Doubt.UNCLEAR
    return None


def verdict(
    pyramid: Pyramid, looks: list[FaceEstimate], flat: Perspective | None
) -> list[PippedDie]:
    def die(one: _Weighed, doubt: Doubt | None, counted: bool) -> PippedDie:
        look = one.look
        seen = Die(look.face, look.x, look.y, look.size, doubt)
        return PippedDie(seen, one.belief, counted, one.fit)

    weighed = _weighed(pyramid, looks)
    kept = _distinct(weighed)
    weighed = _of_like_size(weighed, kept)
    _weigh_company(weighed, kept, pyramid)
    for one in weighed:
        if flat and flat.is_side(one.look):
            one.belief = min(one.belief, 0)
    found = _distinct(weighed)  # again, since company changes which view of a die is the best
    dice = [one for one in found if one.belief > (_CERTAIN if _is_steep(one.look) else _COUNTED)]
    leaning = _leaning([one.look for one in dice], pyramid)
    cocked = [
        one for one, leans in zip(dice, leaning, strict=True) if leans or _has_second_face(one)
    ]
    dice = [one for one in dice if not any(_is_side_of(one.look, other.look) for other in cocked)]
    return [die(one, _doubt(one, one in cocked, pyramid), True) for one in dice] + [
        die(one, Doubt.MAYBE_NO_DIE, False) for one in found if one not in dice
    ]
