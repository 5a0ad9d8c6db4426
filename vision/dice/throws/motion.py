"""Tells, cheaply, what moves in the tray: nothing, an arm, or dice rolling free.

Everything here works on a frame's small thumbnail, in that thumbnail's pixels.
"""

import math
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

import cv2
import numpy as np

from vision.arrays import Array, Picture
from vision.dice.throws.masks import box
from vision.dice.throws.relight import LOG, STEP, Comparison, compare

_NEIGHBOURS = np.ones((3, 3), np.uint8)
_SHAKE_PX = 12
_COARSE_STEP = 6
_LOOK_BACK_S = 0.17
"""From a slow camera, the frame before last is too old to say what moves now."""


def shifted(picture: Array, by: Array) -> Array:
    if not by.any():
        return picture
    move = np.column_stack([np.eye(2), by])
    return cv2.warpAffine(picture, move, picture.shape[1::-1], borderMode=cv2.BORDER_REPLICATE)


def _differs(now: Array, before: Array, step: int = STEP) -> Array:
    """Where `now` is unlike every neighbour in `before`, which forgives a pixel of shake."""
    above = cv2.subtract(now, cv2.dilate(before, _NEIGHBOURS))
    below = cv2.subtract(cv2.erode(before, _NEIGHBOURS), now)
    return cv2.threshold(cv2.max(above, below), step, 1, cv2.THRESH_BINARY)[1]


def _levels(thumbnail: Picture) -> Array:
    return cv2.LUT(cv2.blur(cv2.cvtColor(thumbnail, cv2.COLOR_BGR2GRAY), (3, 3)), LOG)


def _alike(levels: Array, before: Array, fewest: float) -> bool:
    """So nearly the same that nothing can have moved. Far cheaper than finding what did."""
    unlike = cv2.threshold(cv2.absdiff(levels, before), STEP // 2, 1, cv2.THRESH_BINARY)[1]
    return cv2.countNonZero(unlike) < fewest


def _detail(levels: Array) -> Array:
    """Brightness against its surroundings: a lamp or a soft shadow leaves this as it was."""
    return cv2.addWeighted(levels, 1, cv2.blur(levels, (15, 15)), -1, 128)


def _moved(detail: Array, older: Array, last: Array) -> Array:
    """Looks two frames back, so that a die's last slow rocking shows too."""
    moving: Array = _differs(detail, last) | _differs(last, detail) | _differs(detail, older)
    moving[:3] = moving[-3:] = moving[:, :3] = moving[:, -3:] = 0
    return moving


def _displaced(detail: Array, last: Array) -> Array:
    now, before = (cv2.pyrDown(cv2.pyrDown(one)) for one in (detail, last))
    coarse: Array = _differs(now, before, _COARSE_STEP) | _differs(before, now, _COARSE_STEP)
    coarse[[0, -1]] = coarse[:, [0, -1]] = 0
    return cv2.resize(coarse, detail.shape[::-1], interpolation=cv2.INTER_NEAREST)


def _shake(before: Array, now: Array) -> Array:
    before, now = (cv2.pyrDown(detail).astype(np.float32) - 128 for detail in (before, now))
    shift, strength = cv2.phaseCorrelate(before, now)
    shake = np.array(shift) * 2
    return shake if strength > 0.15 and 0.4 < np.hypot(*shake) < _SHAKE_PX else np.zeros(2)


class Thing(NamedTuple):
    """Something about as large as a die."""

    x: float
    y: float
    size: float


def is_within(thumbnail: Array, thing: Thing, die_px: float) -> bool:
    """It is no sliver, such as light and shake leave along the picture's edge."""
    (height, width), edge = thumbnail.shape[:2], 0.35 * die_px
    return bool(edge < thing.x < width - edge and edge < thing.y < height - edge)


def things_in(mask: Array, die_px: float, scale: float, thinnest: float) -> list[Thing]:
    """The patches of a mask that are at least `thinnest` sides of a die across, and no larger than
    a few dice. `die_px` is in the mask's pixels, and what is returned in those divided by `scale`."""
    solid = cv2.morphologyEx(mask, cv2.MORPH_OPEN, box(die_px * thinnest))
    if not cv2.countNonZero(solid):
        return []
    _, _, boxes, middles = cv2.connectedComponentsWithStats(solid)
    return [
        Thing(x / scale, y / scale, math.sqrt(area) / scale)
        for (x, y), area in zip(middles[1:].tolist(), boxes[1:, cv2.CC_STAT_AREA], strict=True)
        if area < 8 * die_px**2
    ]


@dataclass(frozen=True)
class Movement:
    """What happened between two frames."""

    moving: Array
    arm: Array
    near_arm: Array
    displaced: Array
    """Where something went from one place to another, which shake and focus don't do."""
    has_stopped: bool
    """All of it happened before the last frame."""
    things: list[Thing]
    """Whatever was not there before the movement, and is clear of any arm."""

    @cached_property
    def rolling(self) -> Array:
        """Movement that is clear of any arm."""
        return cv2.subtract(self.moving, self.near_arm)

    @cached_property
    def travelling(self) -> Array:
        return cv2.subtract(self.displaced, self.near_arm)


class Motion:
    """Follows thumbnails in order. `drift` is how far the camera has wandered in all."""

    def __init__(self, thumbnail: Picture) -> None:
        self.die_px = max(thumbnail.shape) / 20
        self.drift = self._armless_drift = np.zeros(2)
        self.shaken_at = -math.inf
        self._thumbnail = self._at_rest = self._armless = thumbnail
        self._details = [_detail(_levels(thumbnail))] * 2
        self._times = [math.inf] * 2
        self._calm: Array | None = None
        """The levels of the last thumbnail that was searched, if nothing moved in it."""
        self._arms = [np.zeros(thumbnail.shape[:2], np.uint8)] * 2

    def rest(self) -> None:
        """Takes the last thumbnail as the tray that arms reach into."""
        self._at_rest = self._armless = self._thumbnail
        self._armless_drift, self._details = self.drift, [self._details[-1]] * 2
        self._arms = [np.zeros_like(self._arms[0])] * 2

    @property
    def light_change(self) -> float:
        """How much the light has changed since `rest`, as a log ratio."""
        change = cv2.subtract(_levels(self._thumbnail), _levels(self._at_rest), dtype=cv2.CV_16S)
        return abs(float(np.median(change[::4, ::4]))) / 100

    def pass_over(self, t: float) -> None:
        """A frame that only repeats the last. A camera that stalls is not a slow one."""
        self._times = [self._times[-1], t]

    def follow(self, thumbnail: Picture, t: float) -> Movement | None:
        """None when nothing moved."""
        if t - self._times[0] > _LOOK_BACK_S:
            self._details = [self._details[-1]] * 2
        self._thumbnail, self._times = thumbnail, [self._times[-1], t]
        if (moving := self._moving(_levels(thumbnail), t)) is None:
            # Gaps where dice were taken would otherwise add up to something as large as an arm.
            if not cv2.countNonZero(self._arms[-1]):
                self._armless, self._armless_drift = thumbnail, self.drift
            return None
        armless = shifted(self._armless, self.drift - self._armless_drift)
        since = compare(cv2.pyrDown(thumbnail), cv2.pyrDown(armless))
        arm = self._find_arm(armless, since)
        near_arm = cv2.dilate(np.maximum.reduce([arm, *self._arms]), box(self.die_px * 0.7))
        self._arms = [self._arms[-1], arm]
        last, now = self._details
        has_stopped = cv2.countNonZero(_differs(now, last)) < self._fewest
        things = [] if has_stopped else self._loose_things(since, near_arm)
        return Movement(moving, arm, near_arm, _displaced(last, now), has_stopped, things)

    def _loose_things(self, since: Comparison, near_arm: Array) -> list[Thing]:
        solid = cv2.morphologyEx(since.solid.view(np.uint8), cv2.MORPH_CLOSE, _NEIGHBOURS)
        things = things_in(solid, self.die_px / 2, 0.5, thinnest=0.35)
        return [
            thing
            for thing in things
            if is_within(near_arm, thing, self.die_px) and not near_arm[int(thing.y), int(thing.x)]
        ]

    @property
    def _fewest(self) -> float:
        """So many pixels must differ for anything to have moved."""
        return max(3, self.die_px**2 / 60)

    def _moving(self, levels: Array, t: float) -> Array | None:
        if self._calm is not None and _alike(levels, self._calm, self._fewest):
            self._details = [self._details[-1]] * 2
            return None
        self._calm, detail = None, _detail(levels)
        moving = _moved(detail, *self._details)
        if cv2.countNonZero(moving) and (shake := _shake(self._details[-1], detail)).any():
            steadied = [shifted(before, shake) for before in self._details]
            left = _moved(detail, *steadied)
            if cv2.countNonZero(left) < 0.6 * cv2.countNonZero(moving):
                moving, self._details, self.drift = left, steadied, self.drift + shake
                self.shaken_at = t
        self._details = [self._details[-1], detail]
        if cv2.countNonZero(moving) < self._fewest:
            self._calm = levels
            return None
        return moving

    def _find_arm(self, armless: Picture, since: Comparison) -> Array:
        """Worked out at half size. A soft shadow is no arm: it brings no new colour or outline."""
        outlines = _differs(self._details[-1], _detail(_levels(armless)))
        outlined = cv2.dilate(outlines, box(self.die_px * 0.5))[::2, ::2] > 0
        changed = since.changed & (since.recoloured | outlined)
        arm = reaching_in(changed.astype(np.uint8), self.die_px / 2, self._arms[-1][::2, ::2])
        return cv2.resize(arm, self._thumbnail.shape[1::-1], interpolation=cv2.INTER_NEAREST)


def reaching_in(changed: Array, die_px: float, before: Array | None = None) -> Array:
    """The patches of `changed` that touch the picture's edge and are too large to be dice, or
    are what is left of an arm that was there `before`."""
    joined = cv2.morphologyEx(changed, cv2.MORPH_CLOSE, box(die_px * 0.25))
    joined = cv2.morphologyEx(joined, cv2.MORPH_OPEN, _NEIGHBOURS)
    _, labels, boxes, _ = cv2.connectedComponentsWithStats(joined)
    left, top, width, height, area = boxes.T
    gaps = (left, top, joined.shape[1] - left - width, joined.shape[0] - top - height)
    # An arm may not show against a wooden rim, so near the edge is enough.
    arms = area > 3.5 * die_px**2
    if before is not None:
        arms |= np.bincount(labels[before > 0], minlength=len(area)) > area / 8
    arms &= np.min(gaps, axis=0) < die_px
    arms[0] = False
    found: Array = arms.astype(np.uint8)[labels]
    return found
