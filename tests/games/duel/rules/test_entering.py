"""Cards that are entered in play."""

import pytest

from gamekit.errors import Malformed
from tests.games.duel.rules.duelling import ANN, BO

pytestmark = pytest.mark.duel


def enter(duel, seat, offense, defense, *keywords, **fields):
    figures = {"offense": offense, "defense": defense, "keywords": keywords}
    duel.do("enter_card", seat=seat, kind="champion", **figures, **fields)
    return duel.game.champions[-1].id if duel.game.champions else None


def test_combat_with_entered_champions_is_worked_out_as_usual(duel):
    duel.end_turn()
    wall = enter(duel, BO, 6, 8, card=600)
    duel.end_turn()
    ram = enter(duel, ANN, 10, 10, "Blitz", "Breakthrough", cost=1)
    duel.do("attack", seat=ANN, champions=[ram])
    duel.do("block", seat=BO, champions=[wall])
    duel.to_damage()
    assert (duel.ann.gold, duel.bo.health, duel.bo.discard) == (0, 28, [600])
    assert "Ann attacks with Champion 1." in duel.lines


def test_an_event_takes_only_its_cost_and_waits_for_the_tools(duel):
    duel.do("enter_card", seat=ANN, kind="event", cost=1)
    assert duel.game.question.text == "Event 1: Do what the card says."
    duel.tool(ANN, "p2", do="damage", amount=4)
    duel.choose("done")
    assert (duel.ann.gold, duel.ann.hand, duel.ann.discard, duel.bo.health) == (0, 4, [1000], 26)


def test_an_entered_card_obeys_the_rules_and_a_refused_one_is_not_kept(duel):
    duel.refuses("has no Ambush", enter, duel, BO, 1, 1)
    duel.refuses("not the number of a sticker", enter, duel, ANN, 1, 1, card=599, appeal=None)
    duel.refuses("knows that card as Lantern", enter, duel, ANN, 1, 1, card=500, appeal=None)
    with pytest.raises(Malformed, match="defense of at least 1"):
        enter(duel, ANN, 1, 0)


def test_a_slip_is_corrected_in_play(duel):
    enter(duel, ANN, 5, 4, name="Ox")
    enter(duel, ANN, 6, 4, card=1000, then="leave")
    assert duel.lines[-1] == "Ann corrects Ox: 6/4, free."
    correct = {"seat": ANN, "card": 1000, "kind": "event", "then": "leave"}
    duel.refuses("in play as a champion", duel.do, "enter_card", appeal=None, **correct)


def test_an_unknown_card_can_be_discarded(duel):
    duel.tool(BO, do="discard")
    duel.do("enter_card", seat=ANN, kind="event", then="discard")
    assert (duel.ann.discard, duel.game.question) == ([1000], None)


def test_the_player_says_whether_a_card_of_unknown_alignment_is_an_ally(duel):
    duel.put(ANN, "Marshal of the Ford")
    enter(duel, ANN, 1, 1, cost=1)
    assert "only if that card has the right alignment" in duel.game.question.text
    duel.choose("no")
    assert "Human" not in duel


def test_entered_cards_outlast_a_rematch(duel):
    enter(duel, ANN, 5, 4)
    duel.do("concede", seat=ANN)
    duel.do("rematch")
    for seat in (ANN, BO):
        duel.do("mulligan", seat=seat)
    duel.do("play_card", seat=ANN, card=1000)
    assert duel.lines[-1] == "Ann plays Champion 1."
