import itertools
from collections import Counter
from fractions import Fraction

import icepool
import pytest

from games.tiny_epic.rules.odds import blow_odds, outcome_odds
from games.tiny_epic.rules.scoring import blow, outcome, successes

pytestmark = pytest.mark.rulebook


def test_outcomes():
    assert [outcome(n) for n in range(7)] == [
        "failed",
        "mortal",
        "mortal",
        "noteworthy",
        "noteworthy",
        "legendary",
        "legendary",
    ]


@pytest.mark.parametrize(
    ("faces", "defense", "bonus", "ignored", "expected"),
    [
        ([4, 5, 1], 2, 0, 0, "hit"),
        ([4, 5, 1], 3, 0, 0, "miss"),
        ([6, 6, 1], 3, 0, 0, "scratch"),
        ([1, 1], 3, 1, 0, "scratch"),
        ([6, 5, 4], 3, 0, 1, "miss"),
        ([6, 6, 4], 3, 0, 1, "scratch"),
        ([4, 4], 3, 1, 1, "miss"),
        ([], 2, 2, 0, "hit"),
    ],
)
def test_hit_scratch_or_miss(faces, defense, bonus, ignored, expected):
    assert blow(faces, defense, bonus, ignored) == expected


@pytest.mark.parametrize("dice", range(6))
def test_every_small_pool_agrees_with_icepool(dice):
    throws = Counter(tuple(sorted(faces)) for faces in itertools.product(range(1, 7), repeat=dice))

    def counted(judge):
        tally = Counter()
        for faces, ways in throws.items():
            tally[judge(faces)] += Fraction(ways, 6**dice)
        return tally

    for added in range(-2, 3):
        assert counted(lambda faces, added=added: outcome(successes(faces, added))) == +Counter(
            outcome_odds(dice, added)
        )
        for defense in range(1, 7):
            found = counted(lambda faces, d=defense, a=added: blow(faces, d, max(a, 0), max(-a, 0)))
            assert found == +Counter(blow_odds(dice, defense, added))
    if dice:
        assert blow_odds(dice, dice + 1, 0)["scratch"] == icepool.d6.highest(dice).probability(6)


@pytest.mark.parametrize("thrown", [(1,), (4, 5), (6, 2), (6, 6, 4)])
def test_an_attacks_odds_take_in_the_dice_thrown_so_far(thrown):
    rests = list(itertools.product(range(1, 7), repeat=2))
    for added, defense in itertools.product(range(-2, 3), range(1, 7)):
        blows = (blow(thrown + rest, defense, max(added, 0), max(-added, 0)) for rest in rests)
        found = {name: Fraction(ways, len(rests)) for name, ways in Counter(blows).items()}
        assert found == +Counter(blow_odds(len(thrown) + 2, defense, added, thrown))
