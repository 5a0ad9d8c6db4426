"""Counter mode, for any cards at all."""

import pytest

from tests.games.duel.rules.duelling import ANN, BO, Duelling

pytestmark = pytest.mark.duel


@pytest.fixture
def duel():
    return Duelling(begin=False, counter=True)


def steps(duel):
    """Who is asked at each step, if everyone passes."""
    asked = []
    while duel.game.battle:
        asked.append((duel.game.phase, duel.game.priority))
        duel.passes(duel.game.priority)
    return asked


def test_it_begins_with_no_set_up_and_never_runs_out_of_cards(duel):
    assert (duel.game.turn, duel.game.phase, duel.game.chores) == (1, "main", [])
    for _ in range(60):
        duel.end_turn()
    assert (duel.game.turn, duel.game.outcome, duel.game.chores) == (61, None, [])


def test_gold_is_spent_once_and_comes_back_for_both_each_turn(duel):
    duel.do("spend", seat=ANN)
    duel.refuses("no gold left", duel.do, "spend", seat=ANN, appeal=None)
    duel.refuses("nobody responds", duel.do, "spend", seat=BO)
    duel.passes(ANN)
    duel.do("spend", seat=BO)
    duel.passes(BO)
    assert (duel.game.turn, duel.game.phase, duel.ann.gold, duel.bo.gold) == (1, "main", 0, 0)
    duel.end_turn()
    assert (duel.game.active, duel.ann.gold, duel.bo.gold) == (BO, 1, 1)


def test_a_battle_says_who_may_respond(duel):
    duel.do("open_battle", seat=ANN)
    late = [("after_blocks", ANN), ("after_blocks", BO), ("damage", ANN)]
    assert steps(duel) == [("before_blocks", BO), *late]
    duel.do("duel_rules", quick_play=False)
    duel.do("open_battle", seat=ANN)
    assert steps(duel) == [("before_blocks", ANN), ("before_blocks", BO), ("blocks", BO), *late]


def test_health_changes_at_any_time_and_spoils_nobodys_tap(duel):
    moment = duel.game.moment
    duel.do("adjust", seat=BO, health=-7)
    duel.do("pass", seat=ANN, moment=moment)
    duel.do("adjust", seat=BO, health=-23)
    assert duel.game.outcome.winner == ANN
    duel.do("rematch")
    assert (duel.game.turn, duel.bo.health, duel.game.settings.counter) == (1, 30, True)


def test_the_two_modes_do_not_mix(duel):
    duel.refuses("follows no cards", duel.play, ANN, "Ash Wolf", appeal=None)
    duel.do("duel_rules", counter=False)
    assert duel.game.phase == "mulligan"
    duel.refuses("move of counter mode", duel.do, "adjust", seat=ANN, health=5, appeal=None)
    duel.do("duel_rules", counter=True)
    duel.end_turn()
    duel.refuses("between duels", duel.do, "duel_rules", counter=False, appeal=None)
