"""A recording as the camera."""

import itertools
import struct
import time
from dataclasses import dataclass, replace
from pathlib import Path
from typing import BinaryIO

import cv2

from device.camera.sources import CameraError
from vision.frames import Frame, Frames

_ANOTHER = "Use an MP4 video in H.264, a picture, or a folder of pictures."
_COPY_AGAIN = "Copy the file again."
_AV1 = cv2.VideoWriter.fourcc(*"AV01")


@dataclass(frozen=True)
class Video:
    path: Path
    played_s: float = 0
    """So much has been played already, and would repeat its throws."""

    def recorded(self) -> Frames:
        """The frames by the file's own timestamps, as fast as they decode. A file that is cut off
        gives what it has, and then raises."""
        try:
            with self.path.open("rb") as file:
                if not (size := file.seek(0, 2)):
                    raise CameraError(f"{self.path}: the file is empty", _COPY_AGAIN)
                is_cut_off = _declared_size(file, size) > size
        except OSError as error:
            remedy = "Check its name, and that the kit's user may read it."
            raise CameraError(f"{self.path}: can't be opened: {error.strerror}", remedy) from error
        t = None
        for frame in self._decoded():
            t = frame.t
            yield frame
        if is_cut_off:
            where = "" if t is None else f" after {t:.1f} s"
            raise CameraError(f"{self.path}: the video is truncated{where}", _COPY_AGAIN)
        if t is None:
            raise CameraError(f"{self.path}: not a video, or a truncated one", _ANOTHER)

    def _decoded(self) -> Frames:
        capture = cv2.VideoCapture(str(self.path.resolve()), cv2.CAP_FFMPEG)
        try:
            if capture.get(cv2.CAP_PROP_FOURCC) == _AV1:  # OpenCV's wheels have no decoder for it
                raise CameraError(
                    f"{self.path}: AV1 video can't be read; save it as H.264", _ANOTHER
                )
            capture.set(cv2.CAP_PROP_ORIENTATION_AUTO, 1)
            step, t = 1 / (capture.get(cv2.CAP_PROP_FPS) or 30), -1.0
            last_second = capture.get(cv2.CAP_PROP_FRAME_COUNT) * step - 1
            if (start := min(self.played_s, last_second)) > 0:
                capture.set(cv2.CAP_PROP_POS_MSEC, 1000 * start)
            while (read := capture.read())[0]:
                stamp = capture.get(cv2.CAP_PROP_POS_MSEC) / 1000
                t = stamp if stamp > t else t + step
                yield Frame.of(t, read[1])
        finally:
            capture.release()

    def frames(self) -> Frames:
        """As if live. None is dropped, however slow the reader, and the last one stays in view."""
        start = time.monotonic() - self.played_s
        for frame in self.recorded():
            if frame.t >= self.played_s:
                time.sleep(max(0, start + frame.t - time.monotonic()))
                yield replace(frame, t=start + frame.t)
        ended = start + max(frame.t, self.played_s)
        for step in itertools.count(1):
            time.sleep(max(0, ended + step / 10 - time.monotonic()))
            yield replace(frame, t=ended + step / 10)


def _declared_size(file: BinaryIO, size: int) -> int:
    """How long an MP4, AVI or Matroska file says that it is. FFmpeg just stops where it ends."""
    file.seek(0)
    head = file.read(128)
    if head[:4] == b"RIFF":
        return 8 + int.from_bytes(head[4:8], "little")
    if head[:4] == b"\x1a\x45\xdf\xa3" and (at := head.find(b"\x18\x53\x80\x67\x01")) > 0:
        length = int.from_bytes(head[at + 5 : at + 12], "big")
        return 0 if length == 2**56 - 1 else at + 12 + length  # a live recording doesn't say
    end = 0
    while head[4:8] == b"ftyp" and end + 16 <= size:
        file.seek(end)
        length, kind, long_length = struct.unpack(">I4sQ", file.read(16))
        length = long_length if length == 1 else length
        if length < 8 or not kind.isalnum():  # to the end of the file, or a phone's own trailer
            break
        end += length
    return end
