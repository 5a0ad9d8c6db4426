"""What the live camera knows, and one picture can't show."""

from itertools import chain, islice, zip_longest
from types import SimpleNamespace

import cv2
import numpy as np
import pytest

from device.simulated.dice import lying
from device.simulated.player import DICE_BAG, wait
from device.simulated.tray import DIE_PX, ToyDie
from tests.vision.evening import WatchedTray
from tests.vision.rough_cases import CASES, blurred
from vision.dice.throws.tracker import Witness, first_seen, followed
from vision.sightings import Die, Doubt, Expected


@pytest.fixture
def tray(reader):
    return WatchedTray(reader, seed=3, die_px=DIE_PX)


def doubts(throw):
    return {die.doubt for die in (*throw.reading.dice, *throw.reading.maybes)} - {None}


def test_a_die_that_climbs_squarely_onto_another_is_asked_about(tray):
    first = tray.player.throw_to([5, 2], [(300, 250), (520, 200)])
    second = chain(wait(0.4), tray.player.throw_to([6], [(302, 251)]))
    tray.play(zip_longest(first, second), wait(0.4))
    (roll,) = tray.rolls
    assert {die.face: die.doubt for die in roll.reading.dice} == {2: None, 6: Doubt.STACKED}


@pytest.mark.parametrize("off", [2, 22])
def test_a_die_that_lands_on_one_of_an_earlier_roll_is_asked_about(tray, off):
    tray.play(tray.player.throw_to([5], [(300, 250)]), wait(3.2))
    tray.play(tray.player.throw_to([2], [(300 + off, 250)]), wait(0.4))
    assert [(roll.reading.faces, doubts(roll)) for roll in tray.rolls] == [
        ([5], set()),
        ([2], {Doubt.STACKED}),
    ]


def rolling_ball(tray):
    """Nothing that the reader takes for a die, but it is as large, and it turns as it rolls."""

    def lens(picture):
        to_go = max(0, 1 - tray.t / 0.8) ** 1.7
        middle = (round(560 - 150 * to_go), round(150 + 380 * to_go))
        ball = cv2.circle(picture.copy(), middle, 21, (200, 90, 200), -1, cv2.LINE_AA)
        return cv2.ellipse(ball, middle, (21, 21), 900 * to_go, 0, 180, (230, 190, 90), -1)

    return lens


@pytest.mark.parametrize("faces", [[], [3, 4]])
def test_something_die_sized_that_rolls_in_and_stays_is_asked_about_once(tray, faces):
    tray.lens = rolling_ball(tray)
    tray.play(tray.player.throw_to(faces, [(200, 200), (300, 350)]), wait(1.8))
    tray.play(tray.player.throw_to([6, 1], [(150, 400), (380, 150)]), wait(0.4))
    first, second = tray.rolls
    reading = first.reading
    (ball,) = [d for d in (*reading.unread, *reading.maybes, *reading.dice) if d.x > 500]
    assert (first.sure, np.hypot(ball.x - 560, ball.y - 150) < 15) == (False, True)
    assert (second.reading.faces, second.sure) == ([1, 6], True)


@pytest.mark.parametrize("spoilt_by", ["blur", "a stall"])
def test_dice_that_a_hand_begins_to_gather_before_they_can_be_read_are_asked_about(tray, spoilt_by):
    shown = []

    def lens(picture):
        is_spoilt = 0.5 < tray.t < 1.75
        if spoilt_by == "blur":
            return blurred(picture, 8 * is_spoilt)
        shown[:] = shown if is_spoilt else [picture]
        return shown[0]

    tray.lens, player = lens, tray.player
    tray.play(player.throw_to([2, 4, 6], [(560, 420), (200, 120), (300, 130)]), wait(0.35))
    tray.play(player.pick_up(tray.tray.dice[0]), wait(0.5))
    (roll,) = tray.rolls
    assert roll.reading.faces == [2, 4, 6] or not roll.sure


@pytest.mark.parametrize(("every", "place"), [(1, (360, 470)), (2, (90, 430)), (3, (90, 430))])
def test_a_die_that_came_in_under_the_arm_and_is_snatched_up_is_asked_about(tray, every, place):
    tray.every, player = every, tray.player
    snatched = ToyDie(DICE_BAG[1], 5, np.array(place, float), lying(5, 0.3))
    throw = player.throw_to([2, 4, 6], [(450, 100), (200, 120), (300, 130)])
    tray.play(wait(0.2), islice(throw, 2))
    tray.play(zip_longest(islice(throw, 5), player.cover(snatched)))
    tray.tray.dice.append(snatched)
    tray.play(zip_longest(islice(throw, 5), player._withdraw()))
    tray.play(zip_longest(throw, player.cover(snatched)))
    tray.tray.dice.remove(snatched)
    tray.play(player._withdraw(), wait(0.6))
    (roll,) = tray.rolls
    assert (roll.reading.faces, doubts(roll)) == ([2, 4, 6], {Doubt.HIDDEN})


@pytest.mark.parametrize("off", [0, 0.6, 2])
def test_a_die_that_went_under_a_shadow_is_not_taken_for_its_twin_in_the_next_throw(tray, off):
    tray.play(tray.player.throw_to([5], [(200, 400)]), wait(0.5))
    tray.tray.dice.clear()
    tray.tray.shadow = 150
    tray.play(wait(1.5))
    tray.tray.shadow = None
    tray.play(tray.player.throw_to([5, 2], [(200 + off * DIE_PX, 400), (500, 200)]), wait(0.5))
    assert [roll.reading.faces for roll in tray.rolls] == [[5], [2, 5]]


def test_a_camera_that_repeats_its_frames_is_not_read_in_mid_throw(reader):
    _, rolls = CASES["five frames a second"](reader, 4002)
    assert [roll.reading.faces for roll in rolls] == [[2, 5], [1, 1, 1, 2, 3, 5]]


@pytest.mark.parametrize(("every", "empty_s"), [(2, 0.3), (3, 0.4)])
def test_a_slow_camera_sees_a_short_rest_between_two_throws(tray, every, empty_s):
    tray.every = every
    tray.play(wait(0.2), tray.player.throw_to([6], [(300, 300)]), wait(0.8))
    tray.tray.dice.clear()
    tray.play(wait(empty_s), tray.player.throw_to([6, 5], [(380, 250), (550, 200)]), wait(0.8))
    assert [roll.reading.faces for roll in tray.rolls] == [[6], [5, 6]]


@pytest.mark.parametrize(("x", "doubt"), [(50, Doubt.AT_EDGE), (112, None)])
def test_a_die_on_the_rim_of_an_unmarked_tray_is_asked_about(tray, x, doubt):
    tray.tray._empty[:, :85] = (0.16, 0.3, 0.48)
    tray.tray._drawn = None
    tray.start_camera(die_px=DIE_PX)
    tray.play(tray.player.throw_to([3, 5], [(x, 250), (400, 200)]), wait(0.4))
    assert {die.face: die.doubt for die in tray.rolls[0].reading.dice} == {3: doubt, 5: None}


def test_the_dice_that_a_call_waits_for_are_told_sooner(reader):
    def told_at(called):
        tray = WatchedTray(reader, seed=3, die_px=DIE_PX)
        tray.expected = Expected(dice=(6,) * called)
        tray.play(tray.player.throw([2, 3, 6]), wait(0.4))
        (roll,) = tray.throws
        assert (roll.reading.faces, roll.sure) == ([2, 3, 6], True)
        return roll.t

    assert told_at(3) + 0.1 < told_at(2)


def test_gaps_in_the_video_make_no_roll_and_lose_none(reader):
    """Each die vanishes between two frames, with no hand to be seen, from a softly lit bare mat."""
    tray = WatchedTray(reader, seed=3, die_px=DIE_PX)
    tray.tray._empty[:] = np.linspace(0.7, 1.1, 540)[:, None, None] * (0.25, 0.42, 0.13)
    tray.tray._drawn = None
    tray.start_camera(die_px=DIE_PX)
    for face in (5, 6):
        tray.play(tray.player.throw([face]), wait(0.8))
        tray.tray.dice.clear()
        tray.play(wait(0.3))
    assert [(one.reading.faces, one.amends) for one in tray.throws] == [([5], False), ([6], False)]


def test_a_thrown_die_is_not_taken_for_a_far_larger_thing_that_was_knocked_aside():
    trail = SimpleNamespace(
        stirred=lambda die: True,
        handled=lambda die: False,
        rolled_to=lambda die: False,
        rolled_far_to=lambda die: False,
    )
    witness = Witness(
        trail, SimpleNamespace(hides=lambda die: False), lambda die: True, lambda die: False
    )
    pattern = first_seen([Die(1, 120, 100, 115, Doubt.MAYBE_NO_DIE)], 0)
    dice = [Die(5, 125, 180, 38), Die(3, 80, 215, 38), Die(1, 65, 270, 38)]
    assert [one.die for one in followed(pattern, dice, 1, witness).thrown] == dice
