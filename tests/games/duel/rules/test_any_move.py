"""Any move at any time, allowed by agreement or not, is refused or leaves a sound duel."""

import random
from contextlib import suppress

import pytest

from gamekit.errors import Malformed, Refused
from games.duel.rules.effects import GRAMMAR
from games.duel.rules.terms import KEYWORDS
from tests.games.duel.rules.duelling import Duelling

pytestmark = pytest.mark.duel


def any_effect(rng):
    verb = rng.choice(list(GRAMMAR))
    values = {
        "amount": rng.randint(1, 3),
        "keyword": rng.choice(KEYWORDS),
        "lasts": rng.choice(["turn", "in_play"]),
        "token": rng.choice(["Human", "Demon"]),
        "offense": rng.choice([-3, 2]),
        "defense": rng.choice([-3, 2]),
    }
    takes = {name: values[name] for name in GRAMMAR[verb].takes}
    return {"do": verb, "to": rng.choice(GRAMMAR[verb].reaches), **takes}


def invent_cards(duel, rng):
    triggers = [
        "tribute",
        "loyalty",
        "ally",
        "attacks",
        "blocks",
        "broken",
        "turn_start",
        "turn_end",
    ]
    for number in range(20):
        text = rng.choice(["", "", "Do it by hand."])
        ability = {"effects": [any_effect(rng), any_effect(rng)], "text": text}
        with suppress(ValueError):
            if number % 3 == 0:
                duel.invent("Odd", kind="event", abilities=[ability])
            else:
                when = (
                    {"when": rng.sample(triggers, 2)}
                    if number % 3 == 1
                    else {"when": ["power"], "health": 1}
                )
                duel.invent(
                    "Odd", offense=2, defense=2, cost=number % 2, abilities=[ability | when]
                )


def any_move(duel, rng):
    game, cards = duel.game, [card.marker for card in duel.deck.cards]
    question, ids = game.question, [champion.id for champion in game.champions]
    keys = ["p1", "p2", *ids, *(f"d{card}" for seat in game.seats for card in seat.discard)]
    seat = rng.choice([1, 2, *game.acting * 4])
    own = [champion.id for champion in game.champions_of(seat)]

    def some(options, number):
        return rng.sample(options, min(len(options), number))

    asked = {"question": question.id if question else "none"}
    picks = some([choice.key for choice in question.choices], question.picks) if question else []
    answers = [
        ("choose", asked | {"picks": rng.choice([picks, picks, some(keys, 1)])}),
        ("divide", asked),
        ("reveal", asked | {"cards": some(cards, 2)}),
        ("discard", {"card": rng.choice(cards)}),
    ]
    moves = [
        ("play_card", {"card": rng.choice(cards)}),
        ("play_card", {"card": rng.choice(cards[-12:])}),
        ("lay_token", {"card": rng.choice([560, 561, 570, 590, 591])}),
        ("activate", {"source": rng.choice(own or keys), "power": rng.randint(0, 1)}),
        ("attack", {"champions": some(own, rng.randint(1, 3))}),
        ("block", {"champions": some(own, rng.randint(1, 3))}),
        ("by_hand", {"effect": any_effect(rng), "targets": some(keys, rng.randint(0, 1))}),
        ("hold", {}),
        *[("pass", {})] * 3,
    ]
    kind, fields = rng.choice(answers * 3 + moves if question else moves)
    return kind, fields | {"seat": seat, "overrule": rng.random() < 0.5}


@pytest.mark.parametrize("seed", range(6))
def test_no_move_breaks_the_duel(seed):
    rng, duel, made = random.Random(seed), Duelling(quick_play=seed % 2 == 0), 0
    invent_cards(duel, rng)
    for _ in range(300):
        if duel.game.outcome:
            duel.do("rematch")
            for seat in (1, 2):
                duel.do("mulligan", seat=seat)
        kind, fields = any_move(duel, rng)
        with suppress(Refused, Malformed):
            duel.do(kind, **fields)  # which checks that the duel is sound
            made += 1
    assert made > 50
