"""The table's plane through a wide lens, from the corners of markers alone."""

import math

import numpy as np
import pytest

from overtable.plan import PLAN
from vision.markers.codes import Marker
from vision.markers.plane import Lens, fitted

SIZE, PX_PER_MM = np.array([4608, 2592]), 3.3
# A duel's plates, all at the ends of a 148 cm table, in millimetres from its middle.
PLATES = {
    21: (-620, 300), 31: (640, 290), 33: (520, 290),
    22: (620, -300), 32: (-640, -290), 34: (-520, -290),
}  # fmt: skip


def seen(code, place, barrel, rng, nearness=1.0):
    angles = rng.uniform(0, math.tau) + np.arange(4) * math.pi / 2
    reach = PLAN.size_mm(code) / math.sqrt(2) * nearness
    straight = (place + reach * np.column_stack([np.cos(angles), np.sin(angles)])) * PX_PER_MM
    bent = straight
    for _ in range(20):
        bent = straight / (1 + barrel * ((2 * bent / SIZE[0]) ** 2).sum(axis=1, keepdims=True))
    return Marker(code, (bent + SIZE / 2 + rng.normal(0, 0.3, (4, 2))).astype(np.float32))


@pytest.mark.parametrize("barrel", [0, 0.05, 0.09, 0.15])
@pytest.mark.parametrize("seed", range(5))
def test_a_wide_lens_makes_no_card_look_held_and_hides_none_that_is(barrel, seed):
    rng = np.random.default_rng(seed)
    plates = [seen(code, place, barrel, rng) for code, place in PLATES.items()]
    plane = fitted(plates, PLAN, Lens(*SIZE))
    places = [(0, 60), (300, -100), (-660, 0), (680, -350)]
    cards = [seen(500, place, barrel, rng) for place in places]
    assert [plane.is_held(marker, PLAN) for marker in plates + cards] == [False] * 10
    assert plane.is_held(seen(500, (0, 60), barrel, rng, nearness=1.25), PLAN)
    apart = math.dist(*(plane.on_table(card.middle) for card in cards[:2]))
    assert apart == pytest.approx(math.dist(*places[:2]), rel=0.05)
    assert barrel or not plane.lens.barrel
