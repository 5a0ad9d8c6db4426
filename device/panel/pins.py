"""gpiozero's pin factories: the Pi's header through lgpio, and mock pins for everywhere else."""

import os
import tempfile
from collections import deque
from contextlib import chdir
from pathlib import Path
from typing import Any

from gpiozero.pins.mock import MockFactory, MockPin

_HEADER_CHIPS = ("pinctrl-rp1", "pinctrl-bcm2711", "pinctrl-bcm2835")


class NoPins(Exception):
    """The message names the cause and what to do about it."""


def board(model: Path = Path("/proc/device-tree/model")) -> str:
    return model.read_text().rstrip("\0") if model.exists() else ""


def on_a_pi() -> bool:
    return "Raspberry Pi" in board()


def header_pins(chip: int | None, devices: Path = Path("/dev")) -> Any:
    """lgpio's pins. gpiozero's own choice would fall back silently, and can pick the wrong chip."""
    lgpio = _import_lgpio()
    from gpiozero.pins.lgpio import LGPIOFactory

    if chip is None:
        chip = _header_chip(lgpio, devices)
    try:
        return LGPIOFactory(chip=chip)
    except lgpio.error as error:
        raise NoPins(_explain_open_failure(devices / f"gpiochip{chip}", error)) from error


def _import_lgpio() -> Any:
    # The import makes a pipe in the working directory, and fails if it can't. The pipe stays
    # open, so its folder can be deleted.
    with tempfile.TemporaryDirectory() as scratch, chdir(scratch):
        try:
            import lgpio
        except ImportError as error:
            raise NoPins("lgpio is missing: run sudo apt install python3-lgpio") from error
    return lgpio


def _header_chip(lgpio: Any, devices: Path) -> int:
    """Its number differs from kernel to kernel on a Pi 5, but its label does not."""
    reason = "none of /dev/gpiochip* is the Pi's header: set panel.gpiochip in settings.toml"
    for path in sorted(devices.glob("gpiochip*")):
        number = int(path.name.removeprefix("gpiochip"))
        try:
            handle = lgpio.gpiochip_open(number)
        except lgpio.error as error:
            reason = _explain_open_failure(path, error)
            continue
        try:
            if lgpio.gpio_get_chip_info(handle)[-1] in _HEADER_CHIPS:
                return number
        finally:
            lgpio.gpiochip_close(handle)
    raise NoPins(reason)


def _explain_open_failure(path: Path, error: Exception) -> str:
    if not path.exists():
        return f"there is no {path}: take panel.gpiochip out of settings.toml"
    if not os.access(path, os.R_OK | os.W_OK):
        return f"this user may not open {path}: add them to the gpio group, then restart the Pi"
    return f"{path} can't be opened: {error}"


class _MockPinWithoutHistory(MockPin):  # type: ignore[misc]
    """gpiozero's mock pin records every change, so a blinking LED would use ever more memory."""

    def clear_states(self) -> None:
        super().clear_states()
        self.states: deque[object] = deque(maxlen=1)


def mock_pins() -> Any:
    return MockFactory(pin_class=_MockPinWithoutHistory)
