"""However cards are thrown about, the table goes on, and a picture seen twice means nothing more."""

import json
import logging
import random
from contextlib import suppress

import pytest

from gamekit.errors import Refused
from games.duel.rules.invariants import first_fault

pytestmark = pytest.mark.duel


def fumble(tabletop, rng, cards):
    seat, card = rng.choice([1, 2, *tabletop.game.acting * 3]), rng.choice(cards)
    side, deed = tabletop.side(seat), rng.random()
    offers = side["prompt"]["offers"] + [
        one for chore in side["chores"] for one in chore["buttons"]
    ]
    if deed < 0.3:
        tabletop.lay(seat, card, rng.choice([None, None, None, "discard", "reveal"]))
    elif deed < 0.4 and tabletop.cards:
        tabletop.turn(seat, rng.choice(list(tabletop.cards)), rng.choice([0, 90, 180]))
    elif deed < 0.5 and tabletop.cards:
        tabletop.lift(rng.choice(list(tabletop.cards)))
    elif deed < 0.55:
        tabletop.undo()
    elif deed < 0.75 and offers:
        tabletop.send(rng.choice(offers)["move"])
    elif (question := tabletop.game.question) and question.kind == "target":
        picks = [choice.key for choice in question.choices[: question.picks]]
        tabletop.send(
            {"type": "choose", "seat": question.seat, "question": question.id, "picks": picks}
        )
    else:
        tabletop.press(seat)


@pytest.mark.parametrize("seed", range(2))
def test_no_handling_of_the_cards_stops_the_table(tabletop, seed, caplog):
    rng = random.Random(seed)
    cards = [*rng.sample(range(500, 560), 20), 560, 570, 571, 580, 590, 999]
    tabletop.end_turn()
    tabletop.end_turn()
    for _ in range(100):
        with suppress(Refused):
            fumble(tabletop, rng, cards)
        game = tabletop.look()
        assert tabletop.look() == game
        assert first_fault(game, tabletop.table.snapshot.deck) is None
        assert json.loads(json.dumps(tabletop.view()))["moment"] == game.moment
    assert [record.exc_info for record in caplog.records if record.levelno >= logging.ERROR] == []
