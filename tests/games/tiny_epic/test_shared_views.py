"""Parts of the view are shared between viewers and between moves. Nobody may see a difference."""

import random
from dataclasses import replace

import pytest

from gamekit.context import Context
from gamekit.viewers import GM, SPECTATOR
from games.tiny_epic.views import rolls
from games.tiny_epic.views.sheet_cache import CachedSheet
from table.views import view_of
from tests.games.tiny_epic.evenings import BRANNOCH, ODILE, Sitting
from tests.games.tiny_epic.random_moves import gather


def unshared_view(snapshot, viewer):
    with pytest.MonkeyPatch.context() as patch:
        for holder in (Context, CachedSheet):
            patch.setattr(holder, "once", lambda self, key, make: make())
        for check in ("owns_call", "owns_roll"):
            patch.setattr(rolls, check, lambda *given: True)
        return view_of(replace(snapshot, game_views={}), viewer)


@pytest.mark.parametrize("seed", range(3))
def test_a_view_is_the_same_as_one_made_from_nothing(table, seed):
    rng, sitting = random.Random(seed), Sitting(table)
    gather(table, rng)
    for _ in range(120):
        sitting.play_at_random(rng, 2)
        for viewer in rng.sample([GM, SPECTATOR, BRANNOCH, ODILE], 4):
            assert sitting.view(viewer) == unshared_view(table.snapshot, viewer)
