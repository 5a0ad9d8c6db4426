"""Stacked and cocked dice in simulated trays are asked about, and flat ones are not."""

import pytest

from device.simulated.tray import DIE_PX
from tests.vision.mishaps import cock, stack, tray_after

pytestmark = pytest.mark.slow

# Each kind of tray: its mishap, its dice, and the least and greatest share to be asked about.
TRAYS = {
    "a stack among 5 dice": (stack, 4, 0.95, 1),
    "a cocked die among 4": (cock, 4, 0.95, 1),
    "a cocked die alone": (cock, 1, 0.95, 1),
    "12 flat dice": (None, 12, 0, 0.02),
}


@pytest.mark.parametrize("name", TRAYS)
def test_the_share_of_trays_that_is_asked_about(reader, name):
    (mishap, count, least, most), seeds = TRAYS[name], range(1000, 1100)
    pictures = (tray_after(mishap, seed, count).picture() for seed in seeds)
    asked = sum(not reader.read(picture, DIE_PX).sure for picture in pictures)
    print(f"{name}: asked about {asked} of {len(seeds)}")
    assert least <= asked / len(seeds) <= most
