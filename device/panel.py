"""Buttons and LEDs through gpiozero: raw presses in, levels out."""

import logging
import time
from collections.abc import Callable
from pathlib import Path
from typing import Any

from gpiozero import LED, Button
from gpiozero.pins.mock import MockFactory

from device.settings import PanelSettings

HOLD_S = 1.5
_BOUNCE_S = 0.02  # under lgpio the level must hold this long, so more would swallow quick taps
_HEADER_CHIPS = ("pinctrl-rp1", "pinctrl-bcm2711", "pinctrl-bcm2835")
_log = logging.getLogger(__name__)


def on_a_pi() -> bool:
    model = Path("/proc/device-tree/model")
    return model.exists() and b"Raspberry Pi" in model.read_bytes()


def header_pins(chip: int | None, devices: Path = Path("/dev")) -> Any:
    """lgpio's pins. gpiozero's own choice would fall back silently, and can pick the wrong chip."""
    import lgpio
    from gpiozero.pins.lgpio import LGPIOFactory

    def label(number: int) -> str:
        handle = lgpio.gpiochip_open(number)
        try:
            return str(lgpio.gpio_get_chip_info(handle)[-1])
        finally:
            lgpio.gpiochip_close(handle)

    if chip is None:
        numbers = sorted(
            int(path.name.removeprefix("gpiochip")) for path in devices.glob("gpiochip*")
        )
        if (
            chip := next((number for number in numbers if label(number) in _HEADER_CHIPS), None)
        ) is None:
            raise OSError("none of /dev/gpiochip* is the Pi's header; set panel.gpiochip")
    return LGPIOFactory(chip=chip)


class Panel:
    """`on_press` gets a button's name and whether it was held, on release. No `pins` means mock ones."""

    def __init__(
        self,
        settings: PanelSettings,
        on_press: Callable[[str, bool], None],
        pins: Any = None,
        clock: Callable[[], float] = time.monotonic,
    ) -> None:
        self.pins = pins or MockFactory()
        self._on_press, self._clock = on_press, clock
        self._down_at: dict[str, float] = {}
        self._leds: dict[str, Any] = {}
        self._buttons: dict[str, Any] = {}
        try:
            for led, pin in settings.leds.items():
                self._leds[led] = LED(pin, pin_factory=self.pins)
            for button, pin in settings.buttons.items():
                self._buttons[button] = self._button(button, pin)
        except Exception:
            self.close()
            raise

    def _button(self, name: str, pin: int) -> Any:
        def pressed() -> None:
            self._down_at[name] = self._clock()

        def released() -> None:
            if (since := self._down_at.pop(name, None)) is None:
                return
            try:
                self._on_press(name, self._clock() - since >= HOLD_S)
            except (
                Exception
            ):  # every button shares this thread; one exception would silence them all
                _log.exception("the %s button's handler failed", name)

        button = Button(pin, bounce_time=_BOUNCE_S, pin_factory=self.pins)
        button.when_pressed, button.when_released = pressed, released
        return button

    def light(self, name: str | None) -> None:
        """Lights one LED, and no other."""
        for other, led in self._leds.items():
            led.value = other == name

    def levels(self) -> dict[str, bool]:
        """Read back from the pins."""
        return {name: bool(led.pin.state) for name, led in self._leds.items()}

    def tap(self, name: str) -> None:
        """Presses and releases a mock button."""
        if button := self._buttons.get(name):
            button.pin.drive_low()
            button.pin.drive_high()

    def close(self) -> None:
        for part in (*self._buttons.values(), *self._leds.values()):
            part.close()
        self.pins.close()
