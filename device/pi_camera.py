"""A Raspberry Pi camera, through picamera2."""

import time
from dataclasses import dataclass
from functools import partial
from typing import Any

import cv2
import numpy as np

from device.cameras import CameraError, Frames
from vision.arrays import Array, Picture
from vision.frames import GLANCE_PX, Frame, shrunk

_FPS = 15
_WAIT_S = 2.0
_LORES_PX = 768
_SETTLING_FRAMES = 15
_LIGHT_CHANGE = 1.5
_LIGHT_CHANGE_FRAMES = 2 * _FPS


def bgr_of(yuv: Array, width: int, height: int) -> Picture:
    """picamera2 keeps YUV420's row padding, and `Sycc` is full range, unlike OpenCV's I420."""
    chroma = yuv[height:].reshape(2, height // 2, yuv.shape[1] // 2)[:, :, : width // 2]
    blue, red = (cv2.resize(plane, (width, height)) for plane in chroma)
    return cv2.cvtColor(cv2.merge([yuv[:height, :width], red, blue]), cv2.COLOR_YCrCb2BGR)


@dataclass(frozen=True)
class PiCamera:
    mains_hz: int = 50

    def frames(self) -> Frames:
        camera, libcamera = _open()
        try:
            self._configure(camera, libcamera)
            camera.start()
            _focus(camera, libcamera)
            yield from self._capture(camera)
        except TimeoutError:
            raise CameraError(
                "the camera has stopped sending pictures: check its ribbon cable, with the power off"
            ) from None
        except (RuntimeError, OSError) as error:
            raise CameraError(f"the camera failed: {error}") from error
        finally:
            camera.cancel_all_and_flush()  # after a timeout, stop() would wait for the dead job
            camera.stop()
            camera.close()

    def _configure(self, camera: Any, libcamera: Any) -> None:
        # Half the sensor is a full-view mode on every module; left to itself picamera2 may crop.
        width, height = (side // 4 * 2 for side in camera.sensor_resolution)
        controls = {"FrameRate": _FPS} if "FrameDurationLimits" in camera.camera_controls else {}
        if "AeFlickerMode" in camera.camera_controls:
            controls |= {"AeFlickerMode": 1, "AeFlickerPeriod": self._flicker_us}
        camera.configure(
            camera.create_video_configuration(
                main={"size": (width, height), "format": "YUV420"},
                lores={
                    "size": (_LORES_PX, _LORES_PX * height // width // 2 * 2),
                    "format": "YUV420",
                },
                sensor={"output_size": (width, height)},
                colour_space=libcamera.ColorSpace.Sycc(),
                buffer_count=4,
                controls=controls,
            )
        )

    @property
    def _flicker_us(self) -> int:
        return 500_000 // self.mains_hz

    def _capture(self, camera: Any) -> Frames:
        """Exposure is locked, so that a sleeve in view doesn't dim the dice, and is set again
        when the room's light has changed for good."""
        streams = camera.camera_configuration()
        (width, height), (lores_width, lores_height) = (
            streams["main"]["size"],
            streams["lores"]["size"],
        )
        settling, level, changed_for, started = _SETTLING_FRAMES, 1.0, 0, False
        while True:
            with camera.captured_request(wait=_WAIT_S) as request:
                lores, main, metadata = (
                    request.make_array("lores"),
                    request.make_array("main"),
                    request.get_metadata(),
                )
            glance = shrunk(bgr_of(lores, lores_width, lores_height), GLANCE_PX)
            brightness = float(np.median(glance[::8, ::8])) + 4
            if settling:
                settling, level = settling - 1, brightness
                if not settling:
                    _set(camera, self._locked(metadata))
                    started = True
            else:
                changed = not 1 / _LIGHT_CHANGE < brightness / level < _LIGHT_CHANGE
                changed_for = changed_for + 1 if changed else 0
                if changed_for > _LIGHT_CHANGE_FRAMES:
                    _set(camera, {"ExposureTime": 0, "AnalogueGain": 0.0, "AwbEnable": True})
                    settling, changed_for = _SETTLING_FRAMES, 0
            if started:
                yield Frame(time.monotonic(), glance, width, partial(bgr_of, main, width, height))

    def _locked(self, metadata: dict[str, Any]) -> dict[str, Any]:
        locked: dict[str, Any] = {
            name: metadata[name]
            for name in ("ExposureTime", "AnalogueGain", "ColourGains")
            if name in metadata
        }
        exposure = locked.get("ExposureTime", 0)
        if (
            exposure >= self._flicker_us and "AnalogueGain" in locked
        ):  # whole flickers leave no bands
            locked["ExposureTime"] = exposure // self._flicker_us * self._flicker_us
            locked["AnalogueGain"] *= exposure / locked["ExposureTime"]
        return locked


def _open() -> tuple[Any, Any]:
    try:
        import libcamera
        from picamera2 import Picamera2
    except ImportError as error:
        raise CameraError(
            f"picamera2 can't be loaded ({error}): install apt's python3-picamera2 and use a venv with --system-site-packages"
        ) from error
    # Each failed open leaks a descriptor, so look first. USB cameras have no second stream.
    ribbons = [info["Num"] for info in Picamera2.global_camera_info() if "usb" not in info["Id"]]
    if not ribbons:
        raise CameraError(
            "no Pi camera was found: check its ribbon cable, and that this user is in the video group"
        )
    try:
        return Picamera2(ribbons[0]), libcamera
    except RuntimeError as error:
        raise CameraError(
            f"the camera is busy or can't be opened: {error.__cause__ or error}"
        ) from error


def _set(camera: Any, controls: dict[str, Any]) -> None:
    """An unknown control raises, and modules differ in which they have."""
    camera.set_controls(
        {name: value for name, value in controls.items() if name in camera.camera_controls}
    )


def _focus(camera: Any, libcamera: Any) -> None:
    if "AfMode" not in camera.camera_controls:
        return
    found = camera.autofocus_cycle(wait=5.0)
    # Bare felt gives autofocus nothing to hold: fall back to the usual 70 cm.
    position = camera.capture_metadata(wait=_WAIT_S)["LensPosition"] if found else 1 / 0.7
    _set(camera, {"AfMode": libcamera.controls.AfModeEnum.Manual, "LensPosition": position})
