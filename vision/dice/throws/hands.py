"""Finds what covers the tray in a steady picture, by comparing it with the bare tray."""

from collections.abc import Iterable
from dataclasses import dataclass

import cv2
import numpy as np

from vision.arrays import Array, Picture
from vision.dice.throws.masks import discs, share_near
from vision.dice.throws.motion import reaching_in, shifted
from vision.dice.throws.relight import compare
from vision.frames import shrunk
from vision.sightings import Die

_MAP_PX = 160
_STAYS_S = 10.0
"""Whatever covers the tray for this long has become part of it."""
_LOGS = np.log(np.arange(256, dtype=np.float32) + 20)
_BRIGHTNESS = np.array([[1.0, 1, 1, 15]])


@dataclass(frozen=True)
class Cover:
    anything: Array
    """A hand, a sleeve, or just a shadow."""
    skin: Array
    scale: float
    objects: Array
    """What is neither ground, shadow, skin nor die: a phone, a card, a sleeve."""
    islands: Array
    """What has changed and does not reach in from outside, as a person's shadow would."""

    def hides(self, die: Die) -> bool:
        return share_near(self.anything, self.scale, die, 1.2) > 0.08

    def holds(self, die: Die) -> bool:
        return share_near(self.skin, self.scale, die, 1.2) > 0.3

    def touches(self, die: Die) -> bool:
        return share_near(self.skin, self.scale, die, 1.4) > 0.04

    @property
    def has_hand(self) -> bool:
        return bool(self.skin.any())


def skin_coloured(picture: Picture) -> Array:
    blue, green, red = logs = np.array([cv2.LUT(plane, _LOGS) for plane in cv2.split(picture)])
    tint = logs - logs.mean(axis=0)
    ground = np.median(tint[:, ::4, ::4], axis=(1, 2), keepdims=True)
    unlike_ground = np.abs(tint - ground).max(axis=0) > 0.07
    coloured: Array = unlike_ground & (red > green + 0.05) & (red > blue + 0.08)
    return coloured


def _beyond_shade(now: Picture, bare: Picture) -> Array:
    """Darker or lighter than a passing shadow would leave the ground."""
    ratio = np.divide(*(cv2.transform(one.astype(np.float32), _BRIGHTNESS) for one in (now, bare)))
    beyond: Array = (ratio < 0.5) | (ratio > 2)
    return beyond


class BareTray:
    def __init__(self, picture: Picture) -> None:
        self._bare = self._map(picture)
        self._covered_since = np.full(self._bare.shape[:2], np.inf)

    @staticmethod
    def _map(picture: Picture) -> Picture:
        return cv2.blur(shrunk(picture, _MAP_PX), (3, 3))

    def cover(
        self,
        picture: Picture,
        t: float,
        dice: Iterable[Die],
        die_px: float,
        drift: Array,
        learns: bool = True,
    ) -> Cover:
        """What covers the tray now, apart from `dice`. If it `learns`, the rest becomes bare."""
        now = self._map(picture)
        scale = now.shape[1] / picture.shape[1]
        free = 1 - discs(now.shape, scale, dice, 0.8)
        since = compare(now, shifted(self._bare, drift * scale))
        anything = reaching_in(since.changed & free, die_px * scale)

        skin: Array = anything & since.recoloured & skin_coloured(now)
        # A bumped camera leaves slivers of wooden rim, as red as skin but thinner than a finger.
        finger = np.ones((int(die_px * scale * 0.7) | 1,) * 2, np.uint8)
        skin = cv2.morphologyEx(skin, cv2.MORPH_OPEN, finger)

        self._covered_since = np.where(anything, np.minimum(self._covered_since, t), np.inf)
        learn = learns & (free > 0) & ((anything == 0) | (t - self._covered_since > _STAYS_S))
        self._bare = np.where(learn[..., None], now, since.relit)
        objects = (since.changed & (since.recoloured | _beyond_shade(now, since.relit))) & free
        islands = since.changed & free & (1 - anything)
        hand = reaching_in(skin, die_px * scale)
        return Cover(anything, hand, scale, objects & (1 - skin), islands)
