import itertools
import os
import queue
import signal
import sys

import cv2
import numpy as np
import pytest

from device.camera_process import CameraProcess
from device.cameras import CameraError, Pictures, Webcam
from device.messages import CameraChoice
from device.pi_camera import PiCamera
from tests.device import fake_picamera2
from tests.device.fake_picamera2 import COMMON, Picamera2
from tests.kits import tray_with


@pytest.fixture
def pi(monkeypatch):
    monkeypatch.setitem(sys.modules, "picamera2", fake_picamera2)
    monkeypatch.setitem(sys.modules, "libcamera", fake_picamera2.libcamera)
    monkeypatch.setattr(Picamera2, "scene", tray_with([3, 5]).picture())
    return lambda **facts: [
        monkeypatch.setattr(Picamera2, name, value) for name, value in facts.items()
    ]


def test_a_padded_frame_comes_out_in_its_true_colours_and_reads(pi, reader):
    frames = PiCamera().frames()
    frame = next(frames)
    assert Picamera2.last.camera_configuration()["sensor"] == {"output_size": (1640, 1232)}
    assert np.abs(cv2.resize(frame.picture, (720, 540)).astype(int) - Picamera2.scene).mean() < 3
    assert reader.read(frame.picture, 100).faces == [3, 5]
    frames.close()
    assert Picamera2.last.calls == ["start", "stop", "close"]


def test_focus_and_exposure_are_locked_and_set_again_when_the_light_changes(pi):
    pi(camera_controls=[*COMMON, "AfMode", "LensPosition"], sensor_resolution=(1600, 1200))
    frames = PiCamera(mains_hz=60).frames()
    next(frames)
    controls = Picamera2.last.controls
    assert (controls["AfMode"], controls["LensPosition"], controls["ExposureTime"]) == (
        0,
        1.6,
        3 * 8333,
    )
    pi(scene=Picamera2.scene // 3)
    exposures = [controls["ExposureTime"] for _ in itertools.islice(frames, 50)]
    assert [exposure for exposure, _ in itertools.groupby(exposures)] == [3 * 8333, 0, 3 * 8333]


@pytest.mark.parametrize(
    ("facts", "cause"),
    [
        ({"cameras": []}, "no Pi camera"),
        ({"busy": True}, "resource busy"),
        ({"stalled": True}, "ribbon cable"),
    ],
)
def test_trouble_is_named(pi, facts, cause):
    pi(**facts)
    with pytest.raises(CameraError, match=cause):
        next(PiCamera().frames())


def test_a_webcam_gives_frames_until_it_is_unplugged(monkeypatch):
    pictures = [np.full((48, 64, 3), level, np.uint8) for level in range(17)]

    class Capture:
        released = False

        def __init__(self, number):
            self.isOpened, self.set = lambda: number == 2, lambda *_: True

        def read(self):
            return (True, pictures.pop(0)) if pictures else (False, None)

        def release(self):
            Capture.released = True

    monkeypatch.setattr(cv2, "VideoCapture", Capture)
    frames = Webcam(2).frames()
    assert [next(frames).picture.max() for _ in range(2)] == [15, 16]
    with pytest.raises(CameraError, match="stopped sending"):
        next(frames)
    assert Capture.released
    with pytest.raises(CameraError, match="can't be opened"):
        next(Webcam(0).frames())


def test_a_folder_is_shown_in_counting_order(tmp_path):
    with pytest.raises(CameraError, match="no pictures"):
        Pictures.in_folder(tmp_path)
    for name in ("roll 10.JPG", "Roll 2.png", "notes.txt", "._roll 1.jpg"):
        (tmp_path / name).touch()
    assert [path.name for path in Pictures.in_folder(tmp_path).paths] == [
        "Roll 2.png",
        "roll 10.JPG",
    ]


@pytest.mark.parametrize(
    ("blow", "cause"), [(signal.SIGKILL, "died"), (signal.SIGSTOP, "stopped answering")]
)
def test_the_camera_process_is_replaced_when_it_dies_or_wedges(blow, cause):
    heard = queue.Queue()
    camera = CameraProcess(
        CameraChoice("simulated"), lambda *status: heard.put(status), heard.put, silence_s=8
    )
    try:
        assert [heard.get(timeout=60)[0] for _ in range(2)] == ["starting", "ok"]
        os.kill(camera.child.pid, blow)
        assert cause in heard.get(timeout=60)[1]
        assert heard.get(timeout=60) == ("ok", "")
        assert camera.read(cv2.imencode(".png", tray_with([4]).picture())[1].tobytes())[
            0
        ].faces == [4]
    finally:
        camera.close()
