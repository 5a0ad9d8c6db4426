import numpy as np
import pytest

from device.simulated.dice import DieStyle, lying
from device.simulated.player import FPS, wait
from device.simulated.tray import DIE_PX, WIDTH
from tests.vision.evening import WatchedTray, rounds
from vision.sightings import Doubt


@pytest.fixture
def tray(reader):
    return WatchedTray(reader, seed=3)


def rolls(tray):
    return [roll.reading.faces for roll in tray.rolls]


def throw(tray, *faces, **how):
    tray.play(tray.player.throw(faces, **how), wait(0.35))


def test_a_throw_is_read_within_300_ms_of_its_last_movement(tray):
    moved_at, poses = 0, None
    for step in (step for move in (tray.player.throw([2, 3, 6]), wait(0.5)) for step in move):
        tray.play([step])
        if poses != (poses := [die.pose.tobytes() for die in tray.tray.dice]):
            moved_at = tray.t
    assert rolls(tray) == [[2, 3, 6]]
    assert tray.rolls[0].t - moved_at <= 0.3
    assert tray.rolls[0].began <= 5 / FPS


def test_dice_lying_there_when_the_camera_starts_are_no_roll(tray):
    list(tray.player.throw([1, 5]))
    tray.start_camera()
    tray.play(wait(0.4), tray.player.rest_hand(0.4), wait(0.4))
    throw(tray, 3)
    assert rolls(tray) == [[3]]


def test_hands_nudges_pick_ups_shadows_lamps_and_shakes_are_no_rolls(tray):
    player = tray.player
    throw(tray, 1, 4, 4, 6)
    for die in list(tray.tray.dice[:2]):
        tray.play(player.nudge(die, 2), wait(0.4), player.rest_hand(0.5), wait(0.4))
    tray.play(player.walk_past(), player.bump_the_camera(), wait(0.4))
    for lamp in (0.4, 1.2):
        tray.tray.lamp = lamp
        tray.play(wait(0.5))
    for die in list(tray.tray.dice):
        tray.play(player.pick_up(die), wait(0.3))
    assert (rolls(tray), tray.rolls[0].amends) == ([[1, 4, 4, 6]], False)


def test_a_lamp_switched_on_over_dice_in_the_dark_is_no_roll(tray):
    list(tray.player.throw([2, 6]))
    tray.tray.lamp = 0.0
    tray.start_camera()
    tray.play(wait(0.3))
    tray.tray.lamp = 1
    tray.play(wait(0.6))
    assert rolls(tray) == []


@pytest.mark.parametrize("faces", [[5], [2, 2, 6]])
@pytest.mark.parametrize("pause", [0, 0.5])
def test_the_same_faces_twice_are_two_rolls(tray, faces, pause):
    throw(tray, *faces)
    tray.play(tray.player.scoop(), wait(pause))
    throw(tray, *faces)
    assert rolls(tray) == [faces, faces]


def test_dice_left_lying_do_not_count_again(tray):
    throw(tray, 1, 6)
    tray.play(wait(1.5))
    throw(tray, 3, 6)
    assert rolls(tray) == [[1, 6], [3, 6]]


def test_a_late_die_amends_the_roll(tray):
    throw(tray, 2, 4)
    throw(tray, 5)
    assert (rolls(tray), tray.rolls[0].amends) == ([[2, 4, 5]], True)


def test_a_cocked_die_thrown_again_amends_the_roll(tray):
    throw(tray, 1, 3, 4, cocked=True)
    assert not tray.rolls[0].reading.sure
    tray.play(wait(2), tray.player.pick_up(tray.tray.dice[0]), wait(1))
    throw(tray, 6)
    assert (rolls(tray), tray.rolls[0].reading.sure) == ([[3, 4, 6]], True)


def test_a_stacked_die_thrown_again_amends_the_roll_with_the_one_beneath(tray):
    tray.play(step for step, _ in zip(tray.player.throw([5, 2, 6]), range(8), strict=False))
    places = ((300, 300), (315, 308), (560, 120))
    for die, place, spin in zip(tray.tray.dice, places, (0.1, 0.7, 0), strict=True):
        die.style, die.place, die.pose = DieStyle(), np.array(place), lying(die.face, spin)
    tray.play(wait(2))
    assert {die.face: die.doubt for die in tray.rolls[0].reading.dice} == {
        2: Doubt.STACKED,
        6: None,
    }
    tray.play(tray.player.pick_up(tray.tray.dice[1]), wait(2))
    throw(tray, 1)
    assert (rolls(tray), tray.rolls[0].reading.sure) == ([[1, 5, 6]], True)


def test_clear_dice_are_read_once_and_before_they_have_settled(tray, reader, monkeypatch):
    tray.start_camera(die_px=DIE_PX)
    read, times = reader.read, []
    monkeypatch.setattr(reader, "read", lambda *given: times.append(tray.t) or read(*given))
    throw(tray, 2, 5)
    assert (len(times), times.count(tray.rolls[0].t)) == (1, 0)


def test_a_doubtful_die_is_read_in_more_frames(tray, reader, monkeypatch):
    tray.start_camera(die_px=DIE_PX)
    read, times = reader.read, []
    monkeypatch.setattr(reader, "read", lambda *given: times.append(tray.t) or read(*given))
    throw(tray, 2, 5, cocked=True)
    assert (len(times), tray.rolls[0].sure) == (3, False)


def test_dice_swept_up_at_once_still_count(tray):
    tray.play(tray.player.throw([1, 2, 5]), wait(0.2), tray.player.scoop(), wait(0.4))
    assert rolls(tray) == [[1, 2, 5]]


@pytest.mark.parametrize("mm", [12, 19])
def test_dice_of_another_size_than_was_guessed(tray, mm):
    tray.start_camera(520, die_px=DIE_PX * 520 / WIDTH * 16 / mm)
    throw(tray, 1, 2, 6)
    tray.play(tray.player.scoop())
    throw(tray, 2)
    assert (rolls(tray), tray.rolls[0].reading.sure) == ([[1, 2, 6], [2]], True)


def test_a_short_evening_loses_and_doubles_nothing(reader):
    for one in rounds(reader, seed=7, count=12):
        assert [roll.reading.faces for roll in one.rolls] == [one.faces], one.story


@pytest.mark.parametrize(
    ("seed", "throws", "read_s"),
    [
        pytest.param(6000, 17, 0, id="a hand's soft edges are no blur"),
        pytest.param(6011, 10, 0, id="a black die rolls over a black mat"),
        pytest.param(6018, 18, 0, id="a die lands where another has just been taken from"),
        pytest.param(6507, 6, 0.11, id="a dim cocked die that rolled in is no bead"),
    ],
)
def test_an_awkward_evening_ends_with_the_right_roll(reader, seed, throws, read_s):
    *_, last = rounds(reader, seed, throws, read_s)
    assert [roll.reading.faces for roll in last.rolls] == [last.faces]
