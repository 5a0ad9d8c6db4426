"""What a press means, what the LEDs say, and who may send what."""

import pytest

from gamekit.errors import Forbidden
from gamekit.viewers import SPECTATOR, Viewer
from table.exports import export_game, read_game
from tests.games.duel.inputs.tabletop import SIDEWAYS, UPSIDE_DOWN, Tabletop
from tests.games.duel.rules.duelling import ANN, BO
from tests.kits import send

pytestmark = pytest.mark.duel


@pytest.fixture
def board(tabletop):
    tabletop.deploy(
        ann=["Lantern Squire", "Hedge Chaplain", "Dovecote Sentry"], bo=["Hill That Walks"]
    )
    return tabletop


def lit(tabletop):
    return tabletop.table.snapshot.lights.turns


def test_two_presses_seat_both_players_and_two_more_keep_their_hands(table):
    tabletop = Tabletop(table)
    table.queue(lambda: table.commands.new_game("Duel", "duel")).result()
    for seat in (ANN, BO, BO):
        tabletop.press(seat)
    assert (table.snapshot.players, lit(tabletop)) == (
        {1: "Player 1", 2: "Player 2"},
        {ANN: "asked"},
    )
    assert tabletop.press(ANN).turn == 1


def test_a_plain_attack_and_no_block_take_two_presses_from_each(board):
    board.turn(ANN, "Lantern Squire", SIDEWAYS)
    assert board.side(ANN)["prompt"]["press"]["label"] == "Attack with Lantern Squire"
    for seat in (ANN, BO, ANN, BO):
        assert lit(board) == {seat: "active"}
        game = board.press(seat)
    assert (game.turn, game.seat(BO).health) == (4, 27)


@pytest.mark.parametrize(("slant", "sloppy"), [(0, 55), (37, -128), (200, 275)])
def test_angles_are_the_owners_and_may_be_sloppy(table, slant, sloppy):
    tabletop = Tabletop(table, slant).begin()
    tabletop.deploy(ann=["Lantern Squire", "Keyhole Spy"], bo=["Hill That Walks"])
    tabletop.turn(ANN, "Lantern Squire", sloppy)
    tabletop.turn(ANN, "Keyhole Spy", 35)
    tabletop.press(ANN)
    tabletop.turn(BO, "Hill That Walks", 150)
    battle = tabletop.press(BO).battle
    assert (len(battle.attackers), len(battle.blockers)) == (1, 1)


def test_a_quick_block_is_never_a_pass(board):
    board.turn(ANN, "Lantern Squire", SIDEWAYS)
    board.press(ANN)
    board.push(BO)
    assert board.look(clear=False).phase == "before_blocks"
    assert board.turn(BO, "Hill That Walks", UPSIDE_DOWN).battle.blocked
    assert board.view()["battle"]["text"] == "Lantern Squire breaks"


def test_a_ground_blocker_against_a_flier_is_refused_with_the_rule(board):
    board.turn(ANN, "Dovecote Sentry", SIDEWAYS)
    board.press(ANN)
    before = board.turn(BO, "Hill That Walks", UPSIDE_DOWN)
    assert board.press(BO) == before
    assert "Only an Airborne champion can block" in board.objection


def test_a_deploying_attacker_is_refused_and_one_with_blitz_may_be_laid_sideways(tabletop):
    tabletop.lay(ANN, "Keyhole Spy", turn=SIDEWAYS)
    assert (tabletop.press(ANN).phase, "deploying" in tabletop.objection) == ("main", True)
    tabletop.turn(ANN, "Keyhole Spy", 0)
    tabletop.lay(ANN, "Gutter Imp", turn=SIDEWAYS)
    assert tabletop.press(ANN).phase == "before_blocks"


def test_a_press_on_the_heels_of_an_illegal_card_does_not_pass(tabletop):
    tabletop.lay(ANN, "Hill That Walks")
    tabletop.lay(ANN, "Avalanche Boar", seen=False)
    assert (tabletop.press(ANN).phase, "costs 1 gold" in tabletop.objection) == ("main", True)


def test_a_press_does_not_answer_a_question_that_its_player_has_not_seen(tabletop):
    tabletop.lay(ANN, "Ash Wolf", seen=False)
    assert tabletop.press(ANN).question.kind == "loyalty"
    assert lit(tabletop) == {ANN: "active and asked"}
    assert (tabletop.press(ANN).question, tabletop.game.phase) == (None, "main")


@pytest.mark.parametrize(
    ("answer", "phase"), [("Attack with", "before_blocks"), ("Hedge Chaplain:", "main")]
)
def test_sideways_is_a_question_when_both_an_attack_and_a_power_are_possible(board, answer, phase):
    before = board.turn(ANN, "Hedge Chaplain", SIDEWAYS)
    assert board.press(ANN) == before == board.press(ANN)
    assert board.side(ANN)["prompt"]["text"] == "Hedge Chaplain: an attack, or a power?"
    game = board.tap(ANN, answer)
    assert (game.phase, bool(game.question)) == (phase, phase == "main")


def test_sideways_is_the_power_with_no_question_when_no_attack_is_possible(board):
    board.end_turn()
    board.press(BO)
    board.turn(ANN, "Hedge Chaplain", SIDEWAYS)
    assert board.press(ANN).question.text.startswith("Hedge Chaplain: Another target")


def test_a_champion_left_sideways_is_a_chore_and_at_a_press_a_question(board):
    board.turn(ANN, "Lantern Squire", SIDEWAYS)
    board.press(ANN)
    board.press(BO)
    board.end_turn()
    before = board.end_turn()
    assert board.chores(ANN) == {"Draw a card": None, "Stand Lantern Squire up": False}
    assert board.press(ANN) == before
    assert board.side(ANN)["prompt"]["text"] == "Left sideways: Lantern Squire. Attacking?"
    board.turn(ANN, "Lantern Squire", 0)
    assert board.chores(ANN)["Stand Lantern Squire up"]
    assert board.press(ANN).phase == "offer"


@pytest.mark.parametrize("pushed_over", [False, True])
def test_a_blocker_out_of_sight_is_asked_about_before_a_pass(board, pushed_over):
    board.turn(ANN, "Lantern Squire", SIDEWAYS)
    board.press(ANN)
    before = board.lay(ANN, "Hill That Walks") if pushed_over else board.lift("Hill That Walks")
    assert board.press(BO) == before
    assert "can't see Hill That Walks" in board.side(BO)["prompt"]["text"]
    assert board.press(BO).seat(BO).health == 27


def test_with_the_camera_gone_a_press_is_asked_about_and_touch_goes_on(board):
    board.table.camera.camera_is("failed", "unplugged")
    board.push(ANN)
    assert "no clear view" in board.side(ANN)["prompt"]["text"]
    board.push(ANN)
    assert board.game.phase == "offer"


def test_a_token_card_attacks_with_all_that_can_and_blocks_with_those_on_it(tabletop):
    tabletop.lay(ANN, "Ring the Bells")
    tabletop.tap(ANN, "Make 6")
    tabletop.lay(ANN, 560)
    tabletop.end_turn()
    tabletop.lay(BO, "Gutter Imp", turn=SIDEWAYS)
    tabletop.press(BO)
    tabletop.lay(ANN, 561, turn=UPSIDE_DOWN)
    assert len(tabletop.press(ANN).battle.blockers) == 1
    tabletop.press(BO)
    tabletop.press(ANN)
    tabletop.end_turn()
    tabletop.lay(ANN, "Harvest Supper")
    tabletop.turn(ANN, 560, SIDEWAYS)
    game = tabletop.press(ANN)
    assert len(game.battle.attackers) == 5
    assert [token.shown_by for token in game.champions if token.deploying] == [561, 561]


def test_an_ambusher_is_laid_flipped_and_blocks_after_the_attacker_has_passed(board):
    board.turn(ANN, "Lantern Squire", SIDEWAYS)
    board.press(ANN)
    board.lay(BO, "River Grandmother", turn=UPSIDE_DOWN)
    board.press(BO)
    board.press(ANN)
    assert board.press(BO).battle.blocked


def test_a_held_button_asks_to_be_stopped_for_and_next_presses_for_whoever_must_act(board):
    board.turn(ANN, "Lantern Squire", SIDEWAYS)
    board.press(ANN)
    board.push(ANN, held=True)
    assert (board.press(None).phase, lit(board)) == ("after_blocks", {ANN: "active"})


def test_a_phone_acts_for_its_own_seat(tabletop):
    table, ann, bo = tabletop.table, Viewer(seat=ANN), Viewer(seat=BO)
    spy = tabletop.marker("Keyhole Spy")
    for viewer in (bo, SPECTATOR):
        with pytest.raises(Forbidden):
            send(table, "play_card", viewer, seat=ANN, card=spy, overrule=True)
    with pytest.raises(Forbidden):
        send(table, "new_game", ann, name="Mine")
    assert send(table, "play_card", ann, seat=ANN, card=spy).champions
    assert "undo" not in tabletop.view(SPECTATOR)
    assert not send(table, "undo", ann, entry=tabletop.view(ann)["undo"]["entry"]).champions


def test_a_duel_is_exported_and_read_back_in_the_middle_of_a_choice(board):
    game = board.lay(ANN, "Forked Sky")
    saved = board.table.queue(lambda: export_game(board.table.journal)).result()
    assert read_game(saved.encode(), board.table.games).game == game
