"""Runs the camera and vision in a child process, and starts a new one when it dies or wedges."""

import itertools
import multiprocessing
import signal
import threading
import time
from collections.abc import Callable
from concurrent.futures import Future
from contextlib import suppress
from multiprocessing.connection import Connection
from typing import Any

from device.camera.messages import (
    Ask,
    CameraChoice,
    LookAfresh,
    Preview,
    Question,
    ReadUpload,
    Refocus,
    Standing,
    Status,
    TakeSurvey,
    ToCamera,
    WorkerReply,
)
from vision.sightings import CameraStatus, Photo, Reading, Sighting, Survey

SILENCE_S = 20.0
"""Room for a Pi to focus, settle its exposure and read its first frame."""
_UPLOAD_S = 40.0
_FRAME_S = 4.0
_REFOCUS_S = 12.0


def _child(pipe: Connection, choice: CameraChoice) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C is the parent's to handle
    from device.camera.worker import CameraWorker

    CameraWorker(pipe, choice).run()


class CameraProcess:
    def __init__(
        self,
        choice: CameraChoice,
        on_status: Callable[[CameraStatus, str], None],
        on_sighting: Callable[[Sighting], None],
        silence_s: float = SILENCE_S,
    ) -> None:
        self._choice, self._on_status, self._on_sighting, self._silence_s = (
            choice,
            on_status,
            on_sighting,
            silence_s,
        )
        self._status: Status | None = None
        self._asked: dict[int, Future[Any]] = {}
        self._standing: dict[type, Standing] = {}
        self._numbers = itertools.count()
        self._sending, self._stopping = threading.Lock(), threading.Event()
        self._report(Status("off" if choice.source == "none" else "starting"))
        self._spawn()
        self._supervisor = threading.Thread(target=self._supervise, name="camera", daemon=True)
        self._supervisor.start()

    def close(self) -> None:
        self._stopping.set()
        self.child.kill()
        self._supervisor.join(2)

    def _spawn(self) -> None:
        context = multiprocessing.get_context("spawn")  # a fork would inherit threads and GPIO
        pipe, far_end = context.Pipe()
        self.child = context.Process(target=_child, args=(far_end, self._choice), daemon=True)
        self.child.start()
        far_end.close()
        with self._sending:
            self._pipe = pipe
        for order in list(self._standing.values()):
            self.send(order)

    def _supervise(self) -> None:
        while True:
            trouble = self._listen()
            self.child.kill()
            self.child.join(1)  # one wedged in the kernel may never go; a new one is tried anyway
            with self._sending:
                self._pipe.close()
            for answer in list(self._asked.values()):
                if not answer.done():
                    answer.set_result(None)
            if self._stopping.is_set():
                return
            if self._choice.source != "none":
                self._report(
                    Status("failed", f"the camera process {trouble} and is being restarted")
                )
            if self._stopping.wait(1):
                return
            self._spawn()

    def _listen(self) -> str:
        heard = time.monotonic()
        with suppress(EOFError, OSError):
            while not self._stopping.is_set():
                if time.monotonic() - heard > self._silence_s:
                    return "stopped answering"
                if not self._pipe.poll(0.25):
                    continue
                match message := self._pipe.recv():
                    case Status():
                        heard = time.monotonic()
                        self._report(message)
                    case WorkerReply():
                        if answer := self._asked.get(message.number):
                            answer.set_result(message.answer)
                    case _:
                        self._on_sighting(message)
        return "died"

    def _report(self, status: Status) -> None:
        if status != self._status:
            self._status = status
            self._on_status(status.status, status.trouble)

    def send(self, message: ToCamera) -> bool:
        if isinstance(message, Standing):
            self._standing[type(message)] = message
        with self._sending, suppress(OSError):
            self._pipe.send(message)
            return True
        return False

    def _ask(self, question: Question, seconds: float) -> Any:
        """None if the process has died, or takes too long."""
        number = next(self._numbers)
        answer = self._asked[number] = Future()
        try:
            return answer.result(seconds) if self.send(Ask(number, question)) else None
        except TimeoutError:
            return None
        finally:
            del self._asked[number]

    def preview(self, long_side: int = 720, tray_only: bool = False) -> bytes | None:
        """The camera's next picture, as a JPEG, with its markers blanked."""
        jpeg: bytes | None = self._ask(Preview(long_side, tray_only), _FRAME_S)
        return jpeg

    def still(self) -> bytes | None:
        """As `preview`, at full size."""
        return self.preview(2**16)

    def survey(self) -> Survey | None:
        survey: Survey | None = self._ask(TakeSurvey(), _FRAME_S)
        return survey

    def look_afresh(self) -> None:
        self.send(LookAfresh())

    def refocus(self) -> str:
        return str(self._ask(Refocus(), _REFOCUS_S) or "The camera did not answer.")

    def read(self, data: bytes) -> tuple[Reading, Photo] | str:
        """The dice in an uploaded picture, or why it can't be read."""
        return (
            self._ask(ReadUpload(data), _UPLOAD_S)
            or "the reader stopped or took too long; try again"
        )
