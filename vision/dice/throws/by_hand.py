"""Tells dice that were set down by hand from dice that were thrown."""

import math
from collections import deque
from collections.abc import Sequence
from copy import copy

import cv2
import numpy as np

from vision.arrays import Array, Picture
from vision.dice.throws.arrivals import looks_the_same
from vision.dice.throws.hands import skin_coloured
from vision.dice.throws.masks import box, discs, mean_of, patch_near, share_near
from vision.dice.throws.motion import shifted
from vision.dice.throws.relight import compare
from vision.sightings import Die

_THUMBNAILS_KEPT = 36
_LONGEST_SKID = 4.5
"""In sides of a die."""
_FINGER = 0.04
"""Of the ground around a die."""
_RIM_MOVED = 0.14
"""Three dice that roll across a card's rim cover less of it."""


class RecentFrames:
    """The latest thumbnails of one movement, to look back at when its dice are known."""

    def __init__(self, thumbnail: Picture, drift: Array, scale: float) -> None:
        self._thumbnails = deque([(thumbnail, drift)], maxlen=_THUMBNAILS_KEPT)
        self._scale = scale

    def add(self, thumbnail: Picture, drift: Array) -> None:
        self._thumbnails.append((thumbnail, drift))

    def ending_with(self, thumbnail: Picture, drift: Array) -> "RecentFrames":
        longer = copy(self)
        longer._thumbnails = copy(self._thumbnails)
        longer.add(thumbnail, drift)
        return longer

    def were_placed(self, dice: Sequence[Die], lying: Sequence[Die]) -> bool:
        """Each die had a finger at it when it first lay as it does now. A thrown one stops alone."""
        thumbnails, touched = self._steadied(), False
        last = thumbnails[-1]
        for die in dice:
            first = self._first_with(die, thumbnails)
            if first == 0 and len(thumbnails) == _THUMBNAILS_KEPT:
                continue  # too long ago to say
            moments = thumbnails[max(0, first - 1) : first + 1]
            if not (touched := any(self._has_finger(one, last, die, lying) for one in moments)):
                break
        return touched

    def came_with(self, dice: Sequence[Die], rim: Array) -> bool:
        """Whether these are only marks on the thing that has this rim, as a phone's lenses are.
        A card is in its place before real dice land on it."""
        thumbnails = self._steadied()
        landed = max(self._first_with(die, thumbnails) for die in dice)
        changed = compare(thumbnails[max(0, landed - 4)], thumbnails[-1]).changed
        rim = cv2.resize(rim, changed.shape[::-1], interpolation=cv2.INTER_NEAREST)
        return mean_of(changed[rim > 0]) > _RIM_MOVED

    def only_slid(self, die: Die) -> bool:
        """It came a long way without tumbling or turning, which no thrown die does."""
        *earlier, last = self._steadied()
        face, side = patch_near(last, self._scale, die, 0.55), die.size * self._scale
        place = end = np.array([die.x, die.y]) * self._scale - np.array(face.shape[1::-1]) // 2
        for thumbnail in reversed(earlier):
            left, top = np.maximum(0, place - 2.5 * side).astype(int)
            window = thumbnail[top : top + int(6.5 * side), left : left + int(6.5 * side)]
            _, best, _, at = cv2.minMaxLoc(cv2.matchTemplate(window, face, cv2.TM_CCOEFF_NORMED))
            if best < 0.85:
                break
            place = np.add(at, (left, top))
        return math.dist(place, end) > _LONGEST_SKID * side

    def as_they_landed(self, dice: Sequence[Die]) -> list[Picture]:
        """The thumbnails since all of these have lain as they do now, with the one before them."""
        *earlier, last = thumbnails = self._steadied()
        for at, one in reversed(list(enumerate(earlier))):
            if not all(looks_the_same(last, one, self._scale, die, 0.9) for die in dice):
                return thumbnails[at:]
        return []

    def _steadied(self) -> list[Picture]:
        drift = self._thumbnails[-1][1]
        return [shifted(thumbnail, drift - then) for thumbnail, then in self._thumbnails]

    def _first_with(self, die: Die, thumbnails: Sequence[Picture]) -> int:
        same = (looks_the_same(thumbnails[-1], one, self._scale, die, 0.9) for one in thumbnails)
        return next((at for at, is_same in enumerate(same) if is_same), len(thumbnails) - 1)

    def _has_finger(self, then: Picture, last: Picture, die: Die, lying: Sequence[Die]) -> bool:
        """Skin that reached from the picture's edge to the die, and has gone since."""
        then, last, scale = cv2.pyrDown(then), cv2.pyrDown(last), self._scale / 2
        die_px, since = die.size * scale, compare(then, last)
        on_dice = discs(then.shape, scale, lying, 0.6)
        if share_near(since.changed & (1 - on_dice), scale, die, 1.4) <= _FINGER:
            return False
        skin = (since.changed & since.recoloured & skin_coloured(then)).astype(np.uint8)
        _, labels = cv2.connectedComponents(
            cv2.morphologyEx(skin, cv2.MORPH_CLOSE, box(die_px / 2))
        )
        rim = np.ones(skin.shape, bool)  # a hand may not show against a wooden rim
        rim[int(die_px) : -int(die_px) or None, int(die_px) : -int(die_px) or None] = False
        from_outside = np.isin(labels, labels[rim & (skin > 0)])
        finger = cv2.morphologyEx(skin & from_outside, cv2.MORPH_OPEN, box(die_px * 0.4))
        return share_near(finger & (1 - on_dice), scale, die, 1.4) > _FINGER
