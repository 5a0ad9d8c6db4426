"""What the other dice say of how a flat one leans."""

import numpy as np
import pytest

from vision.dice.close_look import FaceEstimate
from vision.dice.finder import Candidate
from vision.dice.findings import Finding
from vision.dice.perspective import Leaning, Perspective
from vision.dice.reader import leaning_of
from vision.dice.steep import tops_beside
from vision.sightings import Die


def cube(x, y, *lean):
    return Leaning(x, y, 1, np.array([[*lean, 1]]))


def agreements(dice):
    flat = Perspective(dice, 1000)
    return [flat.agreement(at, die.leans)[0] for at, die in enumerate(dice)]


def test_dice_that_all_lean_alike_are_flat_and_one_that_does_not_stands_out():
    *alike, odd = agreements(
        [*(cube(100 * at, 300, 0, -0.7) for at in range(4)), cube(500, 300, 0, 0)]
    )
    assert (min(alike) > 0.8, odd < 0.01) == (True, True)


def test_a_wide_lens_turns_flat_dice_outward():
    dice = [
        cube(x, y, (x - 500) / 1250, (y - 500) / 1250) for x in (50, 500, 950) for y in (100, 900)
    ]
    assert min(agreements(dice)) > 0.8


def test_a_lone_die_has_nobody_to_vouch_for_it():
    assert agreements([cube(0, 0, 0.5, 0)]) == [0]


@pytest.mark.parametrize(("cubes", "top"), [(0, 0), (2, 1)])
def test_other_dice_tell_which_face_of_a_d20_is_on_top(cubes, top):
    d20 = Leaning(300, 300, 1, np.array([[0, 0.15, 0.85], [0, -0.55, 0.15]]))
    flat = Perspective([d20, *(cube(100 * at, 300, 0, -0.55) for at in range(cubes))], 1000)
    assert flat.reweighed(0, d20.leans).argmax() == top


@pytest.mark.parametrize(
    ("lean", "is_die", "again"),
    [
        pytest.param((0, -0.2), 0.95, [(100, 115, 50)], id="a side"),
        pytest.param((0, 0.4), 0.95, [], id="a top like the others"),
        pytest.param((0, 0.4), 0.2, [(100, 112.5, 50)], id="the whole body"),
    ],
)
def test_among_dice_seen_aslant_a_doubtful_thing_is_tried_as_their_top(lean, is_die, again):
    def finding(x, lean, is_die):
        odds = np.array([1 - is_die, 0, 0, is_die, 0, 0, 0])
        return Finding(
            Candidate(x, 100, 50, 0.99),
            FaceEstimate(x, 100, 50, odds, 0, np.array(lean), 0.99, 0, 0),
        )

    findings = [
        finding(100, lean, is_die),
        *(finding(200 + 70 * at, (0, 0.4), 1) for at in range(5)),
    ]
    flat = Perspective([one.leaning() for one in findings], 1000)
    tops = [(top.found.x, top.found.y, top.found.size) for top in tops_beside(findings, flat)]
    assert tops == [pytest.approx(top, abs=2) for top in again]


def test_d20s_show_a_slanting_camera_by_the_face_that_they_all_have_in_one_place():
    turned_to_camera = 0.25 * np.exp(2j * np.arange(8))
    earlier = [
        leaning_of(Die(1, 100, 100, 50, leans=((at.real, at.imag, 0.85), (0, -0.64, 0.1))))
        for at in turned_to_camera
    ]
    new = Leaning(100, 100, 1, np.array([(0.2, 0, 0.85), (0, -0.64, 0.1)]))
    assert Perspective([new, *earlier], 1000).reweighed(0, new.leans).argmax() == 1
