"""Inside the camera process: one thread follows the camera, the other reads uploads."""

import logging
import os
import threading
import time
from collections import deque
from contextlib import closing
from multiprocessing.connection import Connection
from pathlib import Path

import cv2

from device.camera.messages import (
    Act,
    Ask,
    CameraChoice,
    FromCamera,
    Lay,
    LookAfresh,
    LookAfter,
    Preview,
    ReadUpload,
    Refocus,
    Status,
    TakeSurvey,
    ToCamera,
    UseZones,
    WorkerReply,
)
from device.camera.pi import PiCamera
from device.camera.sources import Camera, CameraError, Pictures, Video, Webcam, is_picture
from vision.arrays import Picture
from vision.dice.reader import DiceReader
from vision.frames import Frame
from vision.markers.codes import find_markers, without_print
from vision.markers.photos import dice_beside
from vision.markers.survey import survey
from vision.markers.watcher import TableWatcher
from vision.pictures import BadPicture, decode, jpeg, roll_photo
from vision.sightings import Photo, Reading, Rested, Stirred, Throw, Zone

_RETRY_S = 3.0
_GIVE_WAY_S = 2.0
_STILL_PREVIEW_S = 1.0
_log = logging.getLogger(__name__)


def camera_for(choice: CameraChoice) -> Camera | None:
    path = Path(choice.path)
    match choice.source.split(":"):
        case ["pi"]:
            return PiCamera(choice.settings, choice.folder)
        case ["usb", number]:
            return Webcam(int(number))
        case ["path"] if path.is_dir():
            return Pictures.in_folder(path)
        case ["path"]:
            return Pictures((path,)) if is_picture(path) else Video(path)
    return None


class CameraWorker:
    def __init__(self, pipe: Connection, choice: CameraChoice) -> None:
        self._pipe, self._choice = pipe, choice
        self._sending = threading.Lock()
        self._reader = DiceReader()
        """For uploads: the camera's thread has its own."""
        self._camera: Camera | None = None
        self._simulated = None
        if choice.setting:
            from device.simulated.camera import SimulatedCamera

            self._simulated = SimulatedCamera(choice.setting)
        self._zones: tuple[Zone, ...] = ()
        self._orders: deque[ToCamera] = deque(maxlen=50)
        """For the camera's thread, with its next frame."""
        self._beat_at = self._previewed_at = 0.0
        self._at_rest = threading.Event()
        """Clear while dice roll. Reading an upload then would starve them of the interpreter."""
        self._at_rest.set()

    def run(self) -> None:
        cv2.setNumThreads(1)
        while self._pipe.poll():  # the standing orders hold from the first frame
            self._obey(self._receive())
        threading.Thread(target=self._keep_watching, daemon=True).start()
        os.nice(10)  # on Linux, this thread alone: uploads give way to the live dice
        while True:
            self._obey(self._receive())

    def _obey(self, message: ToCamera) -> None:
        match message:
            case Ask(number, ReadUpload(data)):
                try:
                    self._send(WorkerReply(number, self._read(self._reader, decode(data))))
                except BadPicture as error:
                    self._send(WorkerReply(number, str(error)))
            case Ask(number, Refocus()) if isinstance(self._camera, PiCamera):
                self._camera.refocus(lambda words: self._send(WorkerReply(number, words)))
            case Ask(number, Refocus()):
                self._send(WorkerReply(number, "This camera can't be focused from here."))
            case Act() if self._simulated:
                self._simulated.acts.append(message)
            case Lay(pieces, has_tray) if self._simulated:
                self._simulated.pieces, self._simulated.has_tray = pieces, has_tray
            case UseZones(zones):
                self._zones = zones
            case _:
                self._orders.append(message)

    def _receive(self) -> ToCamera:
        try:
            message: ToCamera = self._pipe.recv()
        except (EOFError, OSError):  # the kit has gone; a wedged camera must not keep us alive
            os._exit(0)
        return message

    def _send(self, message: FromCamera) -> None:
        with self._sending:
            try:
                self._pipe.send(message)
            except OSError:
                os._exit(0)

    def _read(self, reader: DiceReader, picture: Picture) -> tuple[Reading, Photo]:
        grey = cv2.cvtColor(picture, cv2.COLOR_BGR2GRAY)
        self._at_rest.wait(_GIVE_WAY_S)
        printed = find_markers(grey, self._choice.plan.qr_prefix)
        self._at_rest.wait(_GIVE_WAY_S)
        reading = dice_beside(printed, reader, picture)
        return reading, roll_photo(without_print(picture, printed), reading)

    def _keep_watching(self) -> None:
        status = Status("off")
        while True:
            try:
                if camera := self._simulated or camera_for(self._choice):
                    self._camera = camera
                    self._watch(camera)
            except CameraError as error:
                status = Status("failed", str(error))
            except Exception as error:  # the game goes on without a camera, and the GM is told why
                _log.exception("vision failed")
                status = Status("failed", f"vision failed: {error!r}")
            self._at_rest.set()
            self._send(status)
            time.sleep(_RETRY_S)
            while self._choice.source == "path":  # playing a file again would repeat its throws
                self._send(status)
                time.sleep(_RETRY_S)

    def _watch(self, camera: Camera) -> None:
        reader, watcher = DiceReader(), None
        with closing(camera.frames()) as frames:
            for frame in frames:
                if frame.is_photo:
                    self._beat()
                    self._photo_as_throw(reader, frame)
                    continue
                watcher = watcher or TableWatcher(reader, self._choice.plan, frame)
                watcher.use(self._zones)
                orders = [self._orders.popleft() for _ in range(len(self._orders))]
                for order in orders:
                    if isinstance(order, LookAfter):
                        watcher.look_after(order.t)
                sightings = watcher.see(frame)
                self._beat()
                for sighting in sightings:
                    self._send(sighting)
                    if isinstance(sighting, Stirred):
                        self._at_rest.clear()
                    elif isinstance(sighting, Rested | Throw):
                        self._at_rest.set()
                self._answer([order for order in orders if isinstance(order, Ask)], watcher)
                if LookAfresh() in orders:  # from a frame that is taken after the order
                    watcher = None

    def _beat(self) -> None:
        if (now := time.monotonic()) - self._beat_at >= 1:
            self._beat_at = now
            self._send(Status("ok"))

    def _answer(self, asks: list[Ask], watcher: TableWatcher) -> None:
        changes = watcher.follower.changes
        stale = changes.t - self._previewed_at > _STILL_PREVIEW_S
        for ask in asks:
            match ask.question:
                case TakeSurvey():
                    self._send(WorkerReply(ask.number, survey(watcher)))
                case Preview(long_side, tray_only) if stale or changes.t - changes.stirred_at < 0.5:
                    picture = watcher.preview(long_side, tray_only)
                    self._send(WorkerReply(ask.number, jpeg(picture, long_side, quality=75)))
                    self._previewed_at = changes.t
                case _:
                    self._orders.append(ask)

    def _photo_as_throw(self, reader: DiceReader, frame: Frame) -> None:
        started = time.perf_counter()
        reading, photo = self._read(reader, frame.picture)
        if reading.dice or reading.maybes:
            ms = 1000 * (time.perf_counter() - started)
            self._send(Throw(frame.t, frame.t, reading, photo, False, ms))
