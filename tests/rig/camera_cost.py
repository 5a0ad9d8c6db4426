"""Prints what a still table costs at 15 frames a second, beside picamera2's own two copies.

It counts the capturing thread's CPU time: the virtual camera draws its frames in another.
"""

import itertools
import tempfile
import time
from contextlib import closing
from pathlib import Path

import cv2
import virtual_sensor  # noqa: F401

from device.camera.pi import PiCamera
from device.camera.pi.sensor import FPS, WAIT_S, running
from device.camera.settings import CameraSettings
from overtable.plan import PLAN
from tests.kits import tray_with
from tests.rig.films import show, widened
from vision.dice.reader import DiceReader
from vision.pipeline import Pipeline

FRAMES = 150


def copies(settings):
    with running(settings) as sensor:
        while True:
            with sensor.camera.captured_request(wait=WAIT_S) as request:
                yield request.make_array("lores"), request.make_array("main")


def frames(settings):
    return PiCamera(settings).frames()


def watched(settings):
    with closing(frames(settings)) as source:
        watcher = Pipeline(DiceReader(), PLAN, next(source))
        yield from map(watcher.see, source)


def share_of_a_core(steps):
    with closing(steps):
        sum(1 for _ in itertools.islice(steps, 30))
        started = time.thread_time()
        count = sum(1 for _ in itertools.islice(steps, FRAMES))
        return (time.thread_time() - started) / count * FPS


cv2.setNumThreads(1)
with tempfile.TemporaryDirectory() as folder:
    show([widened(tray_with([3, 5]).picture())], Path(folder))
    for full_size, (name, steps) in itertools.product(
        (False, True),
        [("picamera2's copies", copies), ("frames", frames), ("with vision", watched)],
    ):
        share = share_of_a_core(steps(CameraSettings(full_size=full_size)))
        print(f"{4608 if full_size else 2304} px, {name}: {share:.1%} of a core", flush=True)
