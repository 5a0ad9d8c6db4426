import math

import cv2
import numpy as np
import pytest

from device.simulated.dice import DieStyle, draw_die, lying
from device.simulated.hand import draw_hand
from device.simulated.light import Light, paste
from device.simulated.player import DICE_BAG
from device.simulated.solids import turn
from device.simulated.tray import DIE_PX, FELTS, SimulatedTray, ToyDie
from tests.kits import FIXTURES, tray_with
from tests.vision.mishaps import stack, tray_after
from vision.dice.inputs import Pyramid
from vision.dice.pips import layout_fits, squared_face
from vision.dice.reader import MODELS
from vision.pictures import load
from vision.sightings import Doubt


def with_sprites(picture, *sprites):
    canvas = picture.astype(np.float32) / 255
    for sprite, x, y in sprites:
        paste(canvas, sprite, x, y)
    return cv2.GaussianBlur(cv2.convertScaleAbs(canvas, alpha=255), (3, 3), 0.6)


def test_the_models_fit_in_two_megabytes():
    assert sum(path.stat().st_size for path in MODELS.iterdir()) <= 2_000_000


@pytest.mark.parametrize("die_px", [None, DIE_PX])
def test_thirty_mixed_dice_each_with_its_place(reader, die_px):
    tray = tray_with([1, 2, 3, 4, 5, 6] * 5)
    reading = reader.read(tray.picture(), die_px)
    assert (len(reading.dice), reading.sure) == (30, True)
    for real in tray.dice:
        seen = min(reading.dice, key=lambda die: math.dist((die.x, die.y), real.place))
        assert (seen.face, math.dist((seen.x, seen.y), real.place) < DIE_PX / 5) == (
            real.face,
            True,
        )


def test_dice_packed_face_to_face(reader):
    tray = tray_with([])
    faces = [6, 1, 3, 6, 2, 4, 5, 5, 1]
    tray.dice = [
        ToyDie(DieStyle(), face, np.array([300 + at % 3 * 45, 220 + at // 3 * 45]), lying(face, 0))
        for at, face in enumerate(faces)
    ]
    assert reader.read(tray.picture()).faces == sorted(faces)


@pytest.mark.parametrize("scale", [0.6, 5.5])
def test_small_pictures_and_twelve_megapixels(reader, scale):
    picture = cv2.resize(tray_with([1, 3, 4, 6]).picture(), None, fx=scale, fy=scale)
    assert reader.read(picture).faces == [1, 3, 4, 6]


@pytest.mark.parametrize("shape", [(1, 1), (3, 900), (540, 720)])
@pytest.mark.parametrize("die_px", [None, 12, 4000])
def test_a_blank_picture_has_no_dice(reader, shape, die_px):
    reading = reader.read(np.full((*shape, 3), 90, np.uint8), die_px)
    assert (reading.dice, reading.sure) == ((), True)


@pytest.mark.parametrize("seed", range(12))
def test_a_cocked_die_is_flagged(reader, seed):
    rng = np.random.default_rng(seed)
    tray = tray_with([1 + seed % 6, 2, 5, 3], seed)
    tip, bearing = rng.uniform(0.5, 0.9), rng.uniform(0, math.tau)
    tray.dice[0].pose = (
        turn(tip * math.cos(bearing), tip * math.sin(bearing), 0) @ tray.dice[0].pose
    )
    reading = reader.read(tray.picture(), DIE_PX)
    doubted = [die for die in reading.dice + reading.maybes if not die.sure]
    assert doubted
    assert all(math.dist((die.x, die.y), tray.dice[0].place) < DIE_PX for die in doubted)


def test_a_cocked_dies_side_is_not_counted_as_a_small_die(reader):
    counts = []
    for seed in range(12):
        tray, place = SimulatedTray(np.random.default_rng(seed), FELTS[2]), np.array([380.5, 230.5])
        pose = turn(0.762, 0.07, 1.325 + seed / 200)
        tray.dice = [ToyDie(DICE_BAG[2], 1, place, pose)]
        reading = reader.read(tray.picture(), 42)
        counts.append(sum(die.sure for die in reading.dice))
    assert counts == [0] * 12


def test_stacked_half_hidden_and_half_out_are_flagged(reader):
    def die(face, spin):
        return draw_die(DieStyle(), lying(face, spin), DIE_PX, Light())

    empty, finger = tray_with([]).picture(), draw_hand(DIE_PX, -0.15, 1, (0.5, 0.6, 0.8))
    hidden = with_sprites(empty, (die(6, 0.3), 400, 300), (finger, 400 - 6.85 * DIE_PX, 300))
    stacked = with_sprites(empty, (die(5, 0), 300, 300), (die(3, 0.6), 312, 309))
    half_out = with_sprites(empty, (die(5, 0.2), 300, 300))[:, :307]
    assert [reader.read(picture).sure for picture in (stacked, hidden, half_out)] == [False] * 3
    assert [die.doubt for die in reader.read(stacked).dice] == [Doubt.STACKED]
    assert reader.read(half_out).dice[0].doubt == Doubt.AT_EDGE


@pytest.mark.parametrize("count", [1, 4])
def test_most_stacks_are_flagged(reader, count):
    trays = (tray_after(stack, seed, count) for seed in range(30))
    assert sum(not reader.read(tray.picture(), DIE_PX).sure for tray in trays) >= 27


@pytest.mark.parametrize("quarter", range(4))
def test_a_lone_die_on_its_edge_is_flagged_whichever_way_it_leans(reader, quarter):
    tray = tray_with([])
    pose = turn(0, 0, quarter * math.pi / 2) @ turn(0.72, 0.1, 0) @ lying(3, 0)
    tray.dice = [ToyDie(DieStyle(), 3, np.array([360, 270]), pose)]
    assert not reader.read(tray.picture(), DIE_PX).sure


def test_both_faces_of_a_cocked_die_are_one_die(reader):
    reading = reader.read(tray_with([2, 4, 6], cocked=True).picture())
    assert sorted(die.sure for die in (*reading.dice, *reading.maybes)) == [False, True, True]


@pytest.mark.parametrize("share", [0.5, 2])
def test_dice_far_from_the_size_given(reader, share):
    assert reader.read(tray_with([1, 3, 4, 6]).picture(), DIE_PX / share).faces == [1, 3, 4, 6]


def test_beads_coins_tokens_and_markers_are_passed_over_in_silence(reader):
    reading = reader.read(load(FIXTURES / "one-die-among-things.jpg"))
    assert (reading.faces, reading.sure) == ([4], True)


def test_geometry_alone_counts_the_pips():
    tray = tray_with([1, 2, 3, 4, 5, 6] * 2)
    pyramid = Pyramid(tray.picture())
    faces = [
        squared_face(pyramid, *(die.place + (die.place - (360, 270)) * 0.012), DIE_PX, np.zeros(2))
        for die in tray.dice
    ]
    assert list(layout_fits(np.stack(faces)).argmax(axis=1) + 1) == [die.face for die in tray.dice]


def test_a_die_is_not_sure_unless_the_count_agrees(reader, monkeypatch):
    monkeypatch.setattr(
        "vision.dice.examiner.layout_fits",
        lambda faces: np.tile([0.8, 0.9, 0.8, 0.8, 0.8, 0.8], (len(faces), 1)),
    )
    reading = reader.read(tray_with([2, 5]).picture())
    assert {die.face: die.doubt for die in reading.dice} == {2: None, 5: Doubt.UNCLEAR}


def test_reading_in_tiles_finds_just_the_same(reader, monkeypatch):
    def places():
        dice = sorted(reader.read(picture, DIE_PX).dice, key=lambda die: round(die.x))
        return [value for die in dice for value in (die.face, die.x, die.y)]

    picture = tray_with([1, 2, 3, 4, 5, 6] * 3).picture()
    whole = places()
    monkeypatch.setattr("vision.dice.finder._TILE_PX", 64)
    assert (len(whole), places()) == (3 * 18, pytest.approx(whole, abs=0.01))
