"""A chain of 74HC595s, bit-banged so that it works on any Pi with SPI left off."""

from collections.abc import Mapping
from contextlib import ExitStack
from typing import Any

from gpiozero import InputDevice, OutputDevice

from device.panel.settings import ShiftRegisterSettings


def is_wired(settings: ShiftRegisterSettings, pins: Any) -> bool:
    """The 10 kΩ pull-up on /OE outweighs the Pi's own pull-down, which is about 50 kΩ."""
    try:
        with InputDevice(settings.enable, pull_up=False, pin_factory=pins) as enable:
            return bool(enable.is_active)
    except Exception:  # something else has the pin; lgpio's errors share no base with gpiozero's
        return False


class ShiftRegister:
    def __init__(self, settings: ShiftRegisterSettings, pins: Any) -> None:
        self._outputs = settings.outputs
        self._latched: list[bool] = []
        with ExitStack() as opened:
            self._data, self._clock, self._latch = (
                opened.enter_context(OutputDevice(pin, pin_factory=pins))
                for pin in (settings.data, settings.clock, settings.latch)
            )
            self.write({})  # the outputs are random at power-on, so clear them before enabling
            if settings.enable:
                opened.enter_context(OutputDevice(settings.enable, pin_factory=pins))
            self.close = opened.pop_all().close

    def write(self, levels: Mapping[str, bool]) -> None:
        bits = [bool(led and levels.get(led)) for led in self._outputs]
        if bits == self._latched:
            return
        level = None
        for bit in reversed(bits):  # the first bit shifted in ends up on the last output
            if bit != level:
                self._data.value = level = bit
            self._clock.on()
            self._clock.off()
        self._latch.on()
        self._latch.off()
        self._latched = bits
