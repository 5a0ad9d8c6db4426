"""Finds the webcams, and takes a picture with each camera that is not in use. Any of them may
wedge, so that is done in a process of its own."""

import multiprocessing
import os
import signal
import threading
from collections.abc import Sequence
from contextlib import closing, suppress
from dataclasses import dataclass, replace

from device.camera.messages import CameraChoice
from device.camera.pipe import Pipe
from device.camera.sources import CameraError

_SILENCE_S = 25.0
_PICTURE_PX = 480


@dataclass(frozen=True)
class Glimpse:
    source: str
    jpeg: bytes | None = None
    trouble: str = ""


class CameraScan:
    def __init__(self) -> None:
        self.webcams: list[str] = []
        """Their names. The index is the N of `usb:N`."""
        self.glimpses: dict[str, Glimpse] = {}
        self._thread: threading.Thread | None = None
        self._lock, self._stopping = threading.Lock(), threading.Event()

    @property
    def is_running(self) -> bool:
        return bool(self._thread and self._thread.is_alive())

    def start(self, in_use: CameraChoice, others: Sequence[CameraChoice]) -> None:
        """`others` are looked through as well as the webcams."""
        with self._lock:
            if not self.is_running:
                self._stopping.clear()
                self._thread = threading.Thread(
                    target=self._run, args=(in_use, others), name="camera scan", daemon=True
                )
                self._thread.start()

    def stop(self) -> None:
        """Frees whichever camera it holds."""
        with self._lock:
            self._stopping.set()
            if self._thread:
                self._thread.join()

    def _run(self, in_use: CameraChoice, others: Sequence[CameraChoice]) -> None:
        context = multiprocessing.get_context("spawn")
        pipe, far_end = context.Pipe(duplex=False)
        child = context.Process(target=_look, args=(far_end, in_use, others), daemon=True)
        child.start()
        far_end.close()
        with closing(pipe), suppress(EOFError, OSError):
            silent_s = 0.0
            while silent_s < _SILENCE_S and not self._stopping.is_set():
                silent_s += 0.1
                if pipe.poll(0.1):
                    silent_s = 0
                    if isinstance(found := pipe.recv(), Glimpse):
                        self.glimpses[found.source] = found
                    else:
                        self.webcams = found
        child.kill()
        child.join(1)


def _look(pipe: Pipe, in_use: CameraChoice, others: Sequence[CameraChoice]) -> None:
    """On the main thread, the only one from which a Mac asks for leave to use a camera."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C is the parent's to handle
    from device.camera.webcam import webcams

    pipe.send(names := webcams())
    for choice in (*(CameraChoice(f"usb:{n}") for n in range(len(names))), *others):
        if choice.source != in_use.source:
            pipe.send(_glimpse(replace(choice, settings=in_use.settings, plan=in_use.plan)))
    os._exit(0)  # a thread that is still inside FFmpeg would abort an orderly exit


def _glimpse(choice: CameraChoice) -> Glimpse:
    import cv2

    from device.camera.opening import real_camera
    from vision.frames import shrunk
    from vision.markers.codes import blank_markers, find_markers
    from vision.pictures import jpeg

    cv2.setNumThreads(1)
    if not (camera := real_camera(choice)):
        return Glimpse(choice.source)
    try:
        with closing(camera.frames()) as frames:
            small = shrunk(next(frames).picture, _PICTURE_PX)
    except CameraError as error:
        return Glimpse(choice.source, trouble=f"No picture: {error}. {error.remedy}")
    markers = find_markers(cv2.cvtColor(small, cv2.COLOR_BGR2GRAY), choice.plan.qr_prefix)
    return Glimpse(choice.source, jpeg(blank_markers(small, markers, as_paper=False), _PICTURE_PX))
