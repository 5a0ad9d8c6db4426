"""Where frames come from. Every source is a `Camera`; all but the Pi's are here."""

import itertools
import re
import time
from collections.abc import Generator
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Protocol

import cv2

from vision.frames import Frame
from vision.pictures import BadPicture, load

Frames = Generator[Frame, None, None]


class CameraError(Exception):
    """The message names the cause, in words for the GM."""


class Camera(Protocol):
    """Holds only settings, so that it can be handed to the camera process."""

    def frames(self) -> Frames:
        """Opens the source and yields frames timed by `time.monotonic`, until it is closed."""


def in_real_time(frames: Frames) -> Frames:
    """Plays frames timed from 0 as if they were live. None is dropped, however slow the reader."""
    start = time.monotonic()
    for frame in frames:
        time.sleep(max(0, start + frame.t - time.monotonic()))
        yield replace(frame, t=start + frame.t)


def _then_still(frames: Frames) -> Frames:
    """A recording's last frame stays in view, as the table would."""
    for frame in frames:
        yield frame
    for step in itertools.count(1):
        yield replace(frame, t=frame.t + step / 10, is_photo=False)


@dataclass(frozen=True)
class Webcam:
    number: int

    def frames(self) -> Frames:
        capture = cv2.VideoCapture(self.number)
        try:
            if not capture.isOpened():
                raise CameraError(
                    f"USB camera {self.number} can't be opened: it is unplugged, in use, or this user is not in the video group"
                )
            # Uncompressed, USB 2 carries full HD at only 5 frames a second.
            capture.set(cv2.CAP_PROP_FOURCC, cv2.VideoWriter.fourcc(*"MJPG"))
            capture.set(cv2.CAP_PROP_FRAME_WIDTH, 1920)
            capture.set(cv2.CAP_PROP_FRAME_HEIGHT, 1080)
            capture.set(cv2.CAP_PROP_BUFFERSIZE, 1)
            for number in itertools.count():
                got, picture = capture.read()
                if not got:
                    raise CameraError(f"USB camera {self.number} has stopped sending pictures")
                if number >= 15:  # exposure settles first
                    yield Frame.of(time.monotonic(), picture)
        finally:
            capture.release()


@dataclass(frozen=True)
class Video:
    path: Path

    def recorded(self) -> Frames:
        """The frames by the file's own timestamps, as fast as they decode."""
        try:
            with self.path.open("rb") as file:
                empty = not file.read(1)
        except OSError as error:
            raise CameraError(f"{self.path}: can't be opened: {error.strerror}") from error
        capture = cv2.VideoCapture(str(self.path.resolve()), cv2.CAP_FFMPEG)
        capture.set(cv2.CAP_PROP_ORIENTATION_AUTO, 1)
        try:
            count, step, t = 0, 1 / (capture.get(cv2.CAP_PROP_FPS) or 30), -1.0
            while (read := capture.read())[0]:
                stamp = capture.get(cv2.CAP_PROP_POS_MSEC) / 1000
                count, t = count + 1, stamp if stamp > t else t + step
                yield Frame.of(t, read[1])
            if not count:
                raise CameraError(
                    f"{self.path}: {'the file is empty' if empty else 'not a video, or a truncated one'}"
                )
        finally:
            capture.release()

    def frames(self) -> Frames:
        return in_real_time(_then_still(self.recorded()))


@dataclass(frozen=True)
class Pictures:
    """Photos shown two seconds apart, each as one throw."""

    paths: tuple[Path, ...]

    @classmethod
    def in_folder(cls, folder: Path) -> "Pictures":
        def natural(path: Path) -> list[str]:
            return [
                part.zfill(12) if part.isdigit() else part
                for part in re.split(r"(\d+)", path.name.lower())
            ]

        paths = [
            path for path in folder.iterdir() if is_picture(path) and not path.name.startswith(".")
        ]
        if not paths:
            raise CameraError(f"{folder}: the folder has no pictures")
        return cls(tuple(sorted(paths, key=natural)))

    def _shown(self) -> Frames:
        for number, path in enumerate(self.paths):
            try:
                picture = load(path)
            except BadPicture as error:
                raise CameraError(f"{path}: {error}") from error
            yield replace(Frame.of(number * 2, picture), is_photo=True)

    def frames(self) -> Frames:
        return in_real_time(_then_still(self._shown()))


def is_picture(path: Path) -> bool:
    return path.suffix.lower() in (".jpg", ".jpeg", ".png", ".webp", ".bmp", ".tif", ".tiff")
