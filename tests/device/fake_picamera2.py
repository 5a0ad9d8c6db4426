"""Stands in for picamera2 and its camera, with the traps that the real one has."""

from contextlib import contextmanager
from types import SimpleNamespace

import cv2
import numpy as np

libcamera = SimpleNamespace(
    ColorSpace=SimpleNamespace(Sycc=lambda: "sycc"),
    controls=SimpleNamespace(AfModeEnum=SimpleNamespace(Manual=0)),
)
COMMON = [
    "FrameDurationLimits",
    "ExposureTime",
    "AnalogueGain",
    "ColourGains",
    "AwbEnable",
    "AeFlickerMode",
    "AeFlickerPeriod",
]


def padded_yuv(picture, size):
    luma, red, blue = cv2.split(cv2.cvtColor(cv2.resize(picture, size), cv2.COLOR_BGR2YCrCb))
    stride = -(-size[0] // 128) * 128
    planes = [
        (luma, stride),
        *((cv2.resize(plane, None, fx=0.5, fy=0.5), stride // 2) for plane in (blue, red)),
    ]
    return np.concatenate(
        [np.pad(p, ((0, 0), (0, wide - p.shape[1]))).ravel() for p, wide in planes]
    ).reshape(-1, stride)


class Picamera2:
    cameras = [{"Num": 0, "Id": "/base/i2c/imx219"}]
    sensor_resolution = (3280, 2464)
    camera_controls = COMMON
    busy = stalled = False
    scene = None
    last = None

    def __init__(self, camera_num=0):
        if self.busy:
            raise RuntimeError("Camera __init__ sequence did not complete.") from RuntimeError(
                "Device or resource busy"
            )
        self.controls, self.calls, self._dead_job = {}, [], False
        Picamera2.last = self

    @staticmethod
    def global_camera_info():
        return Picamera2.cameras

    def create_video_configuration(self, main, lores, colour_space, buffer_count, controls, sensor):
        assert all(
            isinstance(s["size"], tuple) and s["size"][0] % 2 == s["size"][1] % 2 == 0
            for s in (main, lores)
        )
        return {"main": main, "lores": lores, "controls": controls, "sensor": sensor}

    def configure(self, camera_config):
        self._config = camera_config
        self.set_controls(camera_config["controls"])

    def camera_configuration(self):
        return self._config

    def set_controls(self, controls):
        if unknown := set(controls) - {*self.camera_controls, "FrameRate"}:
            raise RuntimeError(f"Control {unknown} is not advertised by libcamera")
        self.controls |= controls

    def start(self):
        self.calls.append("start")

    def autofocus_cycle(self, wait):
        return True

    def capture_metadata(self, wait):
        return {
            "LensPosition": 1.6,
            "ExposureTime": 25_000,
            "AnalogueGain": 2.0,
            "ColourGains": (1.5, 2.0),
        }

    @contextmanager
    def captured_request(self, wait):
        assert isinstance(wait, float), "anything else waits forever"
        if self.stalled:
            self._dead_job = True
            raise TimeoutError
        yield SimpleNamespace(
            make_array=lambda name: padded_yuv(Picamera2.scene, self._config[name]["size"]),
            get_metadata=lambda: self.capture_metadata(wait),
        )

    def cancel_all_and_flush(self):
        self._dead_job = False

    def stop(self):
        assert not self._dead_job, "the real one hangs here"
        self.calls.append("stop")

    def close(self):
        self.calls.append("close")
