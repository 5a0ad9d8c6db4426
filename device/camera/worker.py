"""The camera process: one thread receives messages, one follows the camera, one reads uploads."""

import logging
import os
import threading
import time
from collections import deque
from contextlib import closing
from dataclasses import replace
from functools import cached_property
from pathlib import Path

import cv2

from device.camera import heap
from device.camera.aim_watch import AimWatch
from device.camera.messages import (
    CameraChoice,
    ExpectDice,
    FromCamera,
    PhonePicture,
    PhotoQuestion,
    Preview,
    Question,
    Refocus,
    RequestLayout,
    ResetTracking,
    Status,
    StepPhotos,
    TakeSurvey,
    ToCamera,
    TrayPicture,
    UseZones,
    WorkerReply,
    WorkerRequest,
)
from device.camera.opening import real_camera
from device.camera.phone import PhoneCamera
from device.camera.photo_reader import PhotoReader
from device.camera.pi import PiCamera
from device.camera.pipe import Pipe
from device.camera.slideshow import Slideshow, is_picture, pictures_in
from device.camera.sources import CameraAway, CameraError, Focusable, FrameSource
from device.camera.video import Video
from device.simulated.orders import LayPieces, PlayerAction
from vision.dice.reader import DiceReader
from vision.landings import Landing
from vision.pictures import jpeg
from vision.pipeline import Pipeline
from vision.preview import preview, tray_picture
from vision.scene import TableScene
from vision.sightings import MotionStarted, MotionStopped, Sighting, Throw, Zone
from vision.survey import survey

_RETRY_S = 3.0
_STILL_PREVIEW_S = 1.0
_TRIM_S = 20.0
_TRAY_PX = 640
_log = logging.getLogger(__name__)


class CameraWorker:
    def __init__(self, pipe: Pipe, choice: CameraChoice) -> None:
        self._pipe, self._choice = pipe, choice
        self._send_lock = threading.Lock()
        self._photos = PhotoReader(choice.folder, choice.plan.qr_prefix, self._send_photo)
        self._camera: FrameSource | None = None
        self._aim = AimWatch(self._photos.requests.put)
        self._phone = PhoneCamera() if choice.source == "phone" else None
        self._simulated = None
        if choice.simulation:
            from device.simulated.camera import SimulatedCamera

            self._simulated = SimulatedCamera(choice.simulation)
        self._zones: tuple[Zone, ...] = ()
        self._expected = ExpectDice({})
        self._pending: deque[ToCamera] = deque(maxlen=50)
        """Messages that the camera's thread handles with its next frame."""
        self._heartbeat_at = self._trimmed_at = 0.0
        self._answered_at: dict[type, float] = {}

    def run(self) -> None:
        cv2.setNumThreads(1)
        heap.use_one_heap()
        while self._pipe.poll():  # so that the zones apply from the first frame
            self._handle(self._receive())
        for work in (self._keep_watching, self._photos.run):
            threading.Thread(target=work, daemon=True).start()
        while True:
            self._handle(self._receive())

    def _handle(self, message: ToCamera) -> None:
        camera = self._camera
        match message:
            case WorkerRequest(_, question) if isinstance(question, PhotoQuestion):
                self._photos.requests.put(message)
            case WorkerRequest(number, PhonePicture() as sent) if self._phone:
                self._phone.receive(sent, lambda orders: self._send(WorkerReply(number, orders)))
            case WorkerRequest(number, PhonePicture()):
                self._send(WorkerReply(number, None))
            case WorkerRequest(number, Refocus()) if isinstance(camera, Focusable):
                camera.refocus(lambda words: self._send(WorkerReply(number, words)))
            case WorkerRequest(number, Refocus()):
                self._send(WorkerReply(number, "This camera can't be focused from here."))
            case StepPhotos(by) if isinstance(camera, Slideshow):
                camera.pause() if by is None else camera.step(by)
            case PlayerAction() if self._simulated:
                self._simulated.acts.append(message)
            case LayPieces(pieces, has_tray) if self._simulated:
                self._simulated.pieces, self._simulated.has_tray = pieces, has_tray
            case UseZones(zones):
                self._zones = zones
            case ExpectDice():
                self._expected = message
            case _:
                self._pending.append(message)

    def _receive(self) -> ToCamera:
        try:
            message: ToCamera = self._pipe.recv()
        except (EOFError, OSError):  # the kit has gone; a wedged camera must not keep us alive
            os._exit(0)
        return message

    def _send(self, message: FromCamera) -> None:
        with self._send_lock:
            try:
                self._pipe.send(message)
            except OSError:
                os._exit(0)

    def _send_photo(self, reply: WorkerReply) -> None:
        heap.trim()
        self._send(reply)

    def _open_camera(self) -> FrameSource | None:
        choice, path = self._choice, Path(self._choice.path)
        if choice.source != "path":
            return self._phone or self._simulated or real_camera(choice)
        if path.is_dir() or is_picture(path):
            paths = pictures_in(path) if path.is_dir() else [path]
            return Slideshow(paths, self._send, choice.shown)
        return Video(path, choice.played_s)

    @cached_property
    def _reader(self) -> DiceReader:
        return DiceReader(self._choice.folder)

    def _keep_watching(self) -> None:
        status = Status("off")
        while True:
            try:
                if camera := self._open_camera():
                    self._camera = camera
                    self._watch(camera)
            except CameraError as error:
                status = Status(
                    "away" if isinstance(error, CameraAway) else "failed", str(error), error.remedy
                )
            except Exception as error:  # the game goes on without a camera, and the GM is told why
                _log.exception("vision failed")
                remedy = "This is a fault in the kit. Save the doctor's report, and send it in."
                status = Status("failed", f"vision failed: {error!r}", remedy)
            self._photos.dice_at_rest.set()
            self._send(status)
            self._heartbeat_at = 0
            if status.status != "away" or not self._phone:  # a phone's source does its own waiting
                time.sleep(_RETRY_S)
            while self._choice.source == "path":  # playing a file again would repeat its throws
                self._send(status)
                time.sleep(_RETRY_S)

    def _watch(self, camera: FrameSource) -> None:
        reader = self._reader
        pipeline: Pipeline | None = None
        with closing(camera.frames()) as frames:
            for frame in frames:
                if frame.is_photo or not pipeline or frame.width != pipeline.scene.frame.width:
                    pipeline = Pipeline(reader, self._choice.plan, frame)
                pipeline.use(self._zones)
                pipeline.expect(self._expected.by_seat)
                messages = [self._pending.popleft() for _ in range(len(self._pending))]
                for message in messages:
                    if isinstance(message, RequestLayout):
                        pipeline.request_layout(message.t)
                sightings = pipeline.see(frame)
                if isinstance(camera, PiCamera) and pipeline.scene.needs_more_pixels:
                    camera.try_full_size()
                self._send_heartbeat()
                self._trim_when_still(pipeline.scene)
                for sighting in sightings:
                    self._report(sighting)
                self._answer(
                    [message for message in messages if isinstance(message, WorkerRequest)],
                    pipeline.scene,
                )
                if ResetTracking() in messages:  # start again with the next frame
                    pipeline = None

    def _report(self, sighting: Sighting) -> None:
        self._send(sighting)
        if isinstance(sighting, MotionStarted):
            self._photos.dice_at_rest.clear()
        elif isinstance(sighting, MotionStopped | Landing | Throw):
            self._photos.dice_at_rest.set()

    def _send_heartbeat(self) -> None:
        if (now := time.monotonic()) - self._heartbeat_at >= 1:
            self._heartbeat_at = now
            self._send(Status("ok"))

    def _trim_when_still(self, scene: TableScene) -> None:
        changes = scene.markers.changes
        if changes.t - max(changes.last_motion, self._trimmed_at) > _TRIM_S:
            self._trimmed_at = changes.t
            heap.trim()

    def _answer(self, requests: list[WorkerRequest], scene: TableScene) -> None:
        """A picture of a still table waits, so that a page that polls without pause costs little."""
        changes, answered_at = scene.markers.changes, dict(self._answered_at)
        is_moving = scene.frame.is_photo or changes.t - changes.last_motion < 0.5
        for request in requests:
            kind = type(request.question)
            is_stale = changes.t - answered_at.get(kind, 0) > _STILL_PREVIEW_S
            if is_moving or is_stale or kind is TakeSurvey:
                self._send(WorkerReply(request.number, self._answer_to(request.question, scene)))
                self._answered_at[kind] = changes.t
            else:
                self._pending.append(request)

    def _answer_to(self, question: Question, scene: TableScene) -> object:
        match question:
            case Preview(long_side, tray_only):
                return jpeg(preview(scene, long_side, tray_only), long_side, quality=75)
            case TrayPicture():
                picture = tray_picture(scene)
                return None if picture is None else jpeg(picture, _TRAY_PX, quality=75)
        return replace(survey(scene), aim=self._aim.latest(scene))
