"""Triggers, tokens, durations, choices, and cards that have only text."""

import pytest

from tests.games.duel.rules.duelling import ANN, BO

pytestmark = pytest.mark.duel


def test_a_trigger_on_attacking_blocking_and_breaking(duel):
    duel.put(ANN, "Countess Vesper")
    duel.put(ANN, "Gutter Imp")
    duel.put(BO, "Thornback Toad")
    duel.fight(["Countess Vesper"])
    assert (duel.ann.health, duel.bo.health) == (32, 22)
    duel.fight(["Gutter Imp"], ["Thornback Toad"])
    assert (duel.ann.health, duel.bo.health) == (30, 20)


def test_a_trigger_at_the_start_and_end_of_your_own_turn(duel):
    duel.put(ANN, "Sexton of Mirefield")
    duel.put(ANN, "Tide Librarian")
    duel.end_turn()
    assert (len(duel.all("Zombie")), duel.ann.hand) == (1, 5)
    duel.end_turn()
    assert (len(duel.all("Zombie")), duel.ann.hand) == (1, 7)


def test_triggers_wait_until_the_action_ends(duel):
    duel.put(BO, "Furnace Duke")
    duel.play(ANN, duel.event("Twice", {"do": "break"}, {"do": "break", "to": "all"}))
    assert len(duel.all("Demon")) == 2


@pytest.mark.parametrize(("first", "revived"), [("Raiser", True), ("Caller", False)])
def test_the_owner_orders_triggers_that_come_at_once(duel, first, revived):
    for name, verb in (("Raiser", "revive"), ("Caller", "recall")):
        ability = {"when": ["ally"], "effects": [{"do": verb, "kind": "champion"}]}
        duel.put(ANN, duel.invent(name, defense=1, alignment="Wild", abilities=[ability]))
    duel.bury(ANN, "Keyhole Spy")
    duel.play(ANN, "Hill That Walks")
    assert duel.game.question.kind == "order"
    duel.choose(first)
    assert ("Keyhole Spy" in duel, duel.discards(ANN)) == (revived, [])


def test_nobody_is_asked_for_an_order_that_cannot_matter(duel):
    duel.put(ANN, "Marshal of the Ford")
    duel.play(ANN, "Banner Matriarch")
    assert (duel.game.question, len(duel.all("Human"))) == (None, 4)


def test_the_active_players_triggers_come_first(duel):
    duel.put(BO, "Gutter Imp")
    duel.put(ANN, "Furnace Duke")
    duel.ann.health = 2
    duel.play(ANN, "Black Frost", "On your turn")
    assert (len(duel.all("Demon")), duel.game.outcome.winner) == (2, BO)


def test_cards_that_loop_for_ever_are_refused(duel):
    again = {"when": ["broken"], "effects": [{"do": "revive", "to": "self"}]}
    frail = {"when": ["always"], "effects": [{"do": "boost", "to": "self", "defense": -1}]}
    duel.invent("Mayfly", defense=1, abilities=[again, frail])
    duel.refuses("without end", duel.play, ANN, "Mayfly", appeal=None)


@pytest.mark.parametrize(
    ("token", "figures", "alignment"),
    [
        ("Human", (1, 1), "Good"),
        ("Wolf", (2, 2), "Wild"),
        ("Zombie", (2, 2), "Evil"),
        ("Demon", (4, 4), "Evil"),
    ],
)
def test_the_four_tokens(duel, token, figures, alignment):
    duel.tool(ANN, do="token", token=token, amount=20)
    assert (len(duel.all(token)), duel.figures(token), duel[token].deploying) == (20, figures, True)
    assert duel.deck.tokens[token].alignment == alignment


@pytest.mark.parametrize("verb", ["break", "banish", "return_to_hand"])
def test_a_token_that_leaves_play_is_gone(duel, verb):
    duel.tool(ANN, do="token", token="Wolf")
    duel.do("lay_token", seat=ANN, card=571)
    duel.tool(BO, duel["Wolf"].id, do=verb)
    assert (duel.game.champions, duel.ann.hand, duel.ann.deck, duel.ann.discard) == ([], 5, 25, [])
    assert duel.chores(ANN) == ["Take the Wolf token card off the table"]


def test_one_token_card_stands_for_several_and_another_takes_one_away(duel):
    duel.play(ANN, "Ring the Bells", "Make 6")
    duel.do("lay_token", seat=ANN, card=562)
    assert len(duel.game.shown_by(562)) == 6
    duel.do("lay_token", seat=ANN, card=560)
    assert (len(duel.game.shown_by(562)), len(duel.game.shown_by(560))) == (5, 1)


def test_new_tokens_join_a_card_and_a_fresh_card_takes_just_those(duel):
    duel.tool(ANN, do="token", token="Wolf")
    duel.do("lay_token", seat=ANN, card=570)
    duel.end_turn()
    duel.end_turn()
    duel.tool(ANN, do="token", token="Wolf", amount=2)
    assert len(duel.game.shown_by(570)) == 3
    duel.do("lay_token", seat=ANN, card=571)
    assert [token.deploying for token in duel.game.shown_by(571)] == [True, True]


def test_tokens_that_part_ways_no_longer_share_a_card(duel):
    duel.play(ANN, "Howl at Dusk", "Make 4")
    duel.do("lay_token", seat=ANN, card=570)
    duel.do("attack", seat=ANN, champions=[duel["Wolf"].id])
    assert [token.shown_by for token in duel.all("Wolf")] == [570, None, None, None]


def test_a_token_card_for_no_token_is_an_illegal_move(duel):
    duel.refuses("No effect has made", duel.do, "lay_token", seat=ANN, card=590)
    duel.do("lay_token", seat=ANN, card=590, overrule=True)
    assert duel["Demon"].shown_by == 590


def test_a_gift_lasts_the_turn_or_while_in_play(duel):
    duel.put(ANN, "River Grandmother")
    duel.play(ANN, "See Red")
    duel.play(ANN, "Hill That Walks")
    assert (duel.figures("River Grandmother"), duel.keywords("River Grandmother")) == (
        (15, 14),
        ("Ambush", "Breakthrough"),
    )
    duel.end_turn()
    assert (duel.figures("River Grandmother"), duel.keywords("River Grandmother")) == (
        (11, 12),
        ("Ambush",),
    )


def test_what_a_champion_lends_goes_with_it(duel):
    duel.put(ANN, "Keyhole Spy")
    duel.put(BO, "Lantern Squire")
    duel.play(ANN, "Banner Matriarch")
    names = ("Human", "Keyhole Spy", "Lantern Squire", "Banner Matriarch")
    assert [duel.figures(name) for name in names] == [(3, 2), (2, 2), (3, 3), (6, 9)]
    duel.tool(BO, duel["Human"].id, do="damage")
    duel.tool(BO, duel["Banner Matriarch"].id, do="break")
    assert (len(duel.all("Human")), duel.figures("Human")) == (1, (1, 1))


@pytest.mark.parametrize(
    ("choice", "health", "hand"), [(["Deal 7", "Bo"], 23, 4), (["Draw 2"], 30, 6)]
)
def test_either_or(duel, choice, health, hand):
    duel.play(ANN, "Forked Sky", *choice)
    assert (duel.bo.health, duel.ann.hand) == (health, hand)


def test_an_open_question_stops_play_and_is_its_owners_to_answer(duel):
    duel.play(ANN, "Forked Sky")
    duel.refuses("Ann must answer first", duel.play, ANN, "Keyhole Spy", appeal=None)
    answer = {"question": duel.game.question.id, "picks": ["second"]}
    duel.refuses("for Ann to answer", duel.do, "choose", seat=BO, **answer, appeal=None)
    duel.refuses("not one of the choices", duel.choose, "third", appeal=None)


def test_an_optional_ability_can_be_declined(duel):
    duel.play(ANN, duel.event("Maybe", {"do": "draw"}, optional=True), "Not this time")
    assert (duel.ann.hand, duel.discards(ANN)) == (4, ["Maybe"])


def test_an_effect_for_your_turn_does_nothing_on_theirs(duel):
    duel.put(ANN, "Keyhole Spy")
    duel.passes(ANN)
    duel.play(BO, "Black Frost", "On your turn")
    assert "Keyhole Spy" in duel


@pytest.mark.parametrize(
    ("narrowed", "left"),
    [
        ({"side": "yours"}, {"Storm Heron", "Wolf"}),
        ({"alignment": "Sage"}, {"Lantern Squire", "Wolf"}),
        ({"cost": 1}, {"Lantern Squire", "Wolf"}),
        ({"kind": "token"}, {"Lantern Squire", "Storm Heron"}),
        ({"having": "Airborne"}, {"Lantern Squire", "Wolf"}),
        ({"lacking": "Airborne"}, {"Storm Heron"}),
    ],
)
def test_an_effect_on_all_can_be_narrowed(duel, narrowed, left):
    duel.put(ANN, "Lantern Squire")
    duel.put(BO, "Storm Heron")
    duel.tool(BO, do="token", token="Wolf")
    duel.play(ANN, duel.event("Sweep", {"do": "banish", "to": "all", **narrowed}))
    assert {duel.deck.by_marker[one.card].name for one in duel.game.champions} == left


def test_banishing_from_a_discard_pile(duel):
    duel.bury(BO, "See Red", "Ash Wolf", "Forked Sky")
    duel.play(ANN, "Struck from the Record", "Banish")
    duel.choose("See Red", "Ash Wolf")
    assert (duel.discards(BO), duel.bo.deck) == (["Forked Sky"], 24)


def test_returning_to_hand_preparing_and_expending(duel):
    duel.put(BO, "Keyhole Spy")
    duel.play(ANN, "Winter Astronomer")
    assert (duel["Keyhole Spy"].position, duel.chores(BO)) == (
        "expended",
        ["Turn Keyhole Spy sideways"],
    )
    duel.passes(ANN)
    duel.play(BO, "Once More")
    assert duel["Keyhole Spy"].position == "prepared"
    duel.play(BO, "Wrong Door")
    assert ("Keyhole Spy" in duel, duel.bo.hand) == (False, 4)


def test_the_opponent_picks_their_own_discard(duel):
    duel.play(ANN, "Moth Tyrant")
    assert duel.game.acting == [BO]
    duel.do("discard", seat=BO, card=duel.marker("See Red"))
    assert (duel.bo.hand, duel.discards(BO), duel.game.acting) == (4, ["See Red"], [ANN])


def test_a_champion_that_changes_sides_deploys_again_and_leaves_the_battle(duel):
    duel.put(ANN, "Bear", 4, 4)
    duel.attack("Bear")
    duel.tool(BO, "Bear", do="take_control")
    assert (duel["Bear"].seat, duel["Bear"].deploying, duel.game.battle.attackers) == (BO, True, [])


def test_a_card_with_only_text_shows_it_and_waits_for_the_tools(duel):
    duel.put(BO, "Ox", 9, 9)
    duel.play(
        ANN, duel.invent("Odd Spell", kind="event", cost=1, text="Swap an ox for two wolves.")
    )
    assert (duel.game.question.text, duel.ann.gold) == ("Odd Spell: Swap an ox for two wolves.", 0)
    duel.tool(ANN, "Ox", do="banish")
    duel.tool(ANN, do="token", token="Wolf", amount=2, to="opponent")
    assert (duel.game.question.kind, duel.discards(ANN)) == ("by_hand", [])
    duel.choose("Done")
    assert ([one.seat for one in duel.all("Wolf")], duel.discards(ANN)) == ([BO, BO], ["Odd Spell"])


def test_a_tool_that_asks_comes_back_to_the_text(duel):
    duel.bury(ANN, "See Red", "Ash Wolf")
    duel.play(ANN, duel.invent("Scribe", defense=1, text="Tidy up."))
    duel.tool(ANN, do="recycle")
    duel.choose("See Red", "Ash Wolf")
    assert (duel.game.question.text, duel.ann.hand) == ("Scribe: Tidy up.", 5)


def test_a_tool_refuses_what_it_cannot_touch(duel):
    duel.bury(ANN, "See Red")
    for target, verb in (
        ("p2", "break"),
        ("nobody", "damage"),
        (f"d{duel.marker('See Red')}", "revive"),
    ):
        duel.refuses("can't be used on", duel.tool, ANN, target, do=verb, appeal=None)
    duel.refuses("no Dragon token", duel.tool, ANN, do="token", token="Dragon", appeal=None)
