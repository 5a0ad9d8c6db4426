import io
import json
import zipfile

import pytest

from gamekit.errors import Refused
from gamekit.viewers import GM
from table.views import view_of
from tests.kits import BRANNOCH, ODILE, WREN, seat, send, settle
from vision.sightings import Die, Doubt, Photo, Reading, Rested, Stirred, Throw


def thrown(began, *faces, amends=False, doubt=None):
    dice = tuple(
        Die(face, 50 * at + 125, 125, 40, doubt if at == 0 else None)
        for at, face in enumerate(faces)
    )
    return Throw(began + 1, began, Reading(dice), Photo(b"jpeg", 100, 100, 200, 100), amends, 1)


@pytest.fixture
def tray(table):
    return table.camera


@pytest.fixture
def called(table, clock):
    """Brannoch's Turn, and a call for 3 dice."""
    heroes = seat(table, BRANNOCH, WREN, ODILE)
    send(table, "take_turns", on=True)
    send(table, "call", who=heroes[0], stat="AGI")
    clock.now += 1
    return heroes


def test_throwing_and_at_once_passing_the_turn_scores_for_the_thrower(table, tray, clock, called):
    began = clock.now
    clock.now += 0.3
    send(table, "end_turn", turn=table.snapshot.state.turn.id)
    tray.see(thrown(began, 4, 5, 1))
    tray.see(thrown(began, 6))
    scored, uncalled = settle(table).rolls
    assert (scored.who, scored.status, scored.scored) == (called[0], "scored", 2)
    assert (uncalled.who, uncalled.status) == (called[0], "loose")
    assert (scored.dice[0].x, scored.dice[0].y, scored.dice[0].size) == (0.625, 0.25, 0.2)


def test_dice_that_moved_before_the_call_are_not_its_answer(table, tray, clock, called):
    clock.now += 5
    send(table, "cancel", call=table.snapshot.state.current_call.id)
    clock.now += 5
    send(table, "call", who=called[1], stat="CHA")
    tray.see(thrown(clock.now - 1, 6, 6, 6))
    assert settle(table).rolls[-1].status == "loose"


def test_the_trays_state_is_on_every_screen(table, tray, clock, called):
    states = []
    for sighting in (
        Stirred(0),
        thrown(clock.now, 1, 2, 3),
        Rested(0, roll_lying=False),
        thrown(clock.now, 1, doubt=Doubt.COCKED),
    ):
        tray.see(sighting)
        settle(table)
        states.append(view_of(table.snapshot, GM)["tray"])
    assert states == ["rolling", "read", "ready", "check"]


def test_a_late_die_amends_the_roll(table, tray, clock, called):
    tray.see(thrown(clock.now, 4, 4))
    tray.see(thrown(clock.now, 4, 4, 6, amends=True))
    (roll,) = settle(table).rolls
    assert (roll.status, roll.scored) == ("scored", 3)
    assert table.queue(table.photos.tally).result()["read"] == 1


def test_the_camera_does_not_bring_back_an_undone_roll(table, tray, clock, called):
    tray.see(thrown(clock.now, 4, 4))
    settle(table)
    send(table, "undo", entry=table.snapshot.undo.entry)
    tray.see(thrown(clock.now, 4, 4, 6, amends=True))
    assert settle(table).rolls == []


def test_an_amendment_that_would_drop_moves_becomes_a_question(table, tray, clock, called):
    tray.see(thrown(clock.now, 4, 4))
    send(table, "count", roll=settle(table).rolls[0].id, what="score")
    tray.see(thrown(clock.now, 4, 4, 6, amends=True))
    assert [roll.status for roll in settle(table).rolls] == ["scored", "check"]


def test_an_unsure_roll_has_no_effect_until_confirmed_on_the_picture_that_was_seen(
    table, tray, clock, called
):
    tray.see(thrown(clock.now, 4, 4, 4, doubt=Doubt.UNCLEAR))
    (roll,) = settle(table).rolls
    assert (roll.status, len(table.snapshot.state.calls)) == ("check", 1)
    with pytest.raises(Refused, match="Look again"):
        send(table, "correct", roll=roll.id, photo="another", faces=[4, 4, 4])
    game = send(table, "correct", roll=roll.id, photo=roll.photo, faces=[4, 4, 4])
    assert (game.rolls[0].status, game.calls) == ("scored", [])
    assert table.queue(table.photos.tally).result() == {
        "read": 1,
        "asked": 1,
        "corrected": 0,
        "corrected_when_sure": 0,
    }


def test_corrected_rolls_are_tallied_and_exported(table, tray, clock, called):
    tray.see(thrown(clock.now, 1, 2, 3))
    (roll,) = settle(table).rolls
    send(table, "correct", roll=roll.id, photo=roll.photo, faces=[1, 0, 3, 6])
    for _ in range(5):
        tray.see(thrown(clock.now, 1))
    assert table.queue(table.photos.tally).result() == {
        "read": 6,
        "asked": 0,
        "corrected": 1,
        "corrected_when_sure": 1,
    }
    archive = zipfile.ZipFile(io.BytesIO(table.queue(table.photos.corrections_zip).result()))
    label = json.loads(archive.read("labels.jsonl"))
    assert (label["read"], label["faces"], archive.read(label["file"])) == (
        [1, 2, 3],
        [1, 3, 6],
        b"jpeg",
    )
