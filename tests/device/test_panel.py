import sys
from types import SimpleNamespace

import pytest

from device.panel import Panel, header_pins
from device.settings import PanelSettings


def test_taps_holds_and_leds_on_the_default_pins(clock):
    presses = []
    panel = Panel(PanelSettings(), lambda *press: presses.append(press), clock=clock)
    panel.tap("seat2")
    panel.pins.pin(20).drive_low()
    clock.now += 2
    panel.pins.pin(20).drive_high()
    assert presses == [("seat2", False), ("next", True)]
    panel.light("seat1")
    panel.light("gm")
    assert (panel.pins.pin(17).state, panel.pins.pin(12).state) == (False, True)
    panel.close()


def test_a_failing_handler_does_not_silence_the_panel(caplog):
    panel = Panel(PanelSettings(buttons={"next": 4}, leds={}), lambda *_: 1 / 0)
    panel.tap("next")
    panel.tap("next")
    assert caplog.text.count("the next button's handler failed") == 2
    panel.close()


def test_a_pin_used_twice_names_both_parts():
    with pytest.raises(
        ValueError, match="pin 17 is given to both the back button and the seat1 LED"
    ):
        PanelSettings(buttons={"back": 17})


def test_the_header_is_found_by_its_label_whatever_its_number(tmp_path, monkeypatch):
    labels = {10: "gpio-brcmstb", 14: "pinctrl-rp1"}
    lgpio = SimpleNamespace(
        gpiochip_open=int,
        gpiochip_close=int,
        gpio_get_chip_info=lambda n: [0, 54, f"gpiochip{n}", labels[n]],
    )
    monkeypatch.setitem(sys.modules, "lgpio", lgpio)
    monkeypatch.setitem(
        sys.modules, "gpiozero.pins.lgpio", SimpleNamespace(LGPIOFactory=lambda chip: chip)
    )
    (tmp_path / "gpiochip10").touch()
    with pytest.raises(OSError, match="header"):
        header_pins(None, tmp_path)
    (tmp_path / "gpiochip14").touch()
    assert (header_pins(None, tmp_path), header_pins(3, tmp_path)) == (14, 3)
