"""Follows a tray frame by frame, and reports each time that it comes to rest."""

import math
import time
from collections import deque
from collections.abc import Sequence
from dataclasses import replace
from statistics import fmean, median

import cv2
import numpy as np

from vision.arrays import Array
from vision.dice.reader import DiceReader
from vision.dice.throws import evidence
from vision.dice.throws.by_hand import RecentFrames
from vision.dice.throws.hands import BareTray
from vision.dice.throws.judge import has_news, judged, newcomers
from vision.dice.throws.last_frames import LastFrames
from vision.dice.throws.motion import Motion, Movement
from vision.dice.throws.observation import Memory, Observation
from vision.dice.throws.relight import compare
from vision.dice.throws.states import (
    AtRest,
    Moved,
    Outcome,
    Rest,
    Rolling,
    Span,
    State,
    after,
    due,
    in_place_for,
    stirring,
)
from vision.dice.throws.steady import SteadyReader
from vision.dice.throws.tracker import first_seen
from vision.dice.throws.trail import Trail
from vision.frames import Frame
from vision.landings import Landing
from vision.quality import dice_blur, fault_of
from vision.sightings import D6_ONLY, Die, Doubt, Expected, MotionStarted, Reading, Sighting

LONGEST_ROLL_S = 2.5
_SPIN_S = 1.5
"""In a picture that won't keep still, an unclear die may be spinning. It is given this long."""
_SMALL_DICE_ACROSS = 36
"""Until the dice's size is known, blur is judged as for small ones."""


class ThrowWatcher:
    """Dice that lie in the `first` frame were not thrown. `die_px` is a first guess at their size.

    `states.after` says what the tray is doing, and `judge.judged` what came of it. This class only
    feeds them frames, and keeps what they return.
    """

    def __init__(
        self,
        reader: DiceReader,
        first: Frame,
        die_px: float | None = None,
        expected: Expected = D6_ONLY,
    ) -> None:
        self.state: State = AtRest()
        self._reader, self._die_px = SteadyReader(reader, expected), die_px
        self._sizes: deque[float] = deque(maxlen=4)
        self._scale = first.thumbnail.shape[1] / first.width
        self._motion, self._frames = Motion(first.thumbnail), LastFrames(first)
        self._bare = BareTray(first.picture)
        self._start_trail(first)
        reading = self._reader.read([first], die_px)
        self._memory = Memory(first.thumbnail, first_seen(reading.dice + reading.maybes, first.t))
        self._learn_size(reading.dice)
        self._reader.earlier.extend(die for die in reading.dice if die.sure)

    @property
    def measured_die_px(self) -> float | None:
        """None until a die has been read for sure."""
        return self._die_px if self._sizes else None

    def is_busy(self, t: float) -> bool:
        """Whether it needs frames even if nothing moves in them."""
        return not isinstance(self.state, AtRest) or self._is_looking_again(t)

    def see(self, frame: Frame, expected: Expected = D6_ONLY) -> list[Sighting]:
        t, before, last = frame.t, self.state, self._frames.newest
        is_moving = (stirred := stirring(before)) and stirred.moved.last == last.t
        if is_moving and self._frames.is_repeat(frame):
            self._motion.pass_over(t)
            return []
        self._reader.expected = expected
        self._frames.add(frame)
        if stir := self._motion.follow(frame.thumbnail, t):
            self._trail.add(t, stir)
            self._recent.add(frame.thumbnail, self._motion.drift)
            self.state = after(self.state, self._moved(stir, t - last.t), t)
        has_started = isinstance(self.state, Rolling) and not isinstance(before, Rolling)
        landing = self._look_if_due(frame, stir)
        return [*([MotionStarted(t)] if has_started else []), *([landing] if landing else [])]

    def _moved(self, stir: Movement, after_s: float) -> Moved:
        rolls = cv2.countNonZero(stir.rolling) > self._motion.die_px**2 / 40
        return Moved(after_s, rolls, bool(stir.displaced.any()), bool(stir.travelling.any()))

    def _look_if_due(self, frame: Frame, stir: Movement | None) -> Landing | None:
        t, poor, started = frame.t, self._memory.poor_look, time.perf_counter()
        if poor and poor.is_due(t):
            self._memory = replace(self._memory, poor_look=replace(poor, tried_at=t))
            if look := self._cleared_look(frame):
                return self._judge(look, Rest.CLEARED, started)
        if rest_since := due(self.state, t):
            rest, since = rest_since
            seen = self._look_at_rest(self._frames.since(since), rest)
            if isinstance(seen, Observation):
                return self._judge(seen, rest, started)
            self.state = after(self.state, seen, t)
        elif (not stir or stir.has_stopped) and (look := self._early_look()):
            return self._judge(look, Rest.STILL, started)
        return None

    def _judge(self, look: Observation, rest: Rest, started: float) -> Landing:
        memory, landing = judged(self._remembered(), look, self._motion.drift)
        self._memory, self.state = memory, after(self.state, Outcome.JUDGED, look.frame.t)
        self._bare.learn(look.cover, look.frame.t, is_trusted=not look.fault)
        self._start_trail(look.frame)
        if rest is Rest.STILL and not look.cover.has_hand:
            self._motion.rest()
        if not look.fault:
            self._learn_size(thrown := list(landing.dice(landing.thrown).values()))
            self._reader.earlier.extend(thrown)
        return replace(landing, ms=1000 * (time.perf_counter() - started))

    def _start_trail(self, frame: Frame) -> None:
        self._trail = Trail(frame.thumbnail, self._scale)
        self._recent = RecentFrames(frame.thumbnail, self._motion.drift, self._scale)

    def _learn_size(self, dice: Sequence[Die]) -> None:
        """The size that was given is only a guess, so the first sure dice replace it."""
        if sizes := [die.size for die in dice if die.sure]:
            self._sizes.append(median(sizes))
            self._die_px = fmean(self._sizes)
        if self._die_px:
            self._motion.die_px = self._die_px * self._scale

    # What follows changes nothing, but for what the reader remembers of its last frame.

    def _early_look(self) -> Observation | None:
        """Reads the first frame of what may be the rest, while there is time. If that plainly shows
        just the dice that a call waits for, there is nothing more to wait for."""
        if not isinstance(self.state, Rolling) or not self._die_px:
            return None
        frames = self._frames.since(self.state.stirred.moved.last)
        reading, called = self._reader.read(frames[:1], self._die_px), self._reader.expected.dice
        if frames[1:] or not (called and reading.sure and len(reading.dice) >= len(called)):
            return None
        look = self._look(frames, Rest.STILL)
        is_plain = not (look.fault or look.cover.has_hand)
        is_whole = evidence.is_as_called(look, newcomers(self._remembered(), look))
        return look if is_plain and is_whole else None

    def _cleared_look(self, frame: Frame) -> Observation | None:
        """If the last dice were seen in a poor picture, and this one is good."""
        poor = self._memory.poor_look
        if not poor or not poor.lies_as_it_did(frame.thumbnail, self._motion.die_px):
            return None
        dice = [one.die for one in self._memory.lying if one.id in poor.dice]
        if fault_of(frame.picture, dice, self._size_for(frame)):
            return None
        look = self._look([frame], Rest.CLEARED)
        is_plain = all(die.sure for die in look.dice) or frame.t - poor.t > _SPIN_S
        return look if not look.fault and look.dice and is_plain else None

    def _look_at_rest(self, frames: list[Frame], rest: Rest) -> Observation | Outcome:
        """What there is to judge, or why there is nothing yet."""
        if rest is Rest.STILL:
            return self._look(frames, rest)
        if rest is Rest.IN_PLACE and not self._is_the_cameras_doing(frames):
            return Outcome.RESTLESS
        if rest is Rest.LANDED and not self._may_have_landed(frames):
            return Outcome.NOTHING_LIES
        # Most landings are a hand at work, so one frame must show dice before more are read.
        for some in [frames[-1:], frames] if rest is Rest.LANDED else [frames]:
            look = replace(self._look(some, rest), still_since=frames[0].t)
            if self._still_spins(look, frames):
                return Outcome.SPINS
            is_awaited = rest is Rest.IN_PLACE or self._is_looking_again(look.frame.t)
            if not (is_awaited or has_news(self._remembered(), look)):
                return Outcome.NO_NEWS
        return look

    def _is_looking_again(self, t: float) -> bool:
        return bool((poor := self._memory.poor_look) and poor.is_waiting(t))

    def _is_unsteady(self, frames: Sequence[Frame]) -> bool:
        return self._motion.shaken_at >= frames[0].t or self._is_looking_again(frames[-1].t)

    def _may_have_landed(self, frames: Sequence[Frame]) -> bool:
        """Whether anything new lies still. A handful that flies in looks like an arm, and a slow
        machine that stopped to read it would miss the throw."""
        if self._is_unsteady(frames):
            return True
        changed = compare(frames[-1].thumbnail, self._memory.thumbnail).changed
        lying = changed & self._trail.quiet_since(frames[0].t)
        return bool(np.count_nonzero(lying) > self._motion.die_px**2 / 12)

    def _is_the_cameras_doing(self, frames: Sequence[Frame]) -> bool:
        """Whether shake or focus explains a restless picture. If not, a die still spins or rocks."""
        if self._is_unsteady(frames):
            return True
        size = self._size_for(frames[0])
        first, last = (dice_blur(frames[at].picture, (), size) for at in (0, -1))
        return max(first, last) > 1 or abs(first - last) > 0.15

    def _still_spins(self, look: Observation, frames: Sequence[Frame]) -> bool:
        since, t = frames[0].t, look.frame.t
        if not (restless := [die for die in look.dice if self._trail.stirred_since(since, die)]):
            return False
        stayed_s = in_place_for(self.state, t)
        is_plain = all(die.sure for die in restless) or _SPIN_S < stayed_s < math.inf
        is_in_place = stayed_s >= t - since and bool(look.fault or is_plain)
        return not (is_in_place and self._is_the_cameras_doing(frames))

    def _size_for(self, frame: Frame) -> float:
        return self._die_px or max(frame.picture.shape) / _SMALL_DICE_ACROSS

    @property
    def _drifted(self) -> Array:
        """Since the tray was last judged, in the picture's pixels."""
        drifted: Array = (self._motion.drift - self._memory.drift) / self._scale
        return drifted

    def _remembered(self) -> Memory:
        return self._memory.with_dice_moved(self._drifted)

    def _look(self, frames: list[Frame], rest: Rest) -> Observation:
        state, motion = self.state, self._motion
        frame, reading, fault = self._read(frames, rest)
        die_px, stirred = motion.die_px / self._scale, stirring(state)
        cover = self._bare.cover(frame.picture, reading.dice, die_px, self._drifted)
        moved = stirred.moved if stirred else Span(frame.t, frame.t)
        began = state.rolled.first if isinstance(state, Rolling) else moved.first
        return Observation(
            frame,
            max(began, frame.t - LONGEST_ROLL_S),
            frames[0].t,
            [die for die in reading.dice if not cover.holds(die)],
            [die for die in reading.maybes if not cover.holds(die)],
            self._trail,
            self._recent.ending_with(frame.thumbnail, motion.drift),
            cover,
            motion.die_px,
            fault,
            self._reader.expected,
            only_light_changed=moved.last - began < 0.25 and motion.light_change > 0.4,
            missed_frames=bool(stirred and stirred.missed_frames),
            shaken=motion.shaken_at >= began,
            travelled=bool(stirred and stirred.travelled_at is not None),
        )

    def _read(self, frames: list[Frame], rest: Rest) -> tuple[Frame, Reading, Doubt | None]:
        """The frame to judge, its dice, and what is wrong with its picture."""
        frame, size, fault = frames[-1], self._size_for(frames[-1]), None
        plain = self._reader.plain_frame(frames, self._die_px) if rest is Rest.STILL else None
        reading = self._reader.read([plain], self._die_px) if plain else Reading()
        if plain and not fault_of(plain.picture, reading.dice, size):
            frame = replace(frame, make_picture=lambda: plain.picture)
        else:
            reading = self._reader.read(frames, self._die_px)
            fault = fault_of(frame.picture, reading.dice, size)
        much_rolled = self._trail.rolled_area > 12 * self._motion.die_px**2
        if rest is Rest.STILL and much_rolled and self._die_px and not reading.dice:
            reading = self._reader.read(frames, None)  # the camera may be much nearer now
            fault = fault_of(frame.picture, reading.dice, size)
        return frame, reading, fault
