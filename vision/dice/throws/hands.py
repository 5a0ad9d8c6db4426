"""Finds what covers the tray in a steady picture, by comparing it with the bare tray."""

from collections.abc import Iterable
from dataclasses import dataclass

import cv2
import numpy as np

from vision.arrays import Array, Picture
from vision.dice.throws.motion import reaching_in, shifted
from vision.dice.throws.relight import compare
from vision.frames import shrunk
from vision.sightings import Die

_MAP_PX = 160
_STAYS_S = 10.0
"""Whatever covers the tray for this long has become part of it."""


def share_near(mask: Array, scale: float, die: Die, reach: float) -> float:
    """The mean of a scaled-down mask within `reach` sides of a die."""
    x, y, half = round(die.x * scale), round(die.y * scale), max(1, round(die.size * scale * reach))
    patch = mask[max(0, y - half) : max(0, y + half + 1), max(0, x - half) : max(0, x + half + 1)]
    return float(patch.mean()) if patch.size else 0.0


@dataclass(frozen=True)
class Cover:
    anything: Array
    """A hand, a sleeve, or just a shadow."""
    skin: Array
    scale: float

    def hides(self, die: Die) -> bool:
        return share_near(self.anything, self.scale, die, 1.2) > 0.08

    def holds(self, die: Die) -> bool:
        return share_near(self.skin, self.scale, die, 1.2) > 0.3

    @property
    def has_hand(self) -> bool:
        return bool(self.skin.any())


def _skin_coloured(picture: Picture) -> Array:
    logs = np.log(picture.astype(np.float32) + 20)
    tint = logs - logs.mean(axis=2, keepdims=True)
    unlike_ground = np.abs(tint - np.median(tint[::4, ::4], axis=(0, 1))).max(axis=2) > 0.07
    blue, green, red = np.moveaxis(logs, 2, 0)
    coloured: Array = unlike_ground & (red > green + 0.05) & (red > blue + 0.08)
    return coloured


class BareTray:
    def __init__(self, picture: Picture) -> None:
        self._bare = self._map(picture)
        self._covered_since = np.full(self._bare.shape[:2], np.inf)

    @staticmethod
    def _map(picture: Picture) -> Picture:
        return cv2.blur(shrunk(picture, _MAP_PX), (3, 3))

    def cover(
        self, picture: Picture, t: float, dice: Iterable[Die], die_px: float, drift: Array
    ) -> Cover:
        """What covers the tray now, apart from `dice`. Learns the rest as bare."""
        now = self._map(picture)
        scale = now.shape[1] / picture.shape[1]
        free = np.ones(now.shape[:2], np.uint8)
        for die in dice:
            cv2.circle(
                free,
                (round(die.x * scale), round(die.y * scale)),
                round(die.size * scale * 0.8),
                (0,),
                -1,
            )
        since = compare(now, shifted(self._bare, drift * scale))
        anything = reaching_in(since.changed & free, die_px * scale)

        skin: Array = anything & since.recoloured & _skin_coloured(now)
        # A bumped camera leaves slivers of wooden rim, as red as skin but thinner than a finger.
        finger = np.ones((int(die_px * scale * 0.7) | 1,) * 2, np.uint8)
        skin = cv2.morphologyEx(skin, cv2.MORPH_OPEN, finger)

        self._covered_since = np.where(anything, np.minimum(self._covered_since, t), np.inf)
        learn = (free > 0) & ((anything == 0) | (t - self._covered_since > _STAYS_S))
        self._bare = np.where(learn[..., None], now, since.relit)
        return Cover(anything, reaching_in(skin, die_px * scale), scale)
