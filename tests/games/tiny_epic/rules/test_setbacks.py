import pytest

from tests.games.tiny_epic.rules.session import Session

pytestmark = pytest.mark.rulebook

BOOK = {  # Turns, the Stat that Clears it for Brannoch, the Stat that Aids
    "Blinded": (3, "STR", "INT"),
    "Charmed": (None, "INT", "CHA"),
    "Confused": (3, "INT", "CHA"),
    "Dazed": (3, "INT", "INT"),
    "Disarmed": (3, "AGI", None),
    "Dominated": (None, "INT", "CHA"),
    "Fear": (3, "INT", "CHA"),
    "Frozen": (3, "INT", "INT"),
    "Grappled": (None, "STR", None),
    "Poisoned": (3, "STR", "INT"),
    "Restrained": (None, "STR", None),
    "Stunned": (3, "STR", "INT"),
    "Toad": (None, "INT", "INT"),
}


@pytest.mark.parametrize("setback", BOOK)
def test_three_successes_clear_it_at_once_or_by_aid(party, setback):
    turns, clear, aid = BOOK[setback]
    party.do("inflict", who="Brannoch", setback=setback)
    assert party.pool.stat == clear
    party.score(3)
    assert party.setbacks("Brannoch") == {}
    party.suffer("Brannoch", setback)
    assert party.setbacks("Brannoch") == {setback: turns}
    if aid:
        party.do("aid", who="Odile", ally="Brannoch", setback=setback)
        assert party.pool.stat == aid
        party.score(3)
        assert party.setbacks("Brannoch") == {}


def test_successes_and_turns_wear_down_a_timed_setback(fight):
    fight.do("inflict", who="Brannoch", setback="Stunned", potent=True)
    fight.score(3)
    assert fight.setbacks("Brannoch") == {"Stunned": 2}
    fight.end_turn(4)
    assert fight.setbacks("Brannoch") == {"Stunned": 1}
    fight.end_turn()
    assert fight.setbacks("Brannoch") == {}


def test_a_potent_persistent_setback_takes_five_and_the_gm_allows_new_tries(party):
    party.do("inflict", who="Brannoch", setback="Charmed", potent=True)
    party.score(4)
    assert party.setbacks("Brannoch") == {"Charmed": None}
    party.do("setback", who="Brannoch", setback="Charmed", what="retry")
    party.score(5)
    assert party.setbacks("Brannoch") == {}


def test_outside_a_fight_timed_setbacks_wait_for_the_gm(party):
    party.suffer("Wren", "Dazed", turns=2)
    party.do("step_time", who="Wren")
    assert party.setbacks("Wren") == {"Dazed": 1}
    party.do("setback", who="Wren", setback="Dazed", what="end")
    assert party.setbacks("Wren") == {}


@pytest.mark.parametrize(
    ("setback", "excuse"),
    [
        ("Blinded", "no_sight"),
        ("Fear", "fleeing"),
        ("Grappled", "psychic"),
        ("Restrained", "psychic"),
        ("Stunned", None),
    ],
)
def test_two_fewer_dice(party, setback, excuse):
    party.suffer("Brannoch", setback)
    assert party.call("Brannoch", stat="INT").why == f"6 dice = INT 6 + Profession 2 − {setback} 2"
    if excuse:
        assert party.switch(excuse).dice == 8


@pytest.mark.parametrize("setback", ["Blinded", "Frozen", "Grappled", "Restrained"])
def test_attackers_have_surprise(party, setback):
    party.foe()
    party.suffer("Wren", setback)
    assert party.attack("Bandit", "Wren").bonus == 2


@pytest.mark.parametrize("setback", ["Frozen", "Grappled", "Restrained"])
def test_the_held_cant_move_and_take_dp_from_str(party, setback):
    party.areas("A", "B")
    party.suffer("Wren", setback)
    assert party.dp("Wren") == 2
    party.refuses(setback, "move", "overrule", who="Wren", to="B")
    party.do("setback", who="Wren", setback=setback, what="end")
    assert (party.dp("Wren"), party.sheet("Wren").maximum("DP")) == (2, 10)


@pytest.mark.parametrize(("setback", "stat"), [("Frozen", "INT"), ("Restrained", "AGI")])
def test_a_hold_that_is_cleared_at_once_costs_no_dp(party, setback, stat):
    party.do("inflict", who="Wren", setback=setback)
    assert party.pool.stat == stat
    party.score(3)
    assert party.dp("Wren") == 10


def test_frozen_allows_only_the_psychic():
    session = Session(Mes=("starfallen", "mesmerist", "oathbound"))
    session.foe()
    session.suffer("Mes", "Frozen")
    session.refuses("Frozen", "call", "overrule", who="Mes", attack="melee", targets=["Bandit"])
    assert session.attack("Mes", "Bandit", power="Piercing Stare").dice == 8


def test_charmed(party):
    party.foe()
    party.suffer("Bandit", "Charmed", source="Odile")
    assert party.call("Odile", stat="CHA", targets=["Bandit"]).bonus == 2
    party.score(0)
    party.call("Odile", stat="CHA")
    assert party.switch("charmed").bonus == 2
    party.refuses("friend", "call", "overrule", who="Bandit", attack="melee", targets=["Odile"])


@pytest.mark.parametrize(
    ("face", "afraid", "wp", "may_attack"),
    [
        (1, True, 4, True),
        (2, False, 4, True),
        (3, False, 4, True),
        (4, False, 3, False),
        (5, False, 3, False),
        (6, False, 4, False),
    ],
)
def test_confused_rolls_one_die_at_the_start_of_the_turn(fight, face, afraid, wp, may_attack):
    fight.suffer("Wren", "Confused")
    fight.end_turn(2)
    assert fight.pool.dice == 1
    fight.throw(face)
    assert ("Fear" in fight.setbacks("Wren"), fight.wp("Wren")) == (afraid, wp)
    if may_attack:
        fight.attack("Wren", "Bandit")
    else:
        fight.refuses(
            "Confused", "call", "overrule", who="Wren", attack="melee", targets=["Bandit"]
        )


def test_dazed_leaves_only_talents(party):
    party.suffer("Wren", "Dazed")
    assert party.call("Wren", stat="INT", specialty="Survival").bonus == 0
    assert party.sheet("Wren").move == 4
    party.refuses("Dazed", "use_power", "overrule", who="Wren", power="Become the Thicket")


@pytest.mark.parametrize("setback", ["Disarmed", "Unarmed"])
def test_fighting_without_a_weapon_until_an_ally_hands_one_over(party, setback):
    party.foe()
    party.suffer("Brannoch", setback)
    assert party.attack("Brannoch", "Bandit").dice == 5
    party.score(0)
    assert party.dp("Brannoch") == 6
    party.do("aid", who="Wren", ally="Brannoch", setback=setback)
    assert party.setbacks("Brannoch") == {}


def test_the_trained_need_no_weapon():
    session = Session(Wolf=("wolfkin", "reaver", "oathbound"))
    session.foe()
    session.suffer("Wolf", "Unarmed")
    pool = session.attack("Wolf", "Bandit")
    assert (pool.dice, pool.costs) == (9, [])


def test_dominated_acts_on_its_masters_turn_without_heroics(fight):
    fight.suffer("Brannoch", "Dominated", source="Bandit")
    fight.refuses(
        "master's Turn", "call", "overrule", who="Brannoch", attack="melee", targets=["Wren"]
    )
    fight.end_turn(3)
    fight.refuses(
        "Dominated", "call", "overrule", who="Brannoch", power="Toll the Hour", targets=["Wren"]
    )
    assert fight.attack("Brannoch", "Wren", power="Ringing Blow").dice == 7


def test_fear_with_no_way_out_costs_wp(party):
    party.suffer("Wren", "Fear")
    party.do("setback", who="Wren", setback="Fear", what="cornered")
    assert party.wp("Wren") == 3


@pytest.mark.parametrize(("own", "theirs", "held"), [(3, 2, False), (2, 2, True)])
def test_grappled_is_cleared_by_an_opposed_feat(party, own, theirs, held):
    party.foe()
    party.do("inflict", who="Brannoch", setback="Grappled", source="Bandit")
    party.score(own)
    party.score(theirs)
    assert ("Grappled" in party.setbacks("Brannoch")) == held


def test_the_grappled_are_dragged_until_an_ally_hits_the_grappler(party):
    party.areas("A", "B")
    party.foe(wounds=3)
    party.suffer("Brannoch", "Grappled", source="Bandit")
    party.do("move", who="Bandit", to="B")
    assert party["Brannoch"].area == "B"
    party.attack("Wren", "Bandit", "ranged")
    party.score(3)
    assert party.setbacks("Brannoch") == {}


@pytest.mark.parametrize(("scored", "area", "dp"), [(2, "B", 5), (3, "A", 7)])
def test_knockback_is_immediate(party, scored, area, dp):
    party.areas("A", "B")
    party.do("inflict", who="Brannoch", setback="Knockback")
    party.score(scored)
    assert (party["Brannoch"].area, party.dp("Brannoch"), party.setbacks("Brannoch")) == (
        area,
        dp,
        {},
    )


def test_a_compulsory_loss_at_zero_is_one_wound(party):
    party.do("set", who="Brannoch", defenses={"DP": 0})
    party.suffer("Brannoch", "Knockback")
    assert party["Brannoch"].owed_wounds == 1


def test_poison_takes_dp_until_it_wounds_then_wounds_each_turn(party):
    party.suffer("Brannoch", "Poisoned", potent=True)
    seen = []
    for face in (4, 5, None):
        party.do("step_time", who="Brannoch")
        if face:
            party.throw(face)
        seen.append((party.dp("Brannoch"), party["Brannoch"].owed_wounds))
    assert (seen, party.game.calls) == ([(3, 0), (0, 1), (0, 2)], [])


def test_the_last_turn_of_poison_still_bites(party):
    party.suffer("Brannoch", "Poisoned", turns=1)
    party.do("step_time", who="Brannoch")
    party.throw(2)
    assert (party.dp("Brannoch"), party.setbacks("Brannoch")) == (5, {})


def test_toad(party):
    party.do("set", who="Odile", defenses={"DP": 1})
    party.suffer("Odile", "Toad")
    sheet = party.sheet("Odile")
    assert (sheet.stat("AGI"), sheet.stat("STR"), sheet.size, sheet.move, party.dp("Odile")) == (
        7,
        1,
        "Tiny",
        1,
        7,
    )
    party.refuses("Toad", "use_power", "overrule", who="Odile", power="To Me!")
    party.do("use_power", who="Odile", power="Shed This Skin")
    assert party.setbacks("Odile") == {}
