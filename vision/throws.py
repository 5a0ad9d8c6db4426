"""One throw, one roll: follows a tray frame by frame and reports each throw once."""

import time
from collections import deque
from dataclasses import dataclass
from statistics import median

import cv2
import numpy as np

from vision.frames import Frame
from vision.hands import BareTray, Cover
from vision.lying import Change, DiceLying, Lying, apart
from vision.motion import Motion
from vision.pictures import roll_photo
from vision.reader import DiceReader
from vision.sightings import Die, Doubt, Reading, Rested, Sighting, Stirred, Throw
from vision.steady import read_steady
from vision.trail import Trail

SETTLE_S = 0.13
"""Stillness that counts as rest. Motion is seen over two frames, which adds one more."""
LATE_S = 1.0
"""A die that starts to move this soon after a roll came to rest is part of it."""
LONGEST_ROLL_S = 2.5
RETHROW_S = 30.0


@dataclass
class _Roll:
    dice: dict[Lying, Die]
    """Each die of the roll as it was reported."""
    began: float
    t: float
    under_hand: bool
    disturbed: bool = False


class ThrowWatcher:
    """Dice that lie in the `first` frame are not a roll."""

    def __init__(self, reader: DiceReader, first: Frame, die_px: float | None = None) -> None:
        self._reader, self._die_px = reader, die_px
        self._scale = first.glance.shape[1] / first.width
        self._motion = Motion(first.glance)
        self._trail = Trail(first.glance, self._scale)
        self._bare = BareTray(first.picture, first.t)
        reading = reader.read(first.picture, die_px)
        self._lying = DiceLying(reading.dice + reading.maybes)
        self._learn_size(reading)
        self._frames: deque[Frame] = deque([first], maxlen=8)
        self._roll: _Roll | None = None
        self._began: float | None = None
        self._rolled_from: float | None = None
        self._moved_at = self._rolled_at = first.t
        self._drift = np.zeros(2)

    def see(self, frame: Frame) -> list[Sighting]:
        self._frames.append(frame)
        sightings: list[Sighting] = []
        if stir := self._motion.follow(frame.glance):
            self._began = frame.t if self._began is None else self._began
            self._moved_at = frame.t
            self._trail.add(frame.t, stir)
            if cv2.countNonZero(stir.rolling) > self._motion.die_px**2 / 40:
                self._rolled_at = frame.t
                if self._rolled_from is None:
                    self._rolled_from = frame.t
                    sightings.append(Stirred(frame.t))
        still = frame.t - self._moved_at >= SETTLE_S
        # Dice at rest are read even while an arm moves on: it may be coming to sweep them up.
        landed = self._rolled_from is not None and frame.t - self._rolled_at >= SETTLE_S + 0.06
        if self._began is not None and (still or landed):
            sightings += self._judge(frame, still)
        return sightings

    def _judge(self, frame: Frame, still: bool) -> list[Sighting]:
        started = time.perf_counter()
        since = self._moved_at if still else self._rolled_at
        frames = [steady for steady in self._frames if steady.t >= since]
        reading = read_steady(self._reader, frames, self._die_px)
        if (
            still
            and self._die_px
            and not reading.dice
            and self._trail.rolled_area > 12 * self._motion.die_px**2
        ):
            reading = read_steady(self._reader, frames, None)  # the camera may be much nearer now
        drift = self._motion.drift / self._scale - self._drift
        self._drift += drift
        self._lying.follow_camera(drift)
        cover = self._bare.cover(
            frame.picture, frame.t, reading.dice, self._motion.die_px / self._scale, drift
        )

        def at_rest(die: Die) -> bool:
            return not cover.holds(die) and not self._trail.stirred_since(since, die)

        if not still and any(not at_rest(die) and not cover.holds(die) for die in reading.dice):
            self._rolled_at = frame.t  # one still spins, or is being pushed
            return []
        known = [lying.die for lying in self._lying.all]
        dice = [die for die in reading.dice if at_rest(die)]
        maybes = [
            die for die in reading.maybes
            if at_rest(die) and self._trail.rolled_to(die) and all(apart(die, old) > 0.5 for old in known)
        ]  # fmt: skip
        rolled = any(self._trail.rolled_to(die) for die in dice)
        began = self._began if self._rolled_from is None else self._rolled_from
        self._rolled_from = None
        if not still and not rolled:
            return []
        change = self._lying.update(dice, self._trail, cover)
        if self._motion.light_change > 0.4 and self._moved_at - (self._began or 0) < 0.25:
            change.thrown.clear()  # a lamp has lit dice that lay in the dark
        began = max(frame.t if began is None else began, frame.t - LONGEST_ROLL_S)
        amends = self._follow_roll(change, began, frame.t, cover, rolled)

        sightings: list[Sighting] = []
        if self._roll and amends is not None:
            roll = Reading(tuple(self._roll.dice.values()), (*maybes, *self._under_hand(cover)))
            self._learn_size(roll)
            ms = 1000 * (time.perf_counter() - started)
            sightings.append(
                Throw(frame.t, self._roll.began, roll, roll_photo(frame.picture, roll), amends, ms)
            )
        else:
            sightings.append(Rested(frame.t, bool(self._roll and not self._roll.disturbed)))
        self._trail = Trail(frame.glance, self._scale)
        self._began = None
        if still and not cover.has_hand:
            self._motion.rest()
            self._drift = np.zeros(2)
        return sightings

    def _follow_roll(
        self, change: Change, began: float, t: float, cover: Cover, rolled: bool
    ) -> bool | None:
        """Updates the last roll or starts the next. Says whether it amends; None for no news."""
        roll, thrown = self._roll, {lying: lying.die for lying in change.thrown}
        if roll:
            gone = [lying for lying in roll.dice if lying not in self._lying.all]
            roll.disturbed |= any(roll.dice[lying].sure for lying in gone)
            gone += [
                lying
                for lying, die in roll.dice.items()
                if not die.sure and not lying.in_view and lying not in gone
            ]
            recent = not roll.disturbed and t - roll.t < RETHROW_S
            righted = recent and any(
                not roll.dice[lying].sure and lying.die.sure
                for lying in change.shifted
                if lying in roll.dice
            )
            late = began - roll.t < LATE_S and not roll.disturbed
            uncovered = roll.under_hand and not rolled and not roll.disturbed
            again = recent and len(thrown) <= len(gone)
            if righted or (thrown and (late or uncovered or again)):
                for lying in gone[: len(thrown)]:
                    del roll.dice[lying]
                roll.dice = {lying: lying.die for lying in roll.dice} | thrown
                roll.t, roll.under_hand = t, cover.has_hand
                return True
            roll.under_hand &= cover.has_hand
        if not thrown:
            return None
        self._roll = _Roll(thrown, began, t, cover.has_hand)
        return False

    def _under_hand(self, cover: Cover) -> list[Die]:
        """A mark on the hand, if dice rolled where it now is."""
        skin = cv2.resize(
            cover.skin, self._trail.rolled.shape[::-1], interpolation=cv2.INTER_NEAREST
        )
        rows, columns = np.nonzero(skin & self._trail.rolled)
        if len(rows) < self._motion.die_px**2:
            return []
        x, y = float(np.median(columns)) / self._scale, float(np.median(rows)) / self._scale
        return [Die(1, x, y, self._motion.die_px / self._scale, Doubt.HIDDEN)]

    def _learn_size(self, reading: Reading) -> None:
        if sizes := [die.size for die in reading.dice if die.sure]:
            self._die_px = (
                median(sizes) if self._die_px is None else 0.7 * self._die_px + 0.3 * median(sizes)
            )
        if self._die_px:
            self._motion.die_px = self._die_px * self._scale
