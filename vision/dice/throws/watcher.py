"""One throw, one roll: follows a tray frame by frame and reports each throw once."""

import time
from collections import deque
from statistics import fmean, median

import cv2
import numpy as np

from vision.dice.reader import DiceReader
from vision.dice.throws.hands import BareTray, Cover
from vision.dice.throws.last_roll import Landing, LastRoll
from vision.dice.throws.motion import Motion
from vision.dice.throws.steady import SteadyReader
from vision.dice.throws.tracker import DiceTracker, apart
from vision.dice.throws.trail import Trail
from vision.frames import Frame
from vision.pictures import roll_photo
from vision.sightings import Die, Doubt, Reading, Rested, Sighting, Stirred, Throw

SETTLE_S = 0.13
"""Stillness that counts as rest. Motion is seen over two frames, which adds one more."""
LONGEST_ROLL_S = 2.5


class ThrowWatcher:
    """Dice that lie in the `first` frame are not a roll. `die_px` is a first guess at their size."""

    def __init__(self, reader: DiceReader, first: Frame, die_px: float | None = None) -> None:
        self._reader, self._die_px = SteadyReader(reader), die_px
        self._sizes: deque[float] = deque(maxlen=4)
        self._scale = first.glance.shape[1] / first.width
        self._motion = Motion(first.glance)
        self._trail = Trail(first.glance, self._scale)
        self._bare = BareTray(first.picture)
        reading = reader.read(first.picture, die_px)
        self._lying = DiceTracker(reading.dice + reading.maybes)
        self._learn_size(reading)
        self._frames: deque[Frame] = deque([first], maxlen=8)
        self._roll: LastRoll | None = None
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
        elif not stir and self._rolled_from is not None and self._die_px:
            self._reader.read_ahead(self._since(self._moved_at)[0], self._die_px)
        return sightings

    def _judge(self, frame: Frame, still: bool) -> list[Sighting]:
        started = time.perf_counter()
        since = self._moved_at if still else self._rolled_at
        reading = self._read(self._since(since), still)
        cover = self._cover(frame, reading)
        dice = [die for die in reading.dice if not cover.holds(die)]
        if not still and any(self._trail.stirred_since(since, die) for die in dice):
            self._rolled_at = frame.t  # one still spins, or is being pushed
            return []
        rolled = any(self._trail.rolled_to(die) for die in dice)
        began = next(t for t in (self._rolled_from, self._began, frame.t) if t is not None)
        self._rolled_from = None
        if not still and not rolled:
            return []

        maybes = [die for die in reading.maybes if not cover.holds(die) and self._is_new(die)]
        change = self._lying.update(dice, self._trail, cover)
        if self._motion.light_change > 0.4 and self._moved_at - began < 0.25:
            change.thrown.clear()  # a lamp has lit dice that lay in the dark
        began = max(began, frame.t - LONGEST_ROLL_S)
        landing = Landing(began, frame.t, change, len(maybes), rolled, cover)
        sighting = self._sighting(landing, frame, [*maybes, *self._under_hand(cover)], started)

        self._trail, self._began = Trail(frame.glance, self._scale), None
        if still and not cover.has_hand:
            self._motion.rest()
        return [sighting]

    def _since(self, t: float) -> list[Frame]:
        return [frame for frame in self._frames if frame.t >= t]

    def _read(self, frames: list[Frame], still: bool) -> Reading:
        reading = self._reader.read(frames, self._die_px)
        much_rolled = self._trail.rolled_area > 12 * self._motion.die_px**2
        if still and much_rolled and self._die_px and not reading.dice:
            return self._reader.read(frames, None)  # the camera may be much nearer now
        return reading

    def _cover(self, frame: Frame, reading: Reading) -> Cover:
        """Also moves what is remembered by as much as the camera has drifted."""
        drift = self._motion.drift / self._scale - self._drift
        self._drift += drift
        self._lying.follow_camera(drift)
        die_px = self._motion.die_px / self._scale
        return self._bare.cover(frame.picture, frame.t, reading.dice, die_px, drift)

    def _is_new(self, die: Die) -> bool:
        return self._trail.rolled_to(die) and all(
            apart(die, old.die) > 0.5 for old in self._lying.all
        )

    def _sighting(
        self, landing: Landing, frame: Frame, maybes: list[Die], started: float
    ) -> Sighting:
        amends = self._roll is not None and self._roll.takes_in(landing, self._lying.all)
        if not amends and landing.thrown:
            self._roll = LastRoll(landing)
        if not self._roll or not (amends or landing.thrown):
            return Rested(frame.t, bool(self._roll and not self._roll.disturbed))
        roll = Reading(tuple(self._roll.dice.values()), tuple(maybes))
        self._learn_size(roll)
        ms = 1000 * (time.perf_counter() - started)
        return Throw(frame.t, self._roll.began, roll, roll_photo(frame.picture, roll), amends, ms)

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
        """The size that was given is only a guess, so the first sure dice replace it."""
        if sizes := [die.size for die in reading.dice if die.sure]:
            self._sizes.append(median(sizes))
            self._die_px = fmean(self._sizes)
        if self._die_px:
            self._motion.die_px = self._die_px * self._scale
