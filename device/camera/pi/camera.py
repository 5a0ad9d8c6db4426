"""Frames from the sensor: a small stream for motion, and a large one for reading."""

import errno
from collections import deque
from collections.abc import Callable
from pathlib import Path

from device.camera.pi.exposure import Exposure, Metadata
from device.camera.pi.focus import Focus
from device.camera.pi.planes import Planes
from device.camera.pi.sensor import WAIT_S, Sensor, running
from device.camera.settings import CameraSettings
from device.camera.sources import CameraError, Frames
from vision.frames import GLANCE_PX, Frame, shrunk

_NOT_RUNNING = "The camera is not running."


class PiCamera:
    def __init__(self, settings: CameraSettings, folder: Path | None = None) -> None:
        """The focus is saved in `folder`."""
        self._settings, self._folder = settings, folder
        self._is_running = False
        self._asking_to_focus: deque[Callable[[str], None]] = deque()

    def refocus(self, answer: Callable[[str], None]) -> None:
        """From any thread. `answer` is told what came of it, in words for the GM."""
        if self._is_running:
            self._asking_to_focus.append(answer)
        else:
            answer(_NOT_RUNNING)

    def frames(self) -> Frames:
        try:
            with running(self._settings) as sensor:
                self._is_running = True
                yield from self._watch(sensor)
        except (RuntimeError, OSError) as error:
            raise CameraError(self._cause(error)) from error
        finally:
            self._is_running = False
            self._answer(_NOT_RUNNING)

    def _watch(self, sensor: Sensor) -> Frames:
        exposure, focus = Exposure(sensor, self._settings.flicker_us), Focus(sensor, self._folder)
        while not exposure.has_locked:
            frame, metadata = _capture(sensor)
            exposure.see(metadata, frame.glance)
        focus.start()
        while True:
            if self._asking_to_focus:
                self._answer(focus.again())
            frame, metadata = _capture(sensor)
            exposure.see(metadata, frame.glance)
            yield frame

    def _answer(self, words: str) -> None:
        while self._asking_to_focus:
            self._asking_to_focus.popleft()(words)

    def _cause(self, error: Exception) -> str:
        if isinstance(error, TimeoutError):
            return "the camera has stopped sending pictures: check its ribbon cable, with the power off"
        if isinstance(error, OSError) and error.errno == errno.ENOMEM:
            advice = "turn off camera.full_size" if self._settings.full_size else "restart the Pi"
            return f"there is too little memory for the camera's pictures: {advice}"
        while isinstance(error.__cause__, Exception):  # picamera2 wraps the reason, twice
            error = error.__cause__
        return f"the camera failed: {error}"


def _capture(sensor: Sensor) -> tuple[Frame, Metadata]:
    streams = sensor.camera.camera_configuration()  # libcamera may have changed the sizes
    with sensor.camera.captured_request(wait=WAIT_S) as request:
        small, large = (
            Planes.of(request.make_array(name), streams[name]["size"]) for name in ("lores", "main")
        )
        metadata = request.get_metadata()
    # The stamp is on time.monotonic's clock, and marks the end of the first row's exposure.
    began = metadata["SensorTimestamp"] / 1e9 - metadata.get("ExposureTime", 0) / 1e6
    glance, width = shrunk(small.halved(), GLANCE_PX), large.luma.shape[1]
    frame = Frame(began, glance, width, large.picture, luma=large.luma, develop_part=large.part)
    return frame, metadata
