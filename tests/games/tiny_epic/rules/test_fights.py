import pytest

from tests.games.tiny_epic.rules.session import Session, blows

pytestmark = pytest.mark.rulebook


def test_turns_go_round_the_seats_then_the_foes(fight):
    names = []
    for _ in range(5):
        names.append((fight.whose_turn, fight.game.turn.round))
        fight.end_turn()
    assert names == [("Brannoch", 1), ("Odile", 1), ("Wren", 1), ("Bandit", 1), ("Brannoch", 2)]


def test_the_gm_can_reorder_delay_and_hand_the_turn(fight):
    fight.do("reorder", order=["Brannoch", "Bandit"])
    fight.end_turn(delay=True)
    assert fight.whose_turn == "Bandit"
    fight.end_turn(to="Wren")
    seen = []
    for _ in range(3):
        seen.append(fight.whose_turn)
        fight.end_turn()
    assert (seen, fight.game.turn.round) == (["Wren", "Odile", "Brannoch"], 2)


def test_a_turn_ends_once(fight):
    turn = fight.game.turn.id
    fight.end_turn()
    fight.refuses("already over", "end_turn", turn=turn)


def test_one_action_on_ones_own_turn(fight):
    fight.refuses(
        "not Wren's Turn", "call", "overrule", who="Wren", attack="melee", targets=["Bandit"]
    )
    fight.attack("Brannoch", "Bandit")
    fight.score(0)
    fight.refuses("already acted", "defend_others", "overrule", who="Brannoch")
    fight.do("use_power", who="Odile", power="Follow My Lead")


def test_an_extra_attack(fight):
    fight.end_turn(to="Wren")
    for kind in ("melee", "ranged"):
        fight.attack("Wren", "Bandit", kind)
        fight.score(0)
    fight.refuses(
        "already acted", "call", "overrule", who="Wren", attack="ranged", targets=["Bandit"]
    )


@pytest.mark.parametrize(
    ("scored", "sixes", "landed", "wounds", "dp"),
    [(3, 0, "hit", 1, 3), (2, 2, "scratch", 0, 2), (2, 0, "miss", 0, 3)],
)
def test_hit_scratch_and_miss(fight, scored, sixes, landed, wounds, dp):
    fight.attack("Brannoch", "Bandit")
    assert (blows(fight.score(scored, sixes)), fight["Bandit"].wounds, fight.dp("Bandit")) == (
        [landed],
        wounds,
        dp,
    )


def test_each_kind_of_attack_has_its_stat(party):
    party.foe()
    assert [party.attack("Wren", "Bandit", kind).dice for kind in ("melee", "ranged", "magic")] == [
        2,
        10,
        4,
    ]


def test_a_scratch_to_zero_wounds_and_then_no_roll_is_needed(party):
    party.foe(dp=1, wounds=3)
    party.foe("Ogre")
    party.do("set", who="Odile", defenses={"DP": 2})
    party.do("set", who="Bandit", kind=party["Bandit"].kind.model_copy(update={"pool": 1}))
    party.attack("Bandit", "Odile")
    party.throw(6)
    party.attack("Bandit", "Odile")
    party.throw(6)
    assert (party.dp("Odile"), party["Odile"].owed_wounds) == (1, 1)
    party.do("set", who="Odile", defenses={"DP": 0})
    assert party.attack("Ogre", "Odile") is None
    assert (party["Odile"].owed_wounds, party.roll.dice) == (2, [])


def test_psychic_attacks_go_for_wp_past_a_defender(fight):
    fight.foe("Marsh Light")
    fight.do("defend_others", who="Brannoch")
    fight.attack("Marsh Light", "Wren", power="Beckon", overrule=True)
    fight.score(1, sixes=1)
    assert (fight.wp("Wren"), fight.wp("Brannoch"), fight.dp("Wren")) == (3, 8, 10)
    assert "Confused" in fight.setbacks("Wren")


def test_defend_others_lasts_until_the_next_turn(fight):
    fight.do("defend_others", who="Brannoch")
    fight.end_turn(3)
    fight.attack("Bandit", "Odile")
    assert blows(fight.score(4, sixes=1)) == ["scratch"]
    assert (fight.dp("Brannoch"), fight.dp("Odile")) == (6, 3)
    fight.end_turn()
    assert not fight["Brannoch"].defending


def test_full_defense_recovers_up_to_the_maximum(fight):
    fight.do("set", who="Brannoch", defenses={"DP": 2})
    assert fight.call("Brannoch", full_defense=True).dice == 7
    fight.score(3)
    assert fight.dp("Brannoch") == 5
    fight.call("Brannoch", full_defense=True, overrule=True)
    fight.score(7)
    assert fight.dp("Brannoch") == 7


def test_dp_but_not_wp_is_refreshed_when_the_fight_ends(fight):
    fight.do("set", who="Wren", defenses={"DP": 1, "WP": 1})
    fight.do("end_fight")
    assert (fight["Wren"].defenses, fight.game.turn) == ({"DP": 10, "WP": 1}, None)


def test_range_visibility_and_cover_cost_two_dice_each(party):
    party.foe()
    assert (
        party.attack("Wren", "Bandit", "ranged", switches=["range", "visibility", "cover"]).dice
        == 4
    )
    far = Session(Rook=("rookfolk", "reaver", "oathbound"))
    far.foe()
    far.refuses(
        "does not apply",
        "call",
        who="Rook",
        attack="ranged",
        targets=["Bandit"],
        switches=["range"],
    )


@pytest.mark.parametrize(
    ("wish", "dp"),
    [
        ({"attack": "magic"}, 6),
        ({"power": "Forked Lightning"}, 7),
        ({"attack": "magic", "switches": ["safe"]}, 7),
    ],
)
def test_shooting_under_threat_costs_dp_unless_heroic(fight, wish, dp):
    fight.areas("Yard")
    fight.call("Brannoch", targets=["Bandit"], **wish)
    fight.score(3)
    assert fight.dp("Brannoch") == dp


def test_all_out_attack(fight):
    fight.attack("Brannoch", "Bandit", switches=["all_out"])
    assert (blows(fight.score(0)), fight.dp("Brannoch")) == (["scratch"], 6)


def test_last_shot_until_an_ally_brings_more(party):
    party.foe(wounds=3)
    party.attack("Wren", "Bandit", "ranged", switches=["last_shot"])
    assert party.score(1).scored == 3
    party.refuses("Last Shot", "call", "overrule", who="Wren", attack="ranged", targets=["Bandit"])
    party.do("aid", who="Odile", ally="Wren")
    assert party.attack("Wren", "Bandit", "ranged").dice == 10


def test_surprise_counts_once_and_senses_are_a_reminder(party):
    party.foe("Dire Wolf")
    notes = {switch.key: switch.note for switch in party.attack("Wren", "Dire Wolf").switches}
    assert notes["surprise"] == "Dire Wolf has Scent"
    assert party.switch("surprise").bonus == 2
    party.do("set", who="Wren", invisible=True)
    assert party.pool.bonus == 2


def test_invisibility(fight):
    fight.end_turn(to="Wren")
    fight.do("set", who="Wren", defenses={"DP": 1})
    fight.do("use_power", who="Wren", power="Become the Thicket")
    assert fight.dp("Wren") == 10
    fight.foe("Old Red Dragon")
    assert fight.attack("Bandit", "Wren", overrule=True).dice == 4 - 2
    fight.score(0)
    assert fight.attack("Old Red Dragon", "Wren", overrule=True).dice == 11
    fight.do("cancel", call=fight.game.current_call.id)
    assert fight.attack("Wren", "Bandit", "ranged").bonus == 2
    fight.score(0)
    assert not fight["Wren"].invisible


def test_intangibility():
    session = Session(Star=("starfallen", "mesmerist", "oathbound"))
    session.foe("Barrow Wraith", wounds=9)
    for wish, landed in (
        ({"attack": "magic"}, "miss"),
        ({"power": "Piercing Stare"}, "hit"),
        ({"power": "Comet"}, "hit"),
    ):
        session.call("Star", targets=["Barrow Wraith"], **wish)
        assert blows(session.score(6)) == [landed]


def test_a_power_that_lasts_a_turn(fight):
    fight.do("use_power", who="Brannoch", power="Walk the Seam")
    fight.end_turn(3)
    assert fight.sheet("Brannoch").intangible
    fight.end_turn()
    assert not fight.sheet("Brannoch").intangible


def test_resistance_removes_sixes_first(party):
    party.foe("Black Knight")
    party.attack("Brannoch", "Black Knight")
    assert blows(party.score(6, sixes=1)) == ["miss"]
    party.do("repeat", roll=party.roll.id)
    assert blows(party.score(6, sixes=2)) == ["scratch"]


def test_an_area_attack_on_enemies_spares_allies_and_other_areas(party):
    party.areas("Here", "There")
    party.foe(area="Here")
    party.foe("Ogre", area="Here")
    party.foe("Harpy", area="There")
    party.attack("Brannoch", "Bandit", power="Forked Lightning")
    assert [result.target for result in party.score(4).results] == [
        party["Bandit"].id,
        party["Ogre"].id,
    ]
    party.foe("Hill Giant", area="There")
    while party.game.current_call:
        party.score(0)
    party.attack("Hill Giant", "Wren", power="Boulder")
    assert len(party.score(0).results) == 4  # the party and the Ogre


def test_a_squad_attacks_its_whole_area_and_is_worn_down(party):
    party.foe("Goblin", heads=40)
    party.attack("Goblin Squad", "Wren")
    assert blows(party.throw(6, 1)) == ["scratch"] * 3
    party.attack("Brannoch", "Goblin Squad")
    party.score(1, sixes=1)
    assert party.dp("Goblin Squad") == 1
    party.attack("Brannoch", "Goblin Squad")
    party.score(1)
    assert (party["Goblin Squad"].heads, party.dp("Goblin Squad")) == (39, 2)


@pytest.mark.parametrize(("limit", "left"), [(None, 10), (5, 35)])
def test_an_area_hit_fells_all_that_fit_in_the_area(party, limit, left):
    party.foe("Goblin", heads=40)
    party.attack("Brannoch", "Goblin Squad", power="Forked Lightning")
    party.do("adjust_call", call=party.game.current_call.id, most_felled=limit)
    party.score(3)
    assert party["Goblin Squad"].heads == left


def test_melee_on_those_two_sizes_smaller_sweeps_only_them(party):
    party.foe("Rat", heads=50)
    party.foe()
    party.attack("Odile", "Rat Squad")
    party.score(3)
    assert (party["Rat Squad"].heads, party["Bandit"].heads) == (0, 1)


def test_the_gm_splits_a_squad(party):
    party.foe("Goblin", heads=5)
    party.do("split", who="Goblin Squad", singles=2)
    assert [(foe.name, foe.heads) for foe in party.game.foes] == [
        ("Goblin Squad", 3),
        ("Goblin", 1),
        ("Goblin 2", 1),
    ]


@pytest.mark.parametrize(
    ("name", "reach"), [("Ogre", 0), ("Old Red Dragon", 1), ("Harbour Kraken", 2)]
)
def test_melee_reach(party, name, reach):
    party.areas("0", "1", "2", "3")
    party.foe(name, area=str(reach + 1))
    party.refuses("reach", "call", "overrule", who=name, attack="melee", targets=["Wren"])
    party.do("set", who=name, area=str(reach))
    assert party.attack(name, "Wren").dice > 0


def test_move_by_size(party):
    moves = {}
    for size in ("Minuscule", "Tiny", "Small", "Medium", "Large", "Giant", "Massive", "Colossal"):
        party.do("set", who="Odile", size_ruling=size)
        moves[size] = party.sheet("Odile").move
    assert list(moves.values()) == [1, 1, 2, 2, 4, 4, 4, 8]


def test_what_a_move_costs(fight):
    fight.areas("A", "B", "C", "D", "E", hazardous=("C",))
    fight.do("move", who="Brannoch", to="E")
    assert fight.dp("Brannoch") == 7 - 1 - 1 - 2  # the Bandit, the hazard, two extra Areas
    fight.end_turn(2)
    fight.do("move", who="Wren", to="E")
    assert fight.dp("Wren") == 10 - 1  # an extra Move, and sure of foot


def test_a_move_that_runs_out_of_dp_wounds_and_stops(fight):
    fight.areas("A", "B", "C", "D", hazardous=("B",))
    fight.do("set", who="Brannoch", defenses={"DP": 2})
    fight.refuses("That is a Wound", "move", "accept_wound", who="Brannoch", to="D")
    fight.do("move", who="Brannoch", to="D", accept_wound=True)
    assert (fight["Brannoch"].area, fight["Brannoch"].owed_wounds) == ("B", 1)
    fight.refuses("any more", "move", "overrule", who="Brannoch", to="C")


def test_very_different_sizes_pass_freely_and_the_massive_step_over_a_hazard(party):
    party.areas("A", "B", "C", hazardous=("B", "C"))
    party.foe("Old Red Dragon")
    party.do("start_fight")
    party.end_turn(to="Old Red Dragon")
    party.do("move", who="Old Red Dragon", to="C")
    assert party.dp("Old Red Dragon") == 8 - 1


def test_a_prepared_encounter_starts_with_one_move(party):
    ogre = next(foe for foe in party.deck.foes if foe.name == "Ogre")
    party.do(
        "save_encounter",
        encounter={
            "name": "Den",
            "areas": [{"name": "Door"}, {"name": "Lair"}],
            "foes": [{"kind": ogre, "area": "Lair", "hidden": True}],
        },
    )
    party.do("start_fight", encounter="Den")
    assert (party["Ogre"].area, party["Wren"].area) == ("Lair", "Door")
    party.end_turn(3)
    assert party.whose_turn == "Brannoch"  # a hidden foe waits
    party.attack("Ogre", "Wren", "ranged", overrule=True)
    party.score(0)
    assert not party["Ogre"].hidden
