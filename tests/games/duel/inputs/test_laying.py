"""What laying a card down means, and the chores that follow."""

import pytest

from games.duel.rules.cards import DuelCard, DuelDeck
from table.session import Table
from tests.games.duel.inputs.tabletop import SIDEWAYS, Tabletop
from tests.games.duel.rules.duelling import ANN, BO

pytestmark = pytest.mark.duel


def add_card(table, **fields):
    card = DuelCard(marker=600, name="Odd Spell", kind="event", alignment="Sage", **fields)
    deck = DuelDeck(cards=(*table.snapshot.deck.cards, card))
    table.queue(lambda: table.journal.replace_deck(deck)).result()


def test_a_card_laid_in_your_half_is_played_and_paid_for(tabletop):
    game = tabletop.lay(ANN, "Hill That Walks")
    assert (tabletop.in_play(ANN), game.seat(ANN).gold, game.seat(ANN).hand) == (
        ["Hill That Walks"],
        0,
        4,
    )


def test_a_chore_is_ticked_off_when_the_camera_sees_it_done(tabletop):
    tabletop.lay(ANN, "Bad Bargain")
    token, discard = (
        "Lay a Demon card in your half, for a Demon token",
        "Put Bad Bargain in your discard pile",
    )
    assert tabletop.chores(ANN) == {discard: False, token: False}
    tabletop.lay(ANN, "Bad Bargain", on="discard")
    game = tabletop.lay(ANN, 592)
    assert (tabletop.chores(ANN), game.champions[0].shown_by) == ({discard: True}, 592)


def test_cards_put_on_the_pile_together_are_all_ticked_off(tabletop):
    tabletop.lay(ANN, "Keyhole Spy")
    tabletop.lay(ANN, "Black Frost")
    tabletop.tap(ANN, "On your turn")
    tabletop.lay(ANN, "Keyhole Spy", on="discard", seen=False)
    tabletop.lay(ANN, "Black Frost", on="discard")
    assert list(tabletop.chores(ANN).values()) == [True, True]


def test_an_illegal_card_is_named_changes_nothing_and_can_be_allowed(tabletop):
    before = tabletop.lay(ANN, "Hill That Walks")
    assert tabletop.lay(ANN, "Avalanche Boar") == before
    assert "costs 1 gold" in tabletop.objection
    objection = tabletop.view()["objection"]
    tabletop.send(objection["move"] | {objection["appeal"]: True})
    assert (len(tabletop.in_play(ANN)), tabletop.objection, tabletop.chores(ANN)) == (2, "", {})


def test_a_refused_card_left_lying_is_not_played_in_a_later_turn(tabletop):
    tabletop.lay(ANN, "Hill That Walks")
    tabletop.lay(ANN, "Avalanche Boar")
    tabletop.end_turn()
    tabletop.end_turn()
    assert tabletop.in_play(ANN) == ["Hill That Walks"]
    tabletop.tap(ANN, "Play it")
    assert tabletop.in_play(ANN) == ["Hill That Walks", "Avalanche Boar"]


def test_a_card_laid_a_moment_too_soon_is_played_when_it_may_be(tabletop):
    tabletop.lay(ANN, "Forked Sky")
    tabletop.lay(ANN, "Keyhole Spy")
    assert (tabletop.in_play(ANN), "must answer first" in tabletop.objection) == ([], True)
    tabletop.tap(ANN, "Draw 2")
    assert tabletop.in_play(ANN) == ["Keyhole Spy"]


def test_what_is_undone_is_not_played_again_until_it_is_laid_again(tabletop):
    tabletop.lay(ANN, "Keyhole Spy")
    tabletop.undo()
    tabletop.look()
    tabletop.turn(ANN, "Keyhole Spy", SIDEWAYS)
    assert tabletop.chores(ANN) == {"Keyhole Spy has not been played: take it back": False}
    tabletop.lift("Keyhole Spy")
    assert (tabletop.in_play(ANN), tabletop.chores(ANN)) == ([], {})
    tabletop.lay(ANN, "Keyhole Spy")
    assert tabletop.in_play(ANN) == ["Keyhole Spy"]


def test_a_banished_card_that_is_hidden_for_a_while_is_not_played_again(tabletop):
    tabletop.lay(ANN, "Keyhole Spy")
    tabletop.lay(ANN, "The Long Road Out")
    spy = tabletop.marker("Keyhole Spy")
    where = tabletop.cards[spy]
    tabletop.look(covered=[spy])
    assert tabletop.chores(ANN)["Put Keyhole Spy under your deck"] is False
    tabletop.lift(spy)
    assert tabletop.chores(ANN)["Put Keyhole Spy under your deck"] is True
    tabletop.cards[spy] = where
    assert not tabletop.look().champions


def test_a_restart_does_not_play_what_was_undone(tabletop, clock):
    tabletop.lay(ANN, "Keyhole Spy")
    tabletop.undo()
    tabletop.table.close()
    table = Table(tabletop.table.folder, tabletop.table.games, clock)
    try:
        again = Tabletop(table)
        again.cards = tabletop.cards
        again.lay(ANN, "Gutter Imp")
        assert again.in_play(ANN) == ["Gutter Imp"]
    finally:
        table.close()


def test_cards_left_from_the_last_duel_are_not_played_in_the_next(tabletop):
    tabletop.lay(ANN, "Keyhole Spy")
    tabletop.begin()
    assert (tabletop.game.turn, tabletop.in_play(ANN)) == (1, [])
    tabletop.tap(ANN, "Leave it")
    assert tabletop.chores(ANN) == {}


@pytest.mark.parametrize(
    ("answer", "demons", "hand"), [("Played", 1, 4), ("Discarded", 0, 4), ("Neither", 0, 5)]
)
def test_a_card_that_lands_on_the_discard_plate_is_a_question(tabletop, answer, demons, hand):
    before = tabletop.game
    assert tabletop.lay(ANN, "Bad Bargain", on="discard") == before
    assert tabletop.press(ANN) == before
    assert "played, or discarded" in tabletop.objection
    game = tabletop.tap(ANN, answer)
    assert (len(game.champions), game.seat(ANN).hand) == (demons, hand)
    assert tabletop.press(ANN).phase == "offer"


def test_that_question_outlasts_the_card_being_covered_but_not_lifted(tabletop):
    tabletop.lay(ANN, "See Red", on="discard")
    tabletop.lay(ANN, "Forked Sky", on="discard")
    assert len(tabletop.chores(ANN)) == 2
    tabletop.lift("Forked Sky")
    assert tabletop.chores(ANN) == {}


def test_a_discard_that_is_owed_is_taken_from_the_plate(tabletop):
    tabletop.lay(ANN, "Moth Tyrant")
    game = tabletop.lay(BO, "See Red", on="discard")
    assert (game.question, game.seat(BO).discard) == (None, [tabletop.marker("See Red")])


def test_loyalty_is_shown_on_the_reveal_plate_one_card_after_another(tabletop):
    tabletop.lay(ANN, "Ash Wolf")
    tabletop.lay(ANN, "Keyhole Spy", on="reveal")
    tabletop.lift("Keyhole Spy")
    tabletop.lay(ANN, "See Red", on="reveal")
    assert "Keyhole Spy is Sage" in tabletop.objection
    tabletop.lift("See Red")
    game = tabletop.lay(ANN, "Ember Fox", on="reveal")
    assert (tabletop.in_play(ANN), game.seat(ANN).hand) == (["Ash Wolf", "Wolf token"], 4)


def test_cards_shown_for_one_loyalty_do_not_count_for_the_next(tabletop):
    tabletop.lay(ANN, "Ash Wolf")
    tabletop.lay(ANN, "See Red", on="reveal")
    tabletop.lay(ANN, "Ember Fox", on="reveal")
    assert tabletop.lay(ANN, "Cinder Drake").question.kind == "loyalty"


def test_cards_shown_in_the_half_and_confirmed_by_a_tap_are_not_played(tabletop):
    tabletop.lay(ANN, "Ash Wolf")
    tabletop.lay(ANN, "Thornback Toad")
    tabletop.lay(ANN, "Hill That Walks")
    tabletop.tap(ANN, "Shown")
    assert tabletop.in_play(ANN) == ["Ash Wolf", "Wolf token"]


def bury(tabletop, *cards):
    for card in cards:
        tabletop.lay(ANN, card, on="discard")
        tabletop.tap(ANN, "Discarded")


def test_a_card_that_an_effect_brings_back_is_its_target_and_costs_nothing(tabletop):
    bury(tabletop, "Hill That Walks", "Avalanche Boar")
    tabletop.lay(ANN, "Not Done Yet")
    tabletop.tap(ANN, "Put a champion")
    game = tabletop.lay(ANN, "Hill That Walks")
    assert (tabletop.in_play(ANN), game.seat(ANN).hand, tabletop.objection) == (
        ["Hill That Walks"],
        2,
        "",
    )


def test_a_discarded_card_that_nothing_brings_back_is_refused(tabletop):
    bury(tabletop, "Keyhole Spy")
    tabletop.lay(ANN, "Keyhole Spy")
    assert ("no effect is bringing it back" in tabletop.objection, tabletop.in_play(ANN)) == (
        True,
        [],
    )


def test_a_champion_that_an_effect_hands_over_is_expected(tabletop):
    tabletop.deploy(bo=["Keyhole Spy", "Hill That Walks"])
    tabletop.lay(ANN, "Turned Coat")
    tabletop.tap(ANN, "On your turn")
    tabletop.lay(ANN, "Hill That Walks")
    assert (tabletop.in_play(ANN), tabletop.in_play(BO)) == (["Hill That Walks"], ["Keyhole Spy"])
    assert tabletop.chores(ANN)["Move Hill That Walks to your half"]


def test_a_champion_that_wanders_off_is_asked_back(tabletop):
    tabletop.deploy(bo=["Keyhole Spy"])
    tabletop.lay(BO, "Keyhole Spy", on="discard")
    assert "Keyhole Spy is still in play for Bo: put it back" in tabletop.chores(BO)
    assert tabletop.tap(BO, "Break it").seat(BO).discard == [tabletop.marker("Keyhole Spy")]


def test_moving_cards_applies_a_card_that_has_only_text(tabletop):
    tabletop.deploy(bo=["Keyhole Spy", "Hill That Walks"])
    add_card(tabletop.table, text="Break one, take one, and make a Wolf.")
    tabletop.lay(ANN, "Odd Spell")
    tabletop.lay(BO, "Keyhole Spy", on="discard")
    tabletop.lay(ANN, "Hill That Walks")
    tabletop.lay(ANN, 570)
    game = tabletop.press(ANN)
    assert (tabletop.in_play(ANN), tabletop.in_play(BO)) == (["Hill That Walks", "Wolf token"], [])
    assert (game.question, game.phase, game.seat(ANN).discard) == (None, "main", [600])


def test_a_marker_that_no_card_has_is_named_and_played_once_it_is_added(tabletop):
    tabletop.lay(ANN, 600)
    assert "no card with marker 600" in tabletop.objection
    add_card(tabletop.table, text="Nothing much.")
    assert tabletop.look().question.text == "Odd Spell: Nothing much."
