"""Times the movement in a tray, and says when there is something to read."""

import math
from collections import deque
from enum import Enum, auto

import cv2

from vision.dice.throws.motion import Movement
from vision.frames import Frame

SETTLE_S = 0.13
"""Stillness that counts as rest. Motion is seen over two frames, which adds one more."""
_LANDED_S = SETTLE_S + 0.06
_IN_PLACE_S = 0.25
_LONGEST_STALL_S = 1.6
_GAP_S = 0.45
_RESUMED_S = 0.45
_NOISE = 6


class RestKind(Enum):
    STILL = auto()
    """Nothing moves."""
    LANDED = auto()
    """Only an arm moves. It may be coming to sweep the dice up."""
    IN_PLACE = auto()
    """Nothing goes anywhere, but the picture won't keep still: the camera shakes, or is focusing."""
    CLEARED = auto()
    """The last roll was seen in a poor picture, and now lies in a good one."""


class Settling:
    def __init__(self, first: Frame) -> None:
        self._frames: deque[Frame] = deque([first], maxlen=8)
        self.began: float | None = None
        self.rolled_from: float | None = None
        self._lost_from: float | None = None
        self.moved_at = self.rolled_at = self._tried_at = first.t
        self.travelled_at: float | None = None
        """When something last went from place to place. Once dice roll, an arm doesn't count."""
        self.missed_frames = False
        """Part of the movement was not seen."""
        self._was_live = False

    def is_stalled(self, frame: Frame) -> bool:
        """A sensor's noise makes each frame new. One that repeats in mid-movement is not rest."""
        last = self._frames[-1]
        differs = cv2.absdiff(frame.thumbnail[::4, ::4], last.thumbnail[::4, ::4])
        fresh = (differs > 0).mean()
        moving = self.began is not None and self.moved_at == last.t
        if self._was_live and moving and fresh < 0.01 and frame.t - last.t < _LONGEST_STALL_S:
            return True
        self._was_live = bool(((differs > 0) & (differs <= _NOISE)).mean() > 0.15)
        return False

    def see(self, frame: Frame, stir: Movement | None, die_px: float) -> RestKind | None:
        """`die_px` is in the thumbnail's pixels."""
        t, last = frame.t, self._frames[-1]
        self._frames.append(frame)
        if stir:
            self.missed_frames |= self.began is not None and t - last.t > _GAP_S
            self.began = t if self.began is None else self.began
            self.moved_at = t
            if cv2.countNonZero(stir.rolling) > die_px**2 / 40:
                if self.rolled_from is None:
                    resumed = self._lost_from is not None and t - self.rolled_at < _RESUMED_S
                    self.rolled_from = self._lost_from if resumed else t
                self.rolled_at = t
            if (stir.displaced if self.rolled_from is None else stir.travelling).any():
                self.travelled_at = t
        if self.began is not None and t - self.moved_at >= SETTLE_S:
            return RestKind.STILL
        if self.rolled_from is not None and t - self.rolled_at >= _LANDED_S:
            return RestKind.LANDED
        is_due = self.travelled_at is not None and t - self._tried_at >= SETTLE_S
        if stir and is_due and self.in_place_for >= _IN_PLACE_S:
            self._tried_at = t
            return RestKind.IN_PLACE
        return None

    @property
    def in_place_for(self) -> float:
        return math.inf if self.travelled_at is None else self._frames[-1].t - self.travelled_at

    def frames_at(self, rest: RestKind) -> list[Frame]:
        """The frames that show the dice as they now lie."""
        since = {
            RestKind.STILL: self.moved_at,
            RestKind.LANDED: self.rolled_at,
            RestKind.IN_PLACE: self._frames[-1].t - _LANDED_S,
        }[rest]
        return [frame for frame in self._frames if frame.t >= since]

    def lose_sight(self) -> None:
        """Nothing rolls, and nothing has landed. A handful in flight can pass for an arm, so
        rolling that is soon seen again is the same throw."""
        self._lost_from, self.rolled_from = self.rolled_from, None

    def start_over(self) -> None:
        self.began = self._lost_from = self.rolled_from = self.travelled_at = None
        self.missed_frames = False
