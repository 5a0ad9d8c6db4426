"""What laying a card down means, and the chores that follow."""

import pytest

from games.duel.rules.cards import DuelCard, DuelDeck
from table.session import Table
from tests.games.duel.inputs.baize import SIDEWAYS, Baize
from tests.games.duel.rules.duelling import ANN, BO

pytestmark = pytest.mark.duel


def add_card(table, **fields):
    card = DuelCard(marker=600, name="Odd Spell", kind="event", alignment="Sage", **fields)
    deck = DuelDeck(cards=(*table.snapshot.deck.cards, card))
    table.queue(lambda: table.journal.replace_deck(deck)).result()


def test_a_card_laid_in_your_half_is_played_and_paid_for(baize):
    game = baize.lay(ANN, "Hill That Walks")
    assert (baize.in_play(ANN), game.seat(ANN).gold, game.seat(ANN).hand) == (
        ["Hill That Walks"],
        0,
        4,
    )


def test_a_chore_is_ticked_off_when_the_camera_sees_it_done(baize):
    baize.lay(ANN, "Bad Bargain")
    token, discard = (
        "Lay a Demon card in your half, for a Demon token",
        "Put Bad Bargain in your discard pile",
    )
    assert baize.chores(ANN) == {discard: False, token: False}
    baize.lay(ANN, "Bad Bargain", on="discard")
    game = baize.lay(ANN, 592)
    assert (baize.chores(ANN), game.champions[0].shown_by) == ({discard: True}, 592)


def test_cards_put_on_the_pile_together_are_all_ticked_off(baize):
    baize.lay(ANN, "Keyhole Spy")
    baize.lay(ANN, "Black Frost")
    baize.tap(ANN, "On your turn")
    baize.lay(ANN, "Keyhole Spy", on="discard", seen=False)
    baize.lay(ANN, "Black Frost", on="discard")
    assert list(baize.chores(ANN).values()) == [True, True]


def test_an_illegal_card_is_named_changes_nothing_and_can_be_allowed(baize):
    before = baize.lay(ANN, "Hill That Walks")
    assert baize.lay(ANN, "Avalanche Boar") == before
    assert "costs 1 gold" in baize.objection
    objection = baize.view()["objection"]
    baize.send(objection["move"] | {objection["appeal"]: True})
    assert (len(baize.in_play(ANN)), baize.objection, baize.chores(ANN)) == (2, "", {})


def test_a_refused_card_left_lying_is_not_played_in_a_later_turn(baize):
    baize.lay(ANN, "Hill That Walks")
    baize.lay(ANN, "Avalanche Boar")
    baize.end_turn()
    baize.end_turn()
    assert baize.in_play(ANN) == ["Hill That Walks"]
    baize.tap(ANN, "Play it")
    assert baize.in_play(ANN) == ["Hill That Walks", "Avalanche Boar"]


def test_a_card_laid_a_moment_too_soon_is_played_when_it_may_be(baize):
    baize.lay(ANN, "Forked Sky")
    baize.lay(ANN, "Keyhole Spy")
    assert (baize.in_play(ANN), "must answer first" in baize.objection) == ([], True)
    baize.tap(ANN, "Draw 2")
    assert baize.in_play(ANN) == ["Keyhole Spy"]


def test_what_is_undone_is_not_played_again_until_it_is_laid_again(baize):
    baize.lay(ANN, "Keyhole Spy")
    baize.undo()
    baize.look()
    baize.turn(ANN, "Keyhole Spy", SIDEWAYS)
    assert baize.chores(ANN) == {"Keyhole Spy has not been played: take it back": False}
    baize.lift("Keyhole Spy")
    assert (baize.in_play(ANN), baize.chores(ANN)) == ([], {})
    baize.lay(ANN, "Keyhole Spy")
    assert baize.in_play(ANN) == ["Keyhole Spy"]


def test_a_banished_card_that_is_hidden_for_a_while_is_not_played_again(baize):
    baize.lay(ANN, "Keyhole Spy")
    baize.lay(ANN, "The Long Road Out")
    spy = baize.marker("Keyhole Spy")
    where = baize.cards[spy]
    baize.look(covered=[spy])
    assert baize.chores(ANN)["Put Keyhole Spy under your deck"] is False
    baize.lift(spy)
    assert baize.chores(ANN)["Put Keyhole Spy under your deck"] is True
    baize.cards[spy] = where
    assert not baize.look().champions


def test_a_restart_does_not_play_what_was_undone(baize, clock):
    baize.lay(ANN, "Keyhole Spy")
    baize.undo()
    baize.table.close()
    table = Table(baize.table.folder, baize.table.games, clock)
    try:
        again = Baize(table)
        again.cards = baize.cards
        again.lay(ANN, "Gutter Imp")
        assert again.in_play(ANN) == ["Gutter Imp"]
    finally:
        table.close()


def test_cards_left_from_the_last_duel_are_not_played_in_the_next(baize):
    baize.lay(ANN, "Keyhole Spy")
    baize.begin()
    assert (baize.game.turn, baize.in_play(ANN)) == (1, [])
    baize.tap(ANN, "Leave it")
    assert baize.chores(ANN) == {}


@pytest.mark.parametrize(
    ("answer", "demons", "hand"), [("Played", 1, 4), ("Discarded", 0, 4), ("Neither", 0, 5)]
)
def test_a_card_that_lands_on_the_discard_plate_is_a_question(baize, answer, demons, hand):
    before = baize.game
    assert baize.lay(ANN, "Bad Bargain", on="discard") == before
    assert baize.press(ANN) == before
    assert "played, or discarded" in baize.objection
    game = baize.tap(ANN, answer)
    assert (len(game.champions), game.seat(ANN).hand) == (demons, hand)
    assert baize.press(ANN).phase == "offer"


def test_that_question_outlasts_the_card_being_covered_but_not_lifted(baize):
    baize.lay(ANN, "See Red", on="discard")
    baize.lay(ANN, "Forked Sky", on="discard")
    assert len(baize.chores(ANN)) == 2
    baize.lift("Forked Sky")
    assert baize.chores(ANN) == {}


def test_a_discard_that_is_owed_is_taken_from_the_plate(baize):
    baize.lay(ANN, "Moth Tyrant")
    game = baize.lay(BO, "See Red", on="discard")
    assert (game.question, game.seat(BO).discard) == (None, [baize.marker("See Red")])


def test_loyalty_is_shown_on_the_reveal_plate_one_card_after_another(baize):
    baize.lay(ANN, "Ash Wolf")
    baize.lay(ANN, "Keyhole Spy", on="reveal")
    baize.lift("Keyhole Spy")
    baize.lay(ANN, "See Red", on="reveal")
    assert "Keyhole Spy is Sage" in baize.objection
    baize.lift("See Red")
    game = baize.lay(ANN, "Ember Fox", on="reveal")
    assert (baize.in_play(ANN), game.seat(ANN).hand) == (["Ash Wolf", "Wolf token"], 4)


def test_cards_shown_for_one_loyalty_do_not_count_for_the_next(baize):
    baize.lay(ANN, "Ash Wolf")
    baize.lay(ANN, "See Red", on="reveal")
    baize.lay(ANN, "Ember Fox", on="reveal")
    assert baize.lay(ANN, "Cinder Drake").question.kind == "loyalty"


def test_cards_shown_in_the_half_and_confirmed_by_a_tap_are_not_played(baize):
    baize.lay(ANN, "Ash Wolf")
    baize.lay(ANN, "Thornback Toad")
    baize.lay(ANN, "Hill That Walks")
    baize.tap(ANN, "Shown")
    assert baize.in_play(ANN) == ["Ash Wolf", "Wolf token"]


def bury(baize, *cards):
    for card in cards:
        baize.lay(ANN, card, on="discard")
        baize.tap(ANN, "Discarded")


def test_a_card_that_an_effect_brings_back_is_its_target_and_costs_nothing(baize):
    bury(baize, "Hill That Walks", "Avalanche Boar")
    baize.lay(ANN, "Not Done Yet")
    baize.tap(ANN, "Put a champion")
    game = baize.lay(ANN, "Hill That Walks")
    assert (baize.in_play(ANN), game.seat(ANN).hand, baize.objection) == (
        ["Hill That Walks"],
        2,
        "",
    )


def test_a_discarded_card_that_nothing_brings_back_is_refused(baize):
    bury(baize, "Keyhole Spy")
    baize.lay(ANN, "Keyhole Spy")
    assert ("no effect is bringing it back" in baize.objection, baize.in_play(ANN)) == (True, [])


def test_a_champion_that_an_effect_hands_over_is_expected(baize):
    baize.deploy(bo=["Keyhole Spy", "Hill That Walks"])
    baize.lay(ANN, "Turned Coat")
    baize.tap(ANN, "On your turn")
    baize.lay(ANN, "Hill That Walks")
    assert (baize.in_play(ANN), baize.in_play(BO)) == (["Hill That Walks"], ["Keyhole Spy"])
    assert baize.chores(ANN)["Move Hill That Walks to your half"]


def test_a_champion_that_wanders_off_is_asked_back(baize):
    baize.deploy(bo=["Keyhole Spy"])
    baize.lay(BO, "Keyhole Spy", on="discard")
    assert "Keyhole Spy is still in play for Bo: put it back" in baize.chores(BO)
    assert baize.tap(BO, "Break it").seat(BO).discard == [baize.marker("Keyhole Spy")]


def test_moving_cards_applies_a_card_that_has_only_text(baize):
    baize.deploy(bo=["Keyhole Spy", "Hill That Walks"])
    add_card(baize.table, text="Break one, take one, and make a Wolf.")
    baize.lay(ANN, "Odd Spell")
    baize.lay(BO, "Keyhole Spy", on="discard")
    baize.lay(ANN, "Hill That Walks")
    baize.lay(ANN, 570)
    game = baize.press(ANN)
    assert (baize.in_play(ANN), baize.in_play(BO)) == (["Hill That Walks", "Wolf token"], [])
    assert (game.question, game.phase, game.seat(ANN).discard) == (None, "main", [600])


def test_a_marker_that_no_card_has_is_named_and_played_once_it_is_added(baize):
    baize.lay(ANN, 600)
    assert "no card with marker 600" in baize.objection
    add_card(baize.table, text="Nothing much.")
    assert baize.look().question.text == "Odd Spell: Nothing much."
