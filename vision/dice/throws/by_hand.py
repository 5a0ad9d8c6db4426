"""Tells dice that were set down by hand from dice that were thrown."""

from collections import Counter, deque
from collections.abc import Sequence

import cv2
import numpy as np

from vision.arrays import Array, Picture
from vision.dice.throws.arrivals import looks_the_same
from vision.dice.throws.hands import skin_coloured
from vision.dice.throws.masks import box, discs, share_near
from vision.dice.throws.motion import shifted
from vision.dice.throws.relight import compare
from vision.dice.throws.tracker import TrackedDie
from vision.sightings import Die

_GLANCES_KEPT = 36


class Replay:
    """The latest glances of one movement, to look back at when its dice are known."""

    def __init__(self, glance: Picture, drift: Array, scale: float) -> None:
        self._glances = deque([(glance, drift)], maxlen=_GLANCES_KEPT)
        self._scale = scale

    def add(self, glance: Picture, drift: Array) -> None:
        self._glances.append((glance, drift))

    def were_placed(self, dice: Sequence[Die], lying: Sequence[Die]) -> bool:
        """Each die had a finger at it when it first lay as it does now. A thrown one stops alone."""
        last, drift = self._glances[-1]
        glances = [shifted(glance, drift - then) for glance, then in self._glances]
        touched = False
        for die in dice:
            same = (looks_the_same(last, one, self._scale, die, 0.9) for one in glances)
            first = next((at for at, is_same in enumerate(same) if is_same), len(glances) - 1)
            if first == 0 and len(glances) == _GLANCES_KEPT:
                continue  # too long ago to say
            moments = glances[max(0, first - 1) : first + 1]
            if not (touched := any(self._has_finger(one, last, die, lying) for one in moments)):
                break
        return touched

    def _has_finger(self, then: Picture, last: Picture, die: Die, lying: Sequence[Die]) -> bool:
        """Skin that reached from the picture's edge to the die, and has gone since."""
        then, last, scale = cv2.pyrDown(then), cv2.pyrDown(last), self._scale / 2
        die_px, since = die.size * scale, compare(then, last)
        skin = (since.changed & since.recoloured & skin_coloured(then)).astype(np.uint8)
        on_dice = discs(skin.shape, scale, lying, 0.6)
        _, labels = cv2.connectedComponents(
            cv2.morphologyEx(skin, cv2.MORPH_CLOSE, box(die_px / 2))
        )
        rim = np.ones(skin.shape, bool)  # a hand may not show against a wooden rim
        rim[int(die_px) : -int(die_px) or None, int(die_px) : -int(die_px) or None] = False
        from_outside = np.isin(labels, labels[rim & (skin > 0)])
        finger = cv2.morphologyEx(skin & from_outside, cv2.MORPH_OPEN, box(die_px * 0.4))
        return share_near(finger & (1 - on_dice), scale, die, 1.4) > 0.04


class LiftedDice:
    """The faces of thrown dice that have been picked up since the last throw."""

    def __init__(self) -> None:
        self._faces = Counter[int]()

    def lift(self, dice: Sequence[TrackedDie]) -> None:
        self._faces.update(lying.die.face for lying in dice if lying.was_thrown)

    def clear(self) -> None:
        self._faces.clear()

    def put_back(self, placed: Sequence[TrackedDie], lying: Sequence[TrackedDie]) -> bool:
        """Whether these are the same dice, being sorted. One or two alone could be out of a cup,
        and alike by chance."""
        faces = Counter(one.die.face for one in placed)
        if not faces <= self._faces:
            return False
        is_sorting = len(placed) > 2 or self._faces > faces or any(o.was_thrown for o in lying)
        self._faces -= faces
        for one in placed:
            one.was_thrown = True
        return is_sorting
