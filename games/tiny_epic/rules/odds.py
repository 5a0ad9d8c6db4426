"""The exact chance of each outcome, before a throw."""

from fractions import Fraction
from functools import lru_cache

import icepool

from games.tiny_epic.rules.scoring import Blow, Outcome, outcome, successes


@lru_cache(maxsize=256)
def outcome_odds(dice: int, bonus: int) -> dict[Outcome, Fraction]:
    scored = dice @ icepool.Die([0, 1])
    odds = dict.fromkeys(Outcome, Fraction(0))
    for rolled, ways in scored.items():
        odds[outcome(max(0, rolled + bonus))] += Fraction(ways, scored.denominator())
    return odds


@lru_cache(maxsize=256)
def blow_odds(
    dice: int, defense: int, added: int, thrown: tuple[int, ...] = ()
) -> dict[Blow, Fraction]:
    """`added` is bonus Successes less those that the target ignores. Of the `dice`, some may have
    been `thrown` already."""
    so_far, sixes_so_far = added + successes(thrown), added + thrown.count(6)
    scored = max(0, dice - len(thrown)) @ icepool.Die([0, 1])
    odds = dict.fromkeys(Blow, Fraction(0))
    for rolled, ways in scored.items():
        chance = Fraction(ways, scored.denominator())
        if max(0, rolled + so_far) >= defense:
            odds[Blow.HIT] += chance
            continue
        sixes = rolled @ icepool.Die([0, 0, 1])  # one Success in three is a six
        scratch = Fraction(sixes.quantity(">", -sixes_so_far), sixes.denominator())
        odds[Blow.SCRATCH] += chance * scratch
        odds[Blow.MISS] += chance * (1 - scratch)
    return odds
