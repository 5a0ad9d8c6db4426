"""Opens the buttons and LEDs in the settings. A part that fails is left out and listed in `faults`."""

from collections.abc import Callable, Iterator, Mapping
from contextlib import ExitStack, closing, contextmanager, suppress
from typing import Any

from gpiozero import DigitalInputDevice, OutputDevice

from device.panel.settings import PanelSettings, ShiftRegisterSettings, in_words
from device.panel.shift_register import ShiftRegister, is_wired

_BOUNCE_S = 0.02  # under lgpio the level must hold this long, so more would swallow quick taps


class Wiring:
    """`on_edge` gets a button's name and whether it is now down, on a thread of lgpio's."""

    def __init__(
        self, settings: PanelSettings, pins: Any, on_edge: Callable[[str, bool], None]
    ) -> None:
        self.faults: list[str] = []
        self.places: dict[tuple[str, str], str] = {}
        """Where each ("LED", name) and ("button", name) is wired, in words."""
        self.buttons: dict[str, Any] = {}
        self._plain: dict[str, Any] = {}
        self._register: ShiftRegister | None = None
        self._written: Mapping[str, bool] = {}
        self._opened = ExitStack()
        self._opened.callback(pins.close)
        for led, pin in settings.plain_leds.items():
            with self._noting_faults(f"The {in_words(led)} LED (GPIO {pin})"):
                self._plain[led] = self._opened.enter_context(OutputDevice(pin, pin_factory=pins))
                self.places["LED", led] = _describe_pin(self._plain[led])
        for button, pin in settings.buttons.items():
            with self._noting_faults(f"The {in_words(button)} button (GPIO {pin})"):
                self._add_button(button, pin, pins, on_edge)
        chain = settings.shift_register
        if settings.may_sense_shift_register and is_wired(ShiftRegisterSettings(), pins):
            chain = ShiftRegisterSettings()
        if chain:
            numbers = ", ".join(map(str, chain.pins.values()))
            with self._noting_faults(f"The shift register (GPIO {numbers})"):
                self._register = self._opened.enter_context(closing(ShiftRegister(chain, pins)))
                for at, output in enumerate(chain.outputs):
                    if output:
                        self.places["LED", output] = f"chip {at // 8 + 1}, leg {at % 8}"
        self.leds = [name for kind, name in self.places if kind == "LED"]

    @contextmanager
    def _noting_faults(self, part: str) -> Iterator[None]:
        try:
            yield
        except Exception as error:  # lgpio's errors share no base with gpiozero's
            fault = f"{part} is off: {error}."
            if "busy" in str(error):
                fault += " Another program has it, or SPI, I2C, 1-Wire or the serial port is on."
            self.faults.append(fault)

    def _add_button(
        self, name: str, pin: int, pins: Any, on_edge: Callable[[str, bool], None]
    ) -> None:
        # Not a gpiozero Button: each of those has a thread that wakes ten times a second.
        button = DigitalInputDevice(pin, pull_up=True, bounce_time=_BOUNCE_S, pin_factory=pins)
        self.buttons[name] = self._opened.enter_context(button)
        self.places["button", name] = _describe_pin(button)
        button.when_activated = lambda: on_edge(name, True)
        button.when_deactivated = lambda: on_edge(name, False)

    def write(self, levels: Mapping[str, bool]) -> None:
        for name, led in self._plain.items():
            if levels.get(name, False) != self._written.get(name):
                led.value = levels.get(name, False)
        if self._register:
            self._register.write(levels)
        self._written = levels

    def close(self) -> None:
        with self._opened, suppress(Exception):  # release the pins even if one has failed
            self.write({})


def _describe_pin(part: Any) -> str:
    return f"header pin {part.pin.info.number}, GPIO {part.pin.info.name.removeprefix('GPIO')}"
