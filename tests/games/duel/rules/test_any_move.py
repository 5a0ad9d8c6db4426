"""Any move at any time, allowed by agreement or not, is refused or leaves a sound duel."""

import random
from contextlib import suppress

import pytest

from gamekit.errors import Malformed, Refused
from games.duel.rules.effects import GRAMMAR
from games.duel.rules.terms import KEYWORDS
from tests.games.duel.rules.duelling import Duel

pytestmark = pytest.mark.duel


def any_effect(luck):
    verb = luck.choice(list(GRAMMAR))
    values = {
        "amount": luck.randint(1, 3),
        "keyword": luck.choice(KEYWORDS),
        "lasts": luck.choice(["turn", "in_play"]),
        "token": luck.choice(["Human", "Demon"]),
        "offense": luck.choice([-3, 2]),
        "defense": luck.choice([-3, 2]),
    }
    takes = {name: values[name] for name in GRAMMAR[verb].takes}
    return {"do": verb, "to": luck.choice(GRAMMAR[verb].reaches), **takes}


def invent_cards(duel, luck):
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
        text = luck.choice(["", "", "Do it by hand."])
        ability = {"effects": [any_effect(luck), any_effect(luck)], "text": text}
        with suppress(ValueError):
            if number % 3 == 0:
                duel.invent("Odd", kind="event", abilities=[ability])
            else:
                when = (
                    {"when": luck.sample(triggers, 2)}
                    if number % 3 == 1
                    else {"when": ["power"], "health": 1}
                )
                duel.invent(
                    "Odd", offense=2, defense=2, cost=number % 2, abilities=[ability | when]
                )


def any_move(duel, luck):
    game, cards = duel.game, [card.marker for card in duel.deck.cards]
    question, ids = game.question, [champion.id for champion in game.champions]
    keys = ["p1", "p2", *ids, *(f"d{card}" for seat in game.seats for card in seat.discard)]
    seat = luck.choice([1, 2, *game.acting * 4])
    own = [champion.id for champion in game.champions_of(seat)]

    def some(options, number):
        return luck.sample(options, min(len(options), number))

    asked = {"question": question.id if question else "none"}
    picks = some([choice.key for choice in question.choices], question.picks) if question else []
    answers = [
        ("choose", asked | {"picks": luck.choice([picks, picks, some(keys, 1)])}),
        ("divide", asked),
        ("reveal", asked | {"cards": some(cards, 2)}),
        ("discard", {"card": luck.choice(cards)}),
    ]
    moves = [
        ("play_card", {"card": luck.choice(cards)}),
        ("play_card", {"card": luck.choice(cards[-12:])}),
        ("lay_token", {"card": luck.choice([560, 561, 570, 590, 591])}),
        ("activate", {"source": luck.choice(own or keys), "power": luck.randint(0, 1)}),
        ("attack", {"champions": some(own, luck.randint(1, 3))}),
        ("block", {"champions": some(own, luck.randint(1, 3))}),
        ("by_hand", {"effect": any_effect(luck), "targets": some(keys, luck.randint(0, 1))}),
        ("hold", {}),
        *[("pass", {})] * 3,
    ]
    kind, fields = luck.choice(answers * 3 + moves if question else moves)
    return kind, fields | {"seat": seat, "overrule": luck.random() < 0.5}


@pytest.mark.parametrize("seed", range(6))
def test_no_move_breaks_the_duel(seed):
    luck, duel, made = random.Random(seed), Duel(quick_play=seed % 2 == 0), 0
    invent_cards(duel, luck)
    for _ in range(300):
        if duel.game.outcome:
            duel.do("rematch")
            for seat in (1, 2):
                duel.do("mulligan", seat=seat)
        kind, fields = any_move(duel, luck)
        with suppress(Refused, Malformed):
            duel.do(kind, **fields)  # which checks that the duel is sound
            made += 1
    assert made > 50
