import numpy as np
import pytest

from vision.frames import Frame
from vision.markers.changes import ChangeGrid

pytestmark = pytest.mark.filterwarnings("error")


def plain(t, colour):
    return Frame.of(t, np.full((360, 640, 3), colour, np.uint8))


def test_a_table_of_one_pure_colour_is_no_arm():
    assert not ChangeGrid(plain(0, (0, 128, 0))).arms(1).any()


def test_a_sleeve_over_the_whole_view_is_an_arm():
    changes = ChangeGrid(plain(0, (60, 110, 30)))
    changes.see(plain(1, (40, 40, 200)))
    assert changes.arms(1).all()
