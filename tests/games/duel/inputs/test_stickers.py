"""A deck that is learnt by playing it, and counter mode by buttons."""

import pytest

from tests.games.duel.inputs.baize import SIDEWAYS, Baize
from tests.games.duel.rules.duelling import ANN, BO
from tests.kits import send, settle

pytestmark = pytest.mark.duel
RAM = {"kind": "champion", "offense": 7, "defense": 5, "keywords": ["Blitz"], "cost": 1}


def saved(baize):
    baize.table.card_saver.wait()
    settle(baize.table)


def test_a_new_sticker_is_asked_about_once_and_known_in_the_next_game(baize):
    baize.lay(ANN, 640)
    assert baize.side(ANN)["stickers"] == [640]
    assert baize.press(ANN).phase == "main"
    assert "what the card with sticker 640 is" in baize.objection
    baize.enter(seat=ANN, card=640, **RAM)
    assert (baize.side(ANN)["stickers"], baize.chores(ANN)) == ([], {})
    baize.turn(ANN, 640, SIDEWAYS)
    baize.press(ANN)
    assert baize.press(BO).seat(BO).health == 23

    saved(baize)
    later = Baize(baize.table).begin()
    assert later.lay(ANN, 640).seat(ANN).gold == 0
    [ram] = later.side(ANN)["champions"]
    assert (ram["offense"], ram["defense"], ram["keywords"]) == (7, 5, ["Blitz"])


def test_a_correction_reaches_the_library_but_never_replaces_written_work(baize):
    library, correct = baize.table.library, {"seat": ANN, "card": 640, "then": "leave"}
    baize.enter(seat=ANN, card=640, **RAM)
    saved(baize)
    baize.enter(**correct, **RAM | {"defense": 4})
    saved(baize)
    assert library.card(640).defense == 4
    library.put(written := library.card(640).model_copy(update={"text": "Bleat."}))
    settle(baize.table)
    baize.enter(**correct, **RAM | {"defense": 3})
    saved(baize)
    assert (library.card(640), baize.side(ANN)["champions"][0]["defense"]) == (written, 3)


def test_a_press_does_not_silently_pass_over_a_champion_with_no_sticker(baize):
    baize.lay(ANN, "Keyhole Spy")
    baize.enter(seat=ANN, **RAM)
    assert baize.press(ANN).phase == "main"
    assert "With no sticker, Champion 1" in baize.side(ANN)["prompt"]["text"]
    assert baize.press(ANN).phase == "offer"


def test_counter_mode_by_buttons_alone_ignores_the_cards(table):
    baize = Baize(table)
    baize.new_duel()
    send(table, "duel_rules", counter=True)
    baize.look()
    assert (baize.lay(ANN, "Keyhole Spy").champions, baize.objection) == ([], "")
    baize.push(ANN, held=True)
    baize.push(None, held=True)
    for seat in (BO, ANN, BO, BO, BO, BO, ANN):
        baize.push(seat)
    game = baize.game
    assert (game.phase, game.seat(ANN).gold, game.seat(BO).health) == ("main", 0, 27)
    assert baize.end_turn().active == BO
    assert table.snapshot.lights.active == "seat2"
