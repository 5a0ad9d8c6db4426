"""Each keyword and concept of the rulebook, with its rulings."""

import pytest

from tests.games.duel.rules.duelling import ANN, BO

pytestmark = pytest.mark.duel


def test_airborne_is_blocked_only_by_airborne(duel):
    duel.put(ANN, "Hawk", 3, 3, "Airborne")
    duel.put(BO, "Ox", 9, 9)
    duel.put(BO, "Owl", 1, 9, "Airborne")
    duel.attack("Hawk")
    duel.refuses("Only an Airborne champion can block Hawk", duel.block, "Ox", "Owl")
    duel.block("Owl")
    duel.to_damage()
    assert (duel.bo.health, duel["Owl"].damage) == (30, 3)


@pytest.mark.parametrize("evasion", ["Airborne", "Unblockable"])
def test_a_champion_that_can_block_one_attacker_blocks_the_group(duel, evasion):
    duel.put(ANN, "Sly", 3, 3, evasion)
    duel.put(ANN, "Plod", 1, 1)
    duel.put(BO, "Ox", 9, 9)
    duel.fight(["Sly", "Plod"], ["Ox"])
    assert (duel.bo.health, duel.discards(ANN)) == (30, ["Sly", "Plod"])


def test_an_unblockable_beside_a_flier_is_blocked_only_from_the_air(duel):
    duel.put(ANN, "Sly", 3, 3, "Unblockable")
    duel.put(ANN, "Hawk", 3, 3, "Airborne")
    duel.put(BO, "Ox", 9, 9)
    duel.attack("Sly", "Hawk")
    duel.refuses("Airborne", duel.block, "Ox")


def test_unblockable(duel):
    duel.put(ANN, "Keyhole Spy")
    duel.put(BO, "Owl", 1, 9, "Airborne")
    duel.attack("Keyhole Spy")
    duel.refuses("Every attacker is Unblockable", duel.block, "Owl")


@pytest.mark.parametrize(
    ("card", "humans"), [("Old Sir Anvil", 2), ("Dovecote Sentry", 0), ("Hill That Walks", 0)]
)
def test_ally_needs_a_one_gold_card_of_its_alignment(duel, card, humans):
    duel.put(ANN, "Marshal of the Ford")
    duel.play(ANN, card)
    assert len(duel.all("Human")) == humans


def test_ally_is_not_set_off_by_itself_the_opponent_or_a_card_from_elsewhere(duel):
    duel.play(ANN, "Marshal of the Ford")
    duel.bury(ANN, "Old Sir Anvil")
    duel.tool(ANN, f"d{duel.marker('Old Sir Anvil')}", do="revive")
    duel.passes(ANN)
    duel.play(BO, "Walking Gatehouse")
    assert len(duel.all("Human")) == 2


def test_ally_can_work_from_the_discard_pile(duel):
    duel.bury(ANN, "Restless Bones")
    duel.play(ANN, "Furnace Duke")
    assert (duel.discards(ANN), duel.ann.hand) == ([], 5)


def test_ambush_is_played_like_an_event_and_can_block_at_once(duel):
    duel.put(ANN, "Bear", 4, 4)
    duel.refuses("nobody responds", duel.play, BO, "River Grandmother")
    duel.attack("Bear")
    duel.play(BO, "River Grandmother")
    duel.passes(BO, ANN)
    duel.block("River Grandmother")
    duel.to_damage()
    assert duel.discards(ANN) == ["Bear"]


def test_banish_puts_a_card_under_its_owners_deck(duel):
    duel.put(BO, "Ox", 9, 9)
    duel.tool(ANN, "Ox", do="take_control")
    duel.play(ANN, "The Long Road Out")
    assert ("Ox" in duel, duel.bo.deck, duel.discards(BO)) == (False, 25, [])
    assert duel.chores(BO) == ["Put Ox under your deck"]


def test_blitz_attacks_and_expends_at_once(duel):
    duel.play(ANN, "Gutter Imp")
    duel.fight(["Gutter Imp"])
    duel.play(ANN, "Lens Grinder")
    duel.use(ANN, "Lens Grinder")
    duel.choose("Bo")
    assert duel.bo.health == 23


def test_break_sends_a_card_to_its_owners_discard_pile(duel):
    duel.put(BO, "Ox", 9, 9)
    duel.play(ANN, "Turned Coat", "On your turn")
    duel.tool(ANN, "Ox", do="break")
    assert (duel.discards(BO), duel.chores(BO)) == (["Ox"], ["Put Ox in your discard pile"])


def test_a_champion_with_no_defense_left_breaks(duel):
    duel.put(BO, "Page", 5, 3)
    duel.play(ANN, "Grave Rot")
    assert "Page is broken." in duel.lines


@pytest.mark.parametrize("earlier_damage", [0, 5])
def test_breakthrough_ten_against_six_eight_puts_two_through(duel, earlier_damage):
    duel.put(ANN, "Ram", 10, 10, "Breakthrough")
    duel.put(BO, "Gate", 6, 8)
    duel["Gate"].damage = earlier_damage
    duel.fight(["Ram"], ["Gate"])
    assert (duel.bo.health, duel.discards(BO)) == (28, ["Gate"])


def test_breakthrough_counts_only_its_own_offense_against_all_blockers(duel):
    duel.put(ANN, "Ram", 10, 20, "Breakthrough")
    duel.put(ANN, "Bear", 9, 20)
    duel.put(BO, "Gate", 0, 4)
    duel.put(BO, "Door", 0, 3)
    duel.fight(["Ram", "Bear"], ["Gate", "Door"])
    assert duel.bo.health == 27


def test_breakthrough_goes_through_whole_when_the_blocker_has_left(duel):
    duel.put(ANN, "Ram", 10, 10, "Breakthrough")
    duel.put(BO, "Gate", 6, 8)
    duel.attack("Ram")
    duel.block("Gate")
    duel.play(ANN, "A Quiet Word", "Gate")
    duel.to_damage()
    assert duel.bo.health == 20


def test_expend_is_a_cost_that_is_paid_once_until_prepared(duel):
    duel.put(ANN, "Candle Thief")
    duel.use(ANN, "Candle Thief")
    assert (duel["Candle Thief"].position, duel.ann.health, duel.ann.hand) == ("expended", 28, 6)
    duel.refuses("is expended", duel.use, ANN, "Candle Thief")
    duel.refuses("is expended", duel.attack, "Candle Thief")


def test_a_power_is_used_whenever_an_event_could_be_if_its_cost_is_paid(duel):
    duel.put(BO, "Clockwork Owl")
    duel.put(BO, "Candle Thief")
    duel.bury(BO, "Stray Spark")
    duel.refuses("nobody responds", duel.use, BO, "Clockwork Owl")
    duel.passes(ANN)
    duel.use(BO, "Clockwork Owl")
    assert (duel.bo.gold, duel.bo.hand, duel.discards(BO)[-1]) == (0, 7, "Clockwork Owl")
    duel.refuses("costs 1 gold", duel.use, BO, "Stray Spark", 1)
    duel.bo.health = 1
    duel.refuses("costs 2 health", duel.use, BO, "Candle Thief")


@pytest.mark.parametrize(("answer", "wolves"), [("Shown", 1), ("Not this time", 0)])
def test_loyalty_is_a_choice(duel, answer, wolves):
    duel.play(ANN, "Ash Wolf", answer)
    assert (len(duel.all("Wolf")), duel.ann.hand) == (wolves, 4)


def test_loyalty_needs_two_cards_of_its_alignment_from_the_hand(duel):
    def show(*names):
        cards = [duel.marker(name) for name in names]
        duel.do("reveal", seat=ANN, question=duel.game.question.id, cards=cards)

    duel.play(ANN, "Ash Wolf")
    duel.refuses("Keyhole Spy is Sage", show, "See Red", "Keyhole Spy")
    duel.refuses("two different", show, "See Red", "See Red", appeal=None)
    duel.refuses("not in a hand", show, "See Red", "Ash Wolf", appeal=None)
    show("See Red", "Ember Fox")
    assert "Wolf" in duel


def test_loyalty_is_not_offered_to_a_hand_of_one(duel):
    duel.ann.hand, duel.ann.deck = 2, 28
    duel.play(ANN, "Ash Wolf")
    assert (duel.game.question, "Wolf" in duel) == (None, False)


def test_tribute(duel):
    duel.play(ANN, "Lantern Squire")
    assert duel.ann.health == 33


def test_tribute_and_loyalty_happen_however_a_champion_enters_play(duel):
    duel.bury(BO, "Lantern Squire")
    duel.play(ANN, "Not Done Yet", "Put a champion")
    assert (duel.ann.health, duel["Lantern Squire"].owner) == (33, BO)
    duel.bury(ANN, "Ash Wolf")
    duel.tool(ANN, f"d{duel.marker('Ash Wolf')}", do="revive")
    assert duel.game.question.kind == "loyalty"


def test_recall_returns_a_card_from_your_own_discard_pile(duel):
    duel.bury(ANN, "See Red", "Ash Wolf", "Forked Sky")
    duel.bury(BO, "Black Frost")
    duel.play(ANN, "Tide Librarian")
    assert duel.choices == ["See Red", "Forked Sky"]
    duel.choose("See Red")
    assert (duel.discards(ANN), duel.ann.hand) == (["Ash Wolf", "Forked Sky"], 5)


def test_recycle_banishes_two_discards_to_draw_one(duel):
    duel.bury(ANN, "See Red", "Ash Wolf", "Forked Sky")
    duel.play(ANN, "Inkwell Sprite")
    duel.refuses("Pick 2", duel.choose, "See Red", appeal=None)
    duel.choose("See Red", "Forked Sky")
    assert (duel.discards(ANN), duel.ann.hand, duel.ann.deck) == (["Ash Wolf"], 5, 23)


def test_recycle_is_optional(duel):
    duel.bury(ANN, "See Red", "Ash Wolf")
    duel.play(ANN, "Inkwell Sprite")
    duel.choose()
    assert (len(duel.ann.discard), duel.ann.hand) == (2, 4)


def test_recycle_does_not_count_the_event_being_played(duel):
    duel.bury(ANN, "See Red")
    duel.play(ANN, "Lock Shields")
    assert (duel.game.question, duel.discards(ANN)) == (None, ["See Red", "Lock Shields"])


def test_righteous_gains_for_all_damage_dealt(duel):
    duel.put(ANN, "Saint", 6, 6, "Righteous")
    duel.put(ANN, "Monk", 2, 6, "Righteous")
    duel.put(BO, "Page", 1, 1, "Righteous")
    duel.fight(["Saint"], ["Page"])
    duel.fight(["Monk"])
    assert (duel.ann.health, duel.bo.health) == (38, 29)


def test_righteous_counts_a_powers_damage(duel):
    duel.put(ANN, "Lens Grinder")
    duel.tool(ANN, "Lens Grinder", do="grant", keyword="Righteous")
    duel.use(ANN, "Lens Grinder")
    duel.choose("Bo")
    assert duel.ann.health == 34


def test_righteous_gains_nothing_with_nothing_to_strike(duel):
    duel.put(ANN, "Saint", 6, 6, "Righteous")
    duel.put(BO, "Page", 1, 1)
    duel.attack("Saint")
    duel.block("Page")
    duel.play(ANN, "A Quiet Word", "Page")
    duel.to_damage()
    assert duel.ann.health == 30


def test_righteous_gains_before_the_check_for_a_loss(duel):
    duel.put(ANN, "Ram", 10, 10, "Breakthrough")
    duel.put(BO, "Saint", 3, 5, "Righteous")
    duel.bo.health = 4
    duel.fight(["Ram"], ["Saint"])
    assert (duel.game.outcome, duel.bo.health) == (None, 2)


def test_unbanishable_stays_and_the_rest_of_the_card_happens(duel):
    duel.put(BO, "Elder Oakheart")
    duel.play(ANN, "The Long Road Out")
    assert ("Elder Oakheart" in duel, duel.ann.health) == (True, 34)


def test_unbanishable_holds_only_in_play(duel):
    duel.bury(BO, "Elder Oakheart")
    duel.play(ANN, "Grave Rot")
    assert (duel.discards(BO), duel.bo.deck) == ([], 25)


def test_unbreakable_survives_damage_and_breaking_but_not_banishing(duel):
    duel.put(ANN, "Old Sir Anvil")
    duel.put(BO, "Hill That Walks")
    duel.fight(["Old Sir Anvil"], ["Hill That Walks"])
    duel.play(ANN, "Black Frost", "On your turn")
    assert [one.id for one in duel.game.champions] == ["Old Sir Anvil"]
    duel.refuses("Unbreakable", duel.tool, ANN, "Old Sir Anvil", do="break")
    duel.tool(BO, "Old Sir Anvil", do="banish")
    assert not duel.game.champions


def test_untargetable_is_no_target_for_either_player(duel):
    for seat, name in ((ANN, "Glass Serpent"), (BO, "Keyhole Spy"), (BO, "Gutter Imp")):
        duel.put(seat, name)
    duel.play(ANN, "See Red")
    assert duel.choices == ["Keyhole Spy", "Gutter Imp"]
    duel.refuses("Untargetable", duel.choose, "Glass Serpent")


def test_untargetable_still_takes_battle_damage_and_effects_on_all(duel):
    duel.put(BO, "Glass Serpent")
    duel.put(ANN, "Bear", 6, 9)
    duel.fight(["Bear"], ["Glass Serpent"])
    duel.play(ANN, "Hornet Weather")
    assert duel.discards(BO) == ["Glass Serpent"]
