"""The book's worked examples, on starter cards that have the same numbers."""

import pytest

from games.tiny_epic.rules.scoring import outcome, successes
from tests.games.tiny_epic.rules.session import Session, blows

pytestmark = pytest.mark.rulebook


def test_three_cards_add_up_to_a_hero(party):
    sheet = party.sheet("Brannoch")
    assert [sheet.stat(stat) for stat in ("CHA", "INT", "AGI", "STR")] == [1, 8, 3, 7]
    assert (sheet.maximum("DP"), sheet.source_of("DP")) == (7, "STR")
    assert sheet.senses == ["Umbra", "Mage"]


def test_leaping_the_pit_with_one_trait(party):
    party.call("Brannoch", stat="STR")
    assert party.switch("trait:Leaping Before Looking").why == "8 dice = STR 6 + Legend 1 + Trait 1"


def test_flipping_the_legend(party):
    party.wound("Brannoch", "bell-fist")
    assert (party.sheet("Brannoch").stat("STR"), party.dp("Brannoch")) == (6, 6)
    party.refuses(
        "face down", "call", "overrule", who="Brannoch", power="Ringing Blow", targets=["Wren"]
    )


def test_six_dice_with_three_showing_four_or_more():
    assert successes([1, 2, 3, 4, 5, 6]) == 3
    assert outcome(3) == "noteworthy"


def test_talking_her_down():
    session = Session(Odile=("hearthfolk", "poacher", "heir-to-nothing"))
    session.call("Odile", stat="CHA")
    assert session.switch("trait:Knowing Somebody").why == "8 dice = CHA 6 + Legend 1 + Trait 1"


def test_three_successes_on_an_epic_feat(party):
    party.call("Wren", stat="INT", specialty="Survival")
    assert outcome(party.score(3).scored) == "legendary"
    assert party.roll.scored == 5


def test_the_wolf_and_the_goblins(party):
    party.do("set", who="Odile", stat_rulings={"CHA": -2})
    party.do("use_power", who="Odile", power="Wear the Wolf")
    party.foe("Goblin", heads=30)
    party.attack("Odile", "Goblin Squad")
    assert party.switch("power:Last One Standing").dice == 3 + 2 + 7
    assert blows(party.score(5)) == ["hit"]
    assert party["Goblin Squad"].heads == 29

    party.areas("Corner", "Behind")
    for name in ("Brannoch", "Wren"):
        party.do("move", who=name, to="Behind")
    assert party.attack("Goblin Squad", "Odile").dice == 2
    assert blows(party.throw(6, 2)) == ["scratch"]
    assert party.dp("Odile") == 2


def test_an_instant_heroic_grants_allies_dice_for_one_roll(party):
    party.call("Odile", stat="CHA")
    party.score(6)
    party.do("use_power", who="Odile", power="Follow My Lead")
    for name, stat, own in (("Brannoch", "STR", 7), ("Wren", "STR", 2)):
        assert party.call(name, stat=stat).dice == own + 6
        party.score(0)
        assert party.call(name, stat=stat).dice == own
        party.score(0)
    party.refuses("spent", "use_power", "overrule", who="Odile", power="Follow My Lead")


def test_heroic_effort_after_one_success(fight):
    fight.attack("Brannoch", "Bandit", power="Forked Lightning")
    assert fight.score(1).status == "effort"
    assert fight["Bandit"].wounds == 0
    fight.do("heroic_effort", roll=fight.roll.id, use=True)
    assert (fight.roll.scored, fight.wp("Brannoch"), blows(fight.roll)) == (3, 7, ["hit"])
