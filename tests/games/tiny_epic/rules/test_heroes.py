from typing import get_args

import pytest

from games.tiny_epic.deck.starter import starter_deck
from games.tiny_epic.rules import effects
from games.tiny_epic.rules.glossary import glossary
from games.tiny_epic.rules.pool import relations
from games.tiny_epic.rules.terms import Sense, Setback
from tests.games.tiny_epic.rules.session import Session

pytestmark = pytest.mark.rulebook


def test_six_players_draft_at_once_and_the_deck_never_runs_dry():
    session = Session()
    for seat in range(1, 7):
        session.do("sit", seat=seat, player=f"P{seat}")
    for kind in ("Avatar", "Profession", "Legend"):
        hands = [seat.draft.hand for seat in session.game.seats]
        assert len({card for hand in hands for card in hand}) == 18
        assert {session.deck.by_id[card].kind for hand in hands for card in hand} == {kind}
        for seat, hand in enumerate(hands, start=1):
            session.do("keep", seat=seat, card=hand[0])
    assert len(session.game.heroes) == 6


def test_one_redeal_from_cards_that_others_returned():
    session = Session()
    for seat in range(1, 7):
        session.do("sit", seat=seat, player=f"P{seat}")
    session.refuses("other hands", "redeal", seat=1)
    first, *returned = session.game.seat(2).draft.hand
    session.do("keep", seat=2, card=first)
    session.do("redeal", seat=1)
    assert set(returned) < set(session.game.seat(1).draft.hand)
    session.refuses("already", "redeal", "overrule", seat=1)
    session.refuses("not in P1's hand", "keep", seat=1, card=first)


def test_a_player_names_the_hero_and_chooses_the_defenses(party):
    party.do("describe", who="Brannoch", name="Bran", dp_from="AGI", wp_from="CHA")
    assert party["Bran"].defenses == {"DP": 3, "WP": 1}


def test_relations_name_the_neighbours_and_are_worth_a_die(party):
    assert relations(party.game, party.sheet("Brannoch")) == [
        "Odile was there when it cracked.",
        "Wren wants lessons, and will not be put off.",
    ]
    party.call("Brannoch", stat="AGI")
    assert party.switch("relation:left").why == "4 dice = AGI 3 + Relation 1"


def test_a_flipped_avatar_leaves_base_stats_of_one(party):
    party.wound("Brannoch", "underdelver")
    sheet = party.sheet("Brannoch")
    assert [sheet.stat(stat) for stat in ("CHA", "INT", "AGI", "STR")] == [1, 3, 1, 2]
    assert (sheet.traits, sheet.senses, sheet.heroics_ready) == ([], ["Mage"], [False, True, True])
    assert party["Brannoch"].defenses == {"DP": 2, "WP": 3}


def test_healing_raises_the_maximum_only(party):
    party.wound("Brannoch", "bell-fist")
    party.do("fate", who="Brannoch", what="heal")
    assert (
        party["Brannoch"].flipped,
        party.dp("Brannoch"),
        party.sheet("Brannoch").maximum("DP"),
    ) == ([], 6, 7)


def test_the_player_picks_which_wound_heals(party):
    party.wound("Wren", "poacher")
    party.wound("Wren", "birchkin")
    party.refuses(
        "Nothing has healed", "flip", "overrule", who="Wren", card="poacher", face_up=True
    )
    party.do("fate", who="Wren", what="heal")
    party.flip("Wren", "birchkin", face_up=True)
    assert party["Wren"].flipped == ["poacher"]


def test_wounds_queue_and_flip_by_themselves_when_there_is_no_choice(party):
    for owed in (1, 2):
        party.do("fate", who="Wren", what="wound")
        assert (party["Wren"].owed_wounds, party["Wren"].flipped) == (owed, [])
    party.do("fate", who="Wren", what="wound")
    assert (len(party["Wren"].flipped), party.setbacks("Wren")) == (3, {"Incapacitated": None})


def test_an_incapacitated_hero_dies_when_the_gm_confirms_and_the_seat_drafts_again(party):
    party.do("inflict", who="Brannoch", setback="Incapacitated")
    party.throw(2)
    party.refuses("can't act", "call", "overrule", who="Brannoch", stat="STR")
    party.refuses("not run out", "fate", "overrule", who="Brannoch", what="death")
    party.do("take_turns", on=True)
    party.end_turn(4)
    assert (party.setbacks("Brannoch"), party["Brannoch"].dead) == ({"Incapacitated": 0}, False)
    party.do("fate", who="Brannoch", what="death")
    party.do("new_hero", seat=1)
    assert len(party.game.seat(1).draft.hand) == 3


def test_tending_stops_the_count_and_healing_ends_it(party):
    party.do("inflict", who="Wren", setback="Incapacitated")
    party.throw(1)
    party.do("aid", who="Odile", ally="Wren", setback="Incapacitated")
    party.do("step_time", who="Wren")
    assert party.setbacks("Wren") == {"Incapacitated": 1}
    party.do("fate", who="Wren", what="heal")
    party.flip("Wren", "poacher", face_up=True)
    assert party.setbacks("Wren") == {}


def test_fully_healing_leaves_only_external_setbacks(party):
    party.wound("Wren", "poacher")
    party.suffer("Wren", "Poisoned")
    party.suffer("Wren", "Restrained")
    party.do("fate", who="Wren", what="fully_heal")
    assert (party["Wren"].flipped, party.setbacks("Wren"), party.dp("Wren")) == (
        [],
        {"Restrained": None},
        2,
    )


def test_rest_refreshes_recharges_and_heals_one_wound(party):
    party.do("use_power", who="Wren", power="Become the Thicket")
    party.do("set", who="Wren", defenses={"WP": 1})
    party.wound("Wren", "poacher")
    party.wound("Wren", "raised-by-geese")
    party.do("rest")
    assert (party.wp("Wren"), party["Wren"].spent, party["Wren"].owed_healing) == (4, [], 1)


@pytest.mark.parametrize(("choice", "lasting"), [("keep", ["Oathlight"]), ("recharge", [])])
def test_a_lasting_heroic_need_not_be_recharged(choice, lasting):
    session = Session(Ash=("cragborn", "reaver", "oathbound"))
    session.do("use_power", who="Ash", power="Oathlight")
    session.do("sustain", who="Ash", power="Oathlight", what=choice)
    session.do("rest")
    assert session["Ash"].lasting == session["Ash"].spent == lasting


def test_the_starter_deck_is_whole_and_uses_the_whole_vocabulary():
    deck = starter_deck()
    kinds = [card.kind for card in deck.cards]
    assert [kinds.count(kind) for kind in ("Avatar", "Profession", "Legend")] == [18, 18, 18]
    assert len(deck.foes) == 20
    powers = [power for card in deck.cards for power in card.powers]
    verbs = {
        verb
        for kind in get_args(get_args(effects.Effect)[0])
        for verb in get_args(kind.model_fields["do"].annotation)
    }
    assert {effect.do for power in powers for effect in power.effects} == verbs
    assert {sense for card in deck.cards for sense in card.senses} == set(get_args(Sense))
    assert {power.lasts for power in powers} == {None, "turn", "fight", "recharged"}
    assert all([p.timing for p in card.powers].count("Heroic") == 1 for card in deck.cards)
    assert {*get_args(Sense), *Setback} <= set(glossary())


@pytest.mark.parametrize("card", starter_deck().cards, ids=lambda card: card.id)
def test_every_starter_power_can_be_used(card):
    plain = {"Avatar": "cragborn", "Profession": "reaver", "Legend": "oathbound"} | {
        card.kind: card.id
    }
    for power in (power for power in card.powers if power.timing != "Passive"):
        session = Session(Ash=tuple(plain.values()))
        session.foe("Ogre", wounds=5)
        target = {"ally": ["Ash"], "enemy": ["Ogre"]}.get(
            power.target, ["Ogre"] if power.role == "attack" and power.is_rolled else []
        )
        session.do(
            "call" if power.is_rolled else "use_power", who="Ash", power=power.name, targets=target
        )
        if power.is_rolled:
            assert session.throw(*[6] * session.pool.dice).status == "scored"
        assert power.name in " ".join(session.told)
        assert (power.name in session["Ash"].spent) == (power.timing == "Heroic")
