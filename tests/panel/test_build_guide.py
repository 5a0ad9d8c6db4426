import re
import tomllib

from device.panel.settings import PanelSettings, ShiftRegisterSettings
from docs import wiring
from tests.panel.bench_top import BUTTONS, TURN_LEDS

GUIDE = wiring.PATH.with_name("build.md").read_text("utf-8")


def test_the_committed_diagram_is_the_default_pin_maps():
    assert wiring.PATH.read_text("utf-8") == wiring.diagram(), "run python -m docs.wiring"


def test_the_diagram_shows_the_wiring_that_the_other_tests_play_on():
    chain = ShiftRegisterSettings()
    labels = wiring.header_labels(PanelSettings(), chain)
    for seat in range(1, 7):
        assert labels[f"GPIO{BUTTONS[f'seat{seat}']}"][0].startswith(f"Seat {seat} button")
        assert labels[f"GPIO{TURN_LEDS[seat]}"][0].startswith(f"Seat {seat} LED")
    legs = wiring.chip_labels(chain, 2)
    assert [legs[leg][0] for leg in (1, 6, 9, 14)] == [
        "Seat 3 Heroic 1",
        "Seat 4 Heroic 3",
        "Chip 3, leg 14",
        "Chip 1, leg 9",
    ]


def test_the_guides_settings_are_sound():
    examples = [
        tomllib.loads(text)["panel"] for text in re.findall(r"```toml(.*?)```", GUIDE, re.S)
    ]
    plain, two_chips = map(PanelSettings.model_validate, examples)
    assert (len(plain.plain_leds), two_chips.shift_register.chips) == (9, 2)
    assert all(f"| `{key}` |" in GUIDE for key in PanelSettings.model_fields)
