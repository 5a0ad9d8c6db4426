import math

import cv2
import numpy as np
import pytest

from device.camera.aim_watch import AimWatch
from device.simulated.dice import DieStyle, draw_die, lying
from device.simulated.light import Light, paste
from device.simulated.solids import turn
from device.simulated.tray import HEIGHT, WALL, WIDTH
from overtable.plan import PLAN
from table.aim_advice import with_aim
from tests.kits import tray_with
from vision.aim import aim_of
from vision.frames import Frame
from vision.scene import TableScene
from vision.sightings import Survey
from vision.tray_finder import find_tray

FLOOR = np.float32(
    [[WALL, WALL], [WIDTH - WALL, WALL], [WIDTH - WALL, HEIGHT - WALL], [WALL, HEIGHT - WALL]]
)
ASLANT = np.float32([[300, 140], [860, 170], [960, 640], [180, 600]])


def on_a_table(corners):
    move = cv2.getPerspectiveTransform(FLOOR, corners)
    tray = tray_with([1, 3, 6]).picture()
    return cv2.warpPerspective(tray, move, (1120, 720), borderValue=(150, 170, 190))


def dice_seen_from(degrees, die_px=48):
    canvas = np.full((300, 480, 3), (0.25, 0.42, 0.13), np.float32)
    for number, face in enumerate([2, 3, 5, 6]):
        pose = turn(-math.radians(degrees), 0, 0) @ lying(face, 0.4 * number)
        paste(canvas, draw_die(DieStyle(), pose, die_px, Light()), 80 + 105 * number, 150)
    return cv2.convertScaleAbs(canvas, alpha=235)


def faults(reader, picture):
    survey = Survey(0, 0, None, 1, 200, 0, True, True, (), (), aim=aim_of(reader, picture))
    return [one.what for one in with_aim([], survey, has_dice=True) if not one.ok]


@pytest.mark.parametrize(
    ("picture", "found"),
    [
        (lambda: dice_seen_from(0), []),
        (lambda: dice_seen_from(35), []),
        (lambda: dice_seen_from(60), ["Angle"]),
        (lambda: dice_seen_from(0, die_px=22), ["Distance"]),
        (lambda: cv2.convertScaleAbs(dice_seen_from(0), alpha=1.6), ["Glare"]),
    ],
    ids=["from above", "aslant", "too steep", "too small", "in glare"],
)
def test_the_dice_tell_what_is_wrong_with_the_aim(reader, picture, found):
    assert faults(reader, picture()) == found


def test_the_aim_is_remembered_without_dice_until_the_camera_is_moved(reader):
    watch, empty = AimWatch(lambda job: job(reader)), tray_with([]).picture()
    pictures = [tray_with([1, 3, 6]).picture(), empty, on_a_table(ASLANT * 0.1)]
    scenes = [TableScene(reader, PLAN, Frame.of(0, picture)) for picture in pictures]
    with_dice, without, moved = map(watch.latest, scenes)
    assert (with_dice.is_clear, without.die_px, moved.die_px) == (True, with_dice.die_px, None)


def test_a_tray_is_proposed_until_it_is_drawn(reader):
    picture = on_a_table(ASLANT)
    corners = np.multiply(aim_of(reader, picture).tray, (1120, 720))
    assert np.abs(corners - ASLANT).max() < 35
    assert aim_of(reader, picture, trays=[ASLANT]).tray == ()


def test_a_round_tray_gets_a_box_and_a_bare_table_gets_nothing():
    table = np.random.default_rng(1).normal(150, 3, (720, 1280, 3)).astype(np.uint8)
    assert find_tray(table) is None
    cv2.circle(table, (600, 360), 250, (40, 40, 130), -1)
    corners = find_tray(table)
    assert 240 < cv2.pointPolygonTest(corners, (600, 360), True) < 280
    assert find_tray(table, dice=[(600, 360), (1200, 100)]) is None
