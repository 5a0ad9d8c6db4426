import cv2
import pytest

from device.simulated.player import wait
from tests.vision.evening import WatchedTray
from tests.vision.rough_cases import CASES, blurred, verdict
from vision.sightings import Doubt


@pytest.mark.parametrize("name", CASES)
def test_no_throw_is_lost_invented_or_cut_short(reader, name):
    assert verdict(*CASES[name](reader, 0)) == "right"


def test_a_throw_that_stays_blurred_is_told_once_and_is_not_sure(reader):
    tray = WatchedTray(reader, seed=3)
    tray.lens = lambda picture: blurred(picture, 9)
    tray.start_camera()
    tray.play(tray.player.throw([2, 3, 5]), wait(1))
    assert [(roll.sure, roll.fault) for roll in tray.rolls] == [(False, Doubt.BLURRED)]


def test_a_throw_in_the_dark_stays_unsure_when_the_lamp_comes_on(reader):
    _, rolls = CASES["the lamp is off as the dice land"](reader, 4002)
    assert [(roll.sure, roll.fault) for roll in rolls] == [(False, Doubt.TOO_DARK)]


def test_a_burnt_out_picture_is_never_sure(reader):
    tray = WatchedTray(reader, seed=3, felt=4)
    tray.lens = lambda picture: cv2.convertScaleAbs(picture, alpha=2.8)
    tray.start_camera()
    tray.play(tray.player.throw([2, 3, 5, 6]), wait(0.5))
    assert [(roll.sure, roll.fault) for roll in tray.rolls] == [(False, Doubt.TOO_BRIGHT)]


def test_dice_left_lying_are_kept_and_those_thrown_again_are_not(reader):
    tray = WatchedTray(reader, seed=3)
    player = tray.player
    tray.play(player.set_down(4), wait(0.3), player.throw([1, 2, 6, 6]), wait(0.4))
    _, one, two, six, _ = tray.tray.dice
    tray.play(player.nudge(six, 2), player.pick_up(one), player.pick_up(two), wait(0.3))
    tray.play(player.throw([3, 6]), wait(0.4), player.scoop(), player.throw([5]), wait(0.4))
    seen = [(roll.reading.faces, [die.face for die in roll.kept]) for roll in tray.rolls]
    assert seen == [([1, 2, 6, 6], []), ([3, 6], [6, 6]), ([5], [])]
