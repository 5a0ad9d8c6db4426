"""Tells, cheaply, what moves in the tray: nothing, an arm, or dice rolling free.

Everything here works on a frame's small grey glance, in that glance's pixels.
"""

from dataclasses import dataclass

import cv2
import numpy as np

from vision.arrays import Array

_LOG = np.round(np.log(np.arange(256) / 24 + 1) * 100).astype(np.uint8)
"""Levels as hundredths of a log, so that a change of light is the same step everywhere."""
_STEP = 13
_NEIGHBOURS = np.ones((3, 3), np.uint8)
_SHAKE_PX = 12


def _box(side: float) -> Array:
    return np.ones((max(1, int(side)) | 1,) * 2, np.uint8)


def shifted(picture: Array, by: Array) -> Array:
    if not by.any():
        return picture
    move = np.column_stack([np.eye(2), by])
    return cv2.warpAffine(picture, move, picture.shape[1::-1], borderMode=cv2.BORDER_REPLICATE)


def _differs(now: Array, before: Array) -> Array:
    """Where `now` is unlike every neighbour in `before`, which forgives a pixel of shake."""
    above = cv2.subtract(now, cv2.dilate(before, _NEIGHBOURS))
    below = cv2.subtract(cv2.erode(before, _NEIGHBOURS), now)
    return cv2.threshold(cv2.max(above, below), _STEP, 1, cv2.THRESH_BINARY)[1]


@dataclass(frozen=True)
class Stir:
    """What happened between two frames."""

    moving: Array
    arm: Array
    rolling: Array
    """Movement that is clear of any arm."""


class Motion:
    """Follows glances in order. `drift` is how far the camera has wandered since `rest`."""

    def __init__(self, glance: Array) -> None:
        self.die_px = max(glance.shape) / 20
        self.drift = np.zeros(2)
        self._levels = self._at_rest = self._logs(glance)
        self._details = [self._detail(self._levels)] * 2
        self._arm = np.zeros_like(glance)

    def rest(self) -> None:
        """Takes the last glance as the tray that arms reach into."""
        self._at_rest, self.drift = self._levels, np.zeros(2)

    @property
    def light_change(self) -> float:
        """How much the light has changed since `rest`, as a log ratio."""
        return (
            abs(float(np.median(self._levels[::8, ::8].astype(int) - self._at_rest[::8, ::8])))
            / 100
        )

    def follow(self, glance: Array) -> Stir | None:
        """None when nothing moved."""
        self._levels = self._logs(glance)
        detail = self._detail(self._levels)
        moving = self._moved(detail)
        if cv2.countNonZero(moving) and (shake := self._shake(detail)).any():
            steadied = [shifted(before, shake) for before in self._details]
            left = self._moved(detail, steadied)
            if cv2.countNonZero(left) < 0.6 * cv2.countNonZero(moving):
                moving, self._details, self.drift = left, steadied, self.drift + shake
        self._details = [self._details[-1], detail]
        if cv2.countNonZero(moving) < max(3, self.die_px**2 / 60):
            return None
        arm, arm_before = self._find_arm(), self._arm
        self._arm = arm
        return Stir(moving, arm, moving & ~cv2.dilate(arm | arm_before, _box(self.die_px * 0.7)))

    @staticmethod
    def _logs(glance: Array) -> Array:
        return cv2.LUT(cv2.blur(glance, (3, 3)), _LOG)

    @staticmethod
    def _detail(levels: Array) -> Array:
        """Levels against their surroundings: a lamp or a soft shadow leaves these as they were."""
        return cv2.addWeighted(levels, 1, cv2.blur(levels, (15, 15)), -1, 128)

    def _moved(self, detail: Array, befores: list[Array] | None = None) -> Array:
        # Two frames back, so that a die's last slow rocking shows too.
        older, last = befores or self._details
        moving: Array = _differs(detail, last) | _differs(last, detail) | _differs(detail, older)
        moving[:3] = moving[-3:] = moving[:, :3] = moving[:, -3:] = 0
        return moving

    def _shake(self, detail: Array) -> Array:
        before, now = (cv2.pyrDown(d).astype(np.float32) - 128 for d in (self._details[-1], detail))
        shift, strength = cv2.phaseCorrelate(before, now)
        shake = np.array(shift) * 2
        return shake if strength > 0.15 and 0.4 < np.hypot(*shake) < _SHAKE_PX else np.zeros(2)

    def _find_arm(self) -> Array:
        """Whatever has reached in from the edge and is much larger than a die."""
        change = self._levels.astype(np.int16) - shifted(self._at_rest, self.drift)
        changed = (np.abs(change - np.median(change[::8, ::8])) > _STEP * 0.8).astype(np.uint8)
        return reaching_in(changed, self.die_px)


def reaching_in(changed: Array, die_px: float) -> Array:
    """The patches of `changed` that touch the picture's edge and are too large to be dice."""
    joined = cv2.morphologyEx(changed, cv2.MORPH_CLOSE, _box(die_px * 0.25))
    joined = cv2.morphologyEx(joined, cv2.MORPH_OPEN, _NEIGHBOURS)
    _, labels, boxes, _ = cv2.connectedComponentsWithStats(joined)
    left, top, width, height, area = boxes.T
    at_edge = (
        (left == 0)
        | (top == 0)
        | (left + width == joined.shape[1])
        | (top + height == joined.shape[0])
    )
    arms = at_edge & (area > 3.5 * die_px**2)
    arms[0] = False
    found: Array = arms.astype(np.uint8)[labels]
    return found
