"""A camera on the network: MJPEG over HTTP, or RTSP. Nothing here shows its address's password."""

import os
import socket
import ssl
import threading
import time
from collections import deque
from collections.abc import Iterator
from contextlib import contextmanager
from urllib.parse import urlsplit

import cv2

from device.camera.addresses import HIDDEN, PORTS
from device.camera.continuity import GAP_S, from_stillness
from device.camera.sources import CameraAway, CameraError
from vision.arrays import Picture
from vision.frames import Frame, Frames, shrunk

_OPEN_S, _READ_S, _PROBE_S = 10, 5, 3
_LONG_SIDE = 2304
_SHORTEST_STEP_S = 0.05
_BUFFERED = 4
_FFMPEG = {
    # UDP smears the picture when a packet is lost, and a proxy would be sent the password.
    "OPENCV_FFMPEG_CAPTURE_OPTIONS": "rtsp_transport;tcp|analyzeduration;1000000|http_proxy;none",
}
_KEEP_TRYING = "Check that it is on, and on this network. The kit keeps trying."
_STREAM_ADDRESS = "Its manual or its app gives the address of its MJPEG or RTSP stream."


class NetworkCamera:
    def __init__(self, address: str) -> None:
        self._address, self._parts = address, urlsplit(address)
        self._name = f"the camera at {self._parts.netloc.rpartition('@')[2]}"

    def frames(self) -> Frames:
        return from_stillness(self._unbroken())

    def _unbroken(self) -> Frames:
        stream = _Stream(self._open())
        try:
            size = None
            while taken := stream.next():
                t, picture = taken
                if (size := size or picture.shape) != picture.shape:
                    break
                yield Frame.of(t, picture)
        finally:
            stream.close()
        raise CameraAway(f"{self._name} has stopped sending pictures", _KEEP_TRYING)

    def _open(self) -> cv2.VideoCapture:
        if self._parts.password == HIDDEN or f"={HIDDEN}" in self._address:
            remedy = "Add the camera again under Camera. A backup holds no camera's password."
            raise CameraError(f"the password of {self._name} is not known", remedy)
        limits = [
            *(cv2.CAP_PROP_OPEN_TIMEOUT_MSEC, 1000 * _OPEN_S),
            *(cv2.CAP_PROP_READ_TIMEOUT_MSEC, 1000 * _READ_S),
            *(cv2.CAP_PROP_N_THREADS, 1),  # each further thread holds a frame back
        ]
        _silence_logs()
        with _environment(_FFMPEG):
            capture = cv2.VideoCapture(self._address, cv2.CAP_FFMPEG, limits)
        if not capture.isOpened():
            raise self._why_not()
        if capture.get(cv2.CAP_PROP_FRAME_COUNT) > 0:  # each reconnection would repeat its throws
            capture.release()
            raise CameraError(f"{self._name} sends a file, not a live stream", _STREAM_ADDRESS)
        return capture

    def _why_not(self) -> CameraError:
        """OpenCV gives no cause, so the camera is asked once more, without the password."""
        try:
            status = self._status()
        except socket.gaierror:
            return CameraAway(f"the name of {self._name} is not known here", _KEEP_TRYING)
        except OSError:
            return CameraAway(f"{self._name} does not answer", _KEEP_TRYING)
        if status in ("401", "403") and self._parts.password is None:
            remedy = "Give its user name and password: under Camera, tap Edit."
            return CameraError(f"{self._name} wants a password", remedy)
        if status in ("401", "403"):
            remedy = "Under Camera, tap Edit. If they are right, check the rest of its address."
            return CameraError(f"{self._name} refuses that user name and password", remedy)
        return CameraError(f"{self._name} has no video at that address", _STREAM_ADDRESS)

    def _status(self) -> str:
        parts = self._parts
        place, path = parts.netloc.rpartition("@")[2], parts.path or "/"
        path += f"?{parts.query}" if parts.query else ""
        request = (
            f"DESCRIBE {parts.scheme}://{place}{path} RTSP/1.0\r\nCSeq: 1"
            if parts.scheme.startswith("rtsp")
            else f"GET {path} HTTP/1.0\r\nHost: {place}"
        )
        line = socket.create_connection(
            (parts.hostname, parts.port or PORTS[parts.scheme]), _PROBE_S
        )
        try:
            if parts.scheme.endswith("s"):
                tls = ssl.SSLContext(ssl.PROTOCOL_TLS_CLIENT)
                # As FFmpeg does: a camera signs its own certificate.
                tls.check_hostname, tls.verify_mode = False, ssl.CERT_NONE
                line = tls.wrap_socket(line)
            line.sendall(f"{request}\r\n\r\n".encode())
            if not (answer := line.recv(100)):
                raise ConnectionResetError
        finally:
            line.close()
        return answer.decode("latin-1").partition(" ")[2][:3]


def _silence_logs() -> None:
    """Both would print the address, whatever the user has asked of them."""
    os.environ["OPENCV_FFMPEG_LOGLEVEL"] = "-8"
    cv2.setLogLevel(0)


@contextmanager
def _environment(values: dict[str, str]) -> Iterator[None]:
    """OpenCV takes FFmpeg's options in no other way."""
    before = {name: os.environ[name] for name in values if name in os.environ}
    os.environ.update(values)
    try:
        yield
    finally:
        for name in values:
            del os.environ[name]
        os.environ.update(before)


class _Stream:
    """Its own thread reads, so that pictures never pile up behind slow vision. It ends at a gap,
    since what arrives after one may be old."""

    def __init__(self, capture: cv2.VideoCapture) -> None:
        self._pictures: deque[tuple[float, Picture]] = deque(maxlen=_BUFFERED)
        self._changed, self._is_over = threading.Condition(), False
        threading.Thread(target=self._read, args=(capture,), name="stream", daemon=True).start()

    def next(self) -> tuple[float, Picture] | None:
        with self._changed:
            self._changed.wait_for(lambda: self._pictures or self._is_over)
            return self._pictures.popleft() if self._pictures else None

    def close(self) -> None:
        with self._changed:
            self._is_over = True
            self._changed.notify()

    def _read(self, capture: cv2.VideoCapture) -> None:
        kept_at = None
        try:
            while not self._is_over and capture.grab():
                t = time.monotonic()
                if kept_at and t - kept_at < _SHORTEST_STEP_S:
                    continue
                got, picture = capture.retrieve()
                if not got or (kept_at and t - kept_at > GAP_S):
                    break
                kept_at, picture = t, shrunk(picture, _LONG_SIDE)
                with self._changed:
                    self._pictures.append((t, picture))
                    self._changed.notify()
        finally:
            self.close()
            capture.release()
