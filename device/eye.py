"""Inside the camera process: one thread follows the camera, the other reads uploads."""

import logging
import os
import threading
import time
from contextlib import closing
from multiprocessing.connection import Connection
from pathlib import Path

import cv2

from device.cameras import Camera, CameraError, Pictures, Video, Webcam, is_picture
from device.messages import (
    Act,
    CameraChoice,
    FromCamera,
    Preview,
    ReadUpload,
    Status,
    UploadRead,
    WantPreviews,
)
from device.pi_camera import PiCamera
from device.simulated.camera import SimulatedCamera
from vision.frames import Frame
from vision.pictures import BadPicture, decode, jpeg, roll_photo
from vision.reader import DiceReader
from vision.sightings import Throw
from vision.throws import ThrowWatcher

_RETRY_S = 3.0
_PREVIEW_FOR_S = 3.0
_log = logging.getLogger(__name__)


def camera_for(choice: CameraChoice) -> Camera | None:
    path = Path(choice.path)
    match choice.source.split(":"):
        case ["pi"]:
            return PiCamera(choice.mains_hz)
        case ["usb", number]:
            return Webcam(int(number))
        case ["simulated"]:
            return SimulatedCamera()
        case ["path"] if path.is_dir():
            return Pictures.in_folder(path)
        case ["path"]:
            return Pictures((path,)) if is_picture(path) else Video(path)
    return None


class Eye:
    def __init__(self, pipe: Connection, choice: CameraChoice) -> None:
        self._pipe, self._choice = pipe, choice
        self._sending = threading.Lock()
        self._camera: Camera | None = None
        self._preview_until = self._beat_at = 0.0

    def run(self) -> None:
        cv2.setNumThreads(1)
        threading.Thread(target=self._keep_watching, daemon=True).start()
        reader = DiceReader()
        while True:
            match self._receive():
                case ReadUpload(number, data):
                    try:
                        picture = decode(data)
                        reading = reader.read(picture)
                        self._send(UploadRead(number, (reading, roll_photo(picture, reading))))
                    except BadPicture as error:
                        self._send(UploadRead(number, str(error)))
                case WantPreviews():
                    self._preview_until = time.monotonic() + _PREVIEW_FOR_S
                case Act() as act if (
                    isinstance(self._camera, SimulatedCamera) and len(self._camera.acts) < 3
                ):
                    self._camera.acts.append(act)

    def _receive(self) -> object:
        try:
            return self._pipe.recv()
        except (EOFError, OSError):  # the kit has gone; a wedged camera must not keep us alive
            os._exit(0)

    def _send(self, message: FromCamera) -> None:
        with self._sending:
            try:
                self._pipe.send(message)
            except OSError:
                os._exit(0)

    def _keep_watching(self) -> None:
        status = Status("off")
        while True:
            try:
                if camera := camera_for(self._choice):
                    self._camera = camera
                    self._watch(camera)
            except CameraError as error:
                status = Status("failed", str(error))
            except Exception as error:  # the game goes on without a camera, and the GM is told why
                _log.exception("vision failed")
                status = Status("failed", f"vision failed: {error!r}")
            self._send(status)
            time.sleep(_RETRY_S)
            while self._choice.source == "path":  # playing a file again would repeat its throws
                self._send(status)
                time.sleep(_RETRY_S)

    def _watch(self, camera: Camera) -> None:
        reader, watcher = DiceReader(), None
        with closing(camera.frames()) as frames:
            for frame in frames:
                if not frame.is_photo and not watcher:
                    watcher = ThrowWatcher(reader, frame)
                self._keep_in_touch(frame)
                for sighting in watcher.see(frame) if watcher else _photo_as_throw(reader, frame):
                    self._send(sighting)

    def _keep_in_touch(self, frame: Frame) -> None:
        now = time.monotonic()
        if now - self._beat_at >= 1:
            self._beat_at = now
            self._send(Status("ok"))
        if now < self._preview_until:
            self._send(Preview(jpeg(frame.picture, 720, quality=70)))


def _photo_as_throw(reader: DiceReader, frame: Frame) -> list[Throw]:
    started = time.perf_counter()
    reading = reader.read(frame.picture)
    if not reading.dice and not reading.maybes:
        return []
    ms = 1000 * (time.perf_counter() - started)
    return [Throw(frame.t, frame.t, reading, roll_photo(frame.picture, reading), False, ms)]
