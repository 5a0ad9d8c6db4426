"""The exact odds of one roll: worked out over every way that the dice can fall, never sampled."""

from collections import defaultdict
from collections.abc import Hashable
from dataclasses import dataclass

from gamekit.errors import Refused
from games.dice_table.rules.rule import FACES, Condition, ScoringRule
from games.dice_table.rules.scoring import StepTerms, judge, plain_score, terms_of

MAX_WORK = 400_000
"""Partial results looked at. It keeps a Pi's answer within a few seconds."""
_MAX_TERMS = 700
_NEGLIGIBLE = 1e-9

Series = list[float]
"""The chance of each score from 0 up. Whatever is missing from 1 lies beyond its end."""


@dataclass(frozen=True)
class Odds:
    scores: dict[int, float]
    outcomes: dict[str | None, float]
    beyond: float = 0
    """The chance of a score above all those listed, which exploding dice always have."""


def odds_of(rule: ScoringRule, dice: int, modifier: int = 0) -> Odds:
    """With the throws that the rule calls for, and without those that a player may choose."""
    if rule.steps or rule.explode:
        return _of_a_chain(rule, dice, modifier)
    scores: dict[int, float] = defaultdict(float)
    outcomes: dict[str | None, float] = defaultdict(float)
    for faces, chance in _kinds_of_throw(rule, dice):
        verdict = judge(rule, faces, modifier)
        scores[verdict.score] += chance
        outcomes[verdict.outcome] += chance
    return Odds(dict(sorted(scores.items())), dict(outcomes))


def _face_chances(reroll: tuple[int, ...]) -> list[float]:
    return [(face not in reroll) / 6 + len(reroll) / 36 for face in FACES]


def _too_much() -> Refused:
    return Refused("That is too many dice to work out exactly with this rule. Try fewer.")


def _kinds_of_throw(rule: ScoringRule, dice: int) -> list[tuple[tuple[int, ...], float]]:
    """One example of each kind of throw that the rule can tell apart, with the kind's chance."""
    asked: list[Condition] = [one for one in rule.outcomes if (one.max_dice or dice) >= dice]
    every_face_matters = (
        rule.boxes
        or rule.keep_highest
        or rule.keep_lowest
        or any(one.alike or one.run for one in asked)
    )
    counted = {one.faces for one in asked if one.faces}

    def kind_of(faces: tuple[int, ...]) -> Hashable:
        if every_face_matters:
            return tuple(sorted(faces))
        return plain_score(rule, faces), *(sum(map(faces.count, some)) for some in counted)

    chances = list(zip(FACES, _face_chances(rule.reroll), strict=True))
    kinds: list[tuple[tuple[int, ...], float]] = [((), 1.0)]
    work = 0
    for _ in range(dice):
        if (work := work + len(kinds) * len(FACES)) > MAX_WORK:
            raise _too_much()
        grown: dict[Hashable, tuple[tuple[int, ...], float]] = {}
        for faces, so_far in kinds:
            for face, chance in chances:
                example, known = grown.get(kind := kind_of(more := (*faces, face)), (more, 0.0))
                grown[kind] = example, known + so_far * chance
        kinds = list(grown.values())
    return kinds


def _of_a_chain(rule: ScoringRule, dice: int, modifier: int) -> Odds:
    steps = [terms_of(rule, step) for step in range(len(rule.steps) or 1)]
    adds_up = rule.combine == "sum" and not (rule.keep_highest or rule.keep_lowest)
    if not adds_up or min(rule.worth) < 0 or any(one.looks_at_dice for one in rule.outcomes):
        raise Refused(
            "Odds for a chain or for exploding dice need a plain sum, with no face worth less "
            "than 0, and outcomes that depend on the score alone."
        )
    bounds = [n for one in rule.outcomes for n in (one.min_score, one.max_score) if n is not None]
    terms = max(dice + 2, *(bound - modifier + 2 for bound in bounds), 0)
    while True:
        if terms > _MAX_TERMS:
            raise _too_much()
        series = [0.0, 1.0] + [0.0] * (terms - 2)
        for step in reversed(steps):
            series = _through(step, series)
        series = _power(series, dice)
        if (beyond := 1 - sum(series)) < _NEGLIGIBLE or terms == _MAX_TERMS:
            break
        terms = min(2 * terms, _MAX_TERMS)
    if beyond > 0.01:
        raise _too_much()
    outcomes: dict[str | None, float] = defaultdict(float)
    for score, chance in enumerate([*series, max(beyond, 0)], start=modifier):
        met = next((one.name for one in rule.outcomes if one.holds((), score, False)), None)
        outcomes[met] += chance
    scores = {score: chance for score, chance in enumerate(series, start=modifier) if chance}
    return Odds(scores, dict(outcomes), beyond if any(step.explode for step in steps) else 0)


def _through(step: StepTerms, each_point: Series) -> Series:
    """What one die of this step comes to, if each point that it scores comes to `each_point`."""
    by_face = [_power(each_point, worth) for worth in step.worth]

    def mix(chances: list[float], exploding: bool) -> Series:
        chosen = [n for n, face in enumerate(FACES) if (face in step.explode) == exploding]
        return [sum(chances[n] * by_face[n][at] for n in chosen) for at in range(len(each_point))]

    # An extra die is `stops`, or `goes_on` and one more extra die. This solves that, term by term.
    stops, goes_on = (mix(_face_chances(()), exploding) for exploding in (False, True))
    extra: Series = []
    for at, stop in enumerate(stops):
        earlier = sum(goes_on[at - n] * extra[n] for n in range(at))
        extra.append((stop + earlier) / (1 - goes_on[0]))
    first = _face_chances(step.reroll)
    return [a + b for a, b in zip(mix(first, False), _times(mix(first, True), extra), strict=True)]


def _times(one: Series, other: Series) -> Series:
    product = [0.0] * len(one)
    for at, chance in enumerate(one):
        if chance:
            product[at:] = [p + chance * q for p, q in zip(product[at:], other, strict=False)]
    return product


def _power(series: Series, times: int) -> Series:
    if not times:
        return [1.0] + [0.0] * (len(series) - 1)
    half = _power(series, times // 2)
    return _times(series, _times(half, half)) if times % 2 else _times(half, half)
