"""Exposure is locked, so that a sleeve in view doesn't dim the dice, and is settled again when
the room's light has changed for good."""

import math
from collections.abc import Generator
from typing import Any

import numpy as np

from device.camera.pi.sensor import FPS, Sensor
from vision.arrays import Picture

Metadata = dict[str, Any]
_Steps = Generator[None, tuple[Metadata, Picture], None]

_STEADY_FRAMES = 5
_LIGHT_CHANGE = 1.25
"""In picture levels. It takes about 1.6 times the light."""


class Exposure:
    def __init__(self, sensor: Sensor, flicker_us: int) -> None:
        self._sensor, self._flicker_us = sensor, flicker_us
        self.has_locked = False
        self._steps = self._keep()
        next(self._steps)

    def see(self, metadata: Metadata, glance: Picture) -> None:
        self._steps.send((metadata, glance))

    def _keep(self) -> _Steps:
        while True:
            yield from self._settle_and_lock()
            self.has_locked = True
            yield from _until_the_light_changes()
            self._sensor.set({"ExposureTime": 0, "AnalogueGain": 0.0, "AwbEnable": True})

    def _settle_and_lock(self) -> _Steps:
        amounts = []
        for count in range(4 * FPS):
            metadata, _ = yield
            amounts.append(_amount(metadata))
            latest = amounts[-_STEADY_FRAMES:]
            # Controls land several frames late, so the first second may only seem steady.
            if count >= FPS and max(latest) <= 1.03 * min(latest):
                break
        locked = self._locked(metadata)
        self._sensor.set(locked)
        for _count in range(FPS):
            metadata, _ = yield
            if math.isclose(metadata.get("ExposureTime", 0), locked["ExposureTime"], rel_tol=0.02):
                break

    def _locked(self, metadata: Metadata) -> dict[str, Any]:
        exposure = metadata.get("ExposureTime", 0)
        if flickers := int(exposure / self._flicker_us + 0.02):  # the sensor rounds down to a row
            exposure = flickers * self._flicker_us  # whole flickers leave no bands
        locked = {"ExposureTime": exposure, "AnalogueGain": _amount(metadata) / (exposure or 1)}
        if "ColourGains" in metadata:
            locked |= {"AwbEnable": False, "ColourGains": metadata["ColourGains"]}
        return locked


def _amount(metadata: Metadata) -> float:
    gain = metadata.get("AnalogueGain", 1) * metadata.get("DigitalGain", 1)
    return float(metadata.get("ExposureTime", 0) * gain)


def _until_the_light_changes() -> _Steps:
    _, glance = yield
    level, changed_for = _level(glance), 0
    while changed_for < 2 * FPS:
        _, glance = yield
        is_same = 1 / _LIGHT_CHANGE < _level(glance) / level < _LIGHT_CHANGE
        changed_for = 0 if is_same else changed_for + 1


def _level(glance: Picture) -> float:
    """The median, which an arm does not move; lifted, so that noise in the dark is no change."""
    return float(np.median(glance[::8, ::8, 1])) + 8
