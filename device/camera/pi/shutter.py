"""Locks a Pi camera's exposure and colours."""

import math
from typing import Any

from device.camera.exposure import Steps
from device.camera.pi.sensor import FPS, Sensor

Metadata = dict[str, Any]

_STEADY_FRAMES = 5


class PiShutter:
    def __init__(self, sensor: Sensor, flicker_us: int) -> None:
        self._sensor, self._flicker_us = sensor, flicker_us
        self.metadata: Metadata = {}
        """Of the latest frame."""
        self._chosen: Metadata = {}

    def settle_and_lock(self) -> Steps:
        if self._chosen:
            self._sensor.set({"ExposureTime": 0, "AnalogueGain": 0.0, "AwbEnable": True})
        amounts = []
        for count in range(4 * FPS):
            yield
            amounts.append(_amount(self.metadata))
            latest = amounts[-_STEADY_FRAMES:]
            # Controls land several frames late, so the first second may only seem steady.
            if count >= FPS and max(latest) <= 1.03 * min(latest):
                break
        self._chosen = self.metadata
        locked = self._controls(1)
        if "ColourGains" in self._chosen:
            locked |= {"AwbEnable": False, "ColourGains": self._chosen["ColourGains"]}
        self._sensor.set(locked)
        for _count in range(FPS):
            yield
            if math.isclose(
                self.metadata.get("ExposureTime", 0), locked["ExposureTime"], rel_tol=0.02
            ):
                break

    def dim(self, share: float) -> None:
        self._sensor.set(self._controls(share))

    def _controls(self, share: float) -> dict[str, Any]:
        """Gain goes first, as it only adds noise. It can't go below the sensor's least."""
        amount = _amount(self._chosen) * share
        limits = self._sensor.camera.camera_controls.get("AnalogueGain") or (1,)
        exposure = min(self._chosen.get("ExposureTime", 0), int(amount / (limits[0] or 1)))
        if flickers := int(exposure / self._flicker_us + 0.02):  # the sensor rounds down to a row
            exposure = flickers * self._flicker_us  # whole flickers leave no bands
        return {"ExposureTime": exposure, "AnalogueGain": amount / (exposure or 1)}


def _amount(metadata: Metadata) -> float:
    gain = metadata.get("AnalogueGain", 1) * metadata.get("DigitalGain", 1)
    return float(metadata.get("ExposureTime", 0) * gain)
