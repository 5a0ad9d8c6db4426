import itertools

import cv2
import numpy as np
import pytest

from device.camera import webcam
from device.camera.sources import CameraError
from device.camera.webcam import Webcam

MANUAL, AUTOMATIC = 1, 3


class Capture:
    """A UVC camera. As most do, it reports the last exposure that was set, not the one it chose."""

    def __init__(self):
        self.controls = {
            cv2.CAP_PROP_AUTO_EXPOSURE: AUTOMATIC,
            cv2.CAP_PROP_EXPOSURE: 156,
            cv2.CAP_PROP_AUTO_WB: 1,
            cv2.CAP_PROP_AUTOFOCUS: 1,
        }
        self.device, self.is_plugged_in, self.released = None, True, False

    def open(self, device):
        self.device = device
        return self

    def isOpened(self):
        return self.is_plugged_in

    def get(self, control):
        return self.controls.get(control, -1)

    def set(self, control, value):
        if known := control in self.controls:
            self.controls[control] = value
        return known

    def read(self):
        is_manual = self.get(cv2.CAP_PROP_AUTO_EXPOSURE) == MANUAL
        light = self.get(cv2.CAP_PROP_EXPOSURE) / 400 if is_manual else 1
        picture = np.full((48, 64, 3), min(255, 120 * light ** (1 / 2.2)), np.uint8)
        return self.is_plugged_in, picture

    def release(self):
        self.released = True


@pytest.fixture
def capture(monkeypatch, tmp_path):
    """A ribbon camera has the first two devices, and each of two webcams has two."""
    for name, first in (("usb-Acme", 2), ("usb-Zenith", 4)):
        for index in (0, 1):
            (tmp_path / f"{name}-video-index{index}").symlink_to(f"../../video{first + index}")
    monkeypatch.setattr(webcam, "BY_ID", tmp_path)
    monkeypatch.setattr(cv2, "VideoCapture", (capture := Capture()).open)
    return capture


def frames_of(number):
    return Webcam(number, itertools.count(step=1 / 30).__next__).frames()


@pytest.mark.parametrize(("number", "device"), [(0, 2), (1, 4), (4, 4)])
def test_webcams_are_counted_without_the_ribbon_camera(capture, number, device):
    next(frames_of(number))
    assert capture.device == device


def test_exposure_colour_and_focus_are_held_and_then_given_back(capture):
    def modes():
        controls = (cv2.CAP_PROP_AUTO_EXPOSURE, cv2.CAP_PROP_AUTO_WB, cv2.CAP_PROP_AUTOFOCUS)
        return [capture.get(control) for control in controls]

    *_, frame = itertools.islice(frames := frames_of(0), 60)
    assert (modes(), frame.picture.mean()) == ([MANUAL, 0, 0], pytest.approx(120, rel=0.1))
    frames.close()
    assert (modes(), capture.released) == ([AUTOMATIC, 1, 1], True)


def test_a_webcam_with_no_controls_gives_frames_until_it_is_unplugged(capture):
    capture.controls = {}
    frames = frames_of(0)
    assert next(frames).picture.mean() == 120
    capture.is_plugged_in = False
    with pytest.raises(CameraError, match="stopped sending"):
        next(frames)
    assert capture.released


@pytest.mark.parametrize(
    ("number", "unplugged", "remedy"),
    [(0, False, "other program"), (7, False, "Choose usb:0"), (0, True, "Plug the webcam in")],
)
def test_a_webcam_that_cant_be_opened_has_its_own_remedy(capture, number, unplugged, remedy):
    capture.is_plugged_in = False
    for link in webcam.BY_ID.iterdir() if unplugged else ():
        link.unlink()
    with pytest.raises(CameraError, match="can't be opened") as caught:
        next(frames_of(number))
    assert remedy in caught.value.remedy
