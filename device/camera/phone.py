"""A phone's browser as the camera. It sends only the part of its picture that changes."""

import io
import math
import secrets
import threading
from collections import deque
from collections.abc import Callable
from dataclasses import dataclass, replace

import cv2
import numpy as np
from PIL import Image

from device.camera.continuity import GAP_S, from_stillness, has_changed, is_another_view
from device.camera.exposure import Exposure, Steps
from device.camera.messages import PhoneOrders, PhonePicture
from device.camera.sources import NOT_RUNNING, CameraAway, Focusable
from vision.frames import Frame, Frames

AWAY_S = 3.0
_BACKLOG = 2
"""With more pictures waiting, the phone's answer waits too, and so it sends fewer."""
_DRIFT = 1e-4
"""How much two clocks may disagree."""
_MOVED_S = 2.0
_MEANWHILE = "Throw again once it is back, or key the dice in."
_COME_BACK = f"Check that it is unlocked, on the Wi-Fi and at its camera page. {_MEANWHILE}"
_WEAK_LINK = (
    f"If that keeps happening, its Wi-Fi is too weak: bring the router nearer. {_MEANWHILE}"
)

Answer = Callable[[PhoneOrders | str], None]


@dataclass
class _Waiting:
    sent: PhonePicture
    t: float
    answer: Answer | None


class PhoneCamera(Focusable):
    def __init__(self, away_s: float = AWAY_S) -> None:
        super().__init__()
        self._away_s = away_s
        self._changed, self._waiting = threading.Condition(), deque[_Waiting]()
        self._session, self._clock = "", _PhoneClock()
        self._size: tuple[int, int] | None = None
        """That of the whole picture which the next part is drawn on, if there is one."""
        self._frame: Frame | None = None
        self._lens = _Lens()

    def receive(self, sent: PhonePicture, answer: Answer) -> None:
        """From any thread. `answer` gets the phone's orders, or why its picture is no good."""
        try:
            is_whole = _part_size(sent) == sent.size
        except ValueError as error:
            answer(str(error))
            return
        with self._changed:
            if sent.session != self._session:
                self._session, self._clock, self._size = sent.session, _PhoneClock(), None
            if sent.t > self._clock.latest:  # otherwise it is a retry
                self._size = sent.size if is_whole or self._size == sent.size else None
                t = self._clock.own_time(sent.t, sent.arrived)
                if self._size:
                    must_wait = len(self._waiting) >= _BACKLOG
                    self._waiting.append(_Waiting(sent, t, answer if must_wait else None))
                    self._changed.notify()
                    if must_wait:
                        return
        answer(self._orders())

    def _orders(self) -> PhoneOrders:
        return PhoneOrders(self._size is None, self._lens.round, self._lens.share)

    def frames(self) -> Frames:
        return from_stillness(self._unbroken())

    def _unbroken(self) -> Frames:
        last: Frame | None = None
        session = ""
        try:
            while True:
                sent, t = self._next()
                frame = self._frame = self._drawn(sent, t)
                self._is_running = True
                self._steer(frame, sent)
                if last and _is_broken(last, frame, sent.session == session):
                    raise CameraAway("the phone's pictures broke off for a moment", _WEAK_LINK)
                last, session = frame, sent.session
                yield frame
        finally:
            self._is_running = False
            self._answer(NOT_RUNNING)

    def _next(self) -> tuple[PhonePicture, float]:
        with self._changed:
            if not self._changed.wait_for(lambda: self._waiting, self._away_s):
                raise CameraAway("the phone is sending no pictures", _COME_BACK)
            taken = self._waiting.popleft()
            for one in list(self._waiting)[:_BACKLOG]:
                if one.answer:
                    one.answer(self._orders())
                    one.answer = None
        return taken.sent, taken.t

    def _drawn(self, sent: PhonePicture, t: float) -> Frame:
        last = self._frame
        t = max(t, last.t + 0.001) if last else t
        if last and not sent.jpeg:
            return replace(last, t=t, luma=last.grey)
        how = cv2.IMREAD_COLOR | cv2.IMREAD_IGNORE_ORIENTATION
        part = cv2.imdecode(np.frombuffer(sent.jpeg, np.uint8), how) if sent.jpeg else None
        if part is not None and part.shape[1::-1] == sent.size:
            return Frame.of(t, part)
        if part is None or not last:
            with self._changed:
                self._size = self._frame = None
            raise CameraAway("the phone sent a damaged picture", _COME_BACK)
        picture, (left, top) = last.picture.copy(), sent.at
        picture[top : top + part.shape[0], left : left + part.shape[1]] = part
        return Frame.of(t, picture)

    def _steer(self, frame: Frame, sent: PhonePicture) -> None:
        lens = self._lens
        if self._focus_requests and not lens.is_asked:
            lens.is_asked = True
            lens.start_over()
        lens.see(frame, sent)
        if lens.is_asked and sent.settled == lens.round:
            lens.is_asked = False
            self._answer(
                "Focused. The phone holds this focus until it is moved."
                if sent.holds_focus
                else "This phone focuses by itself, and its browser can't hold the focus."
            )


def _is_broken(last: Frame, frame: Frame, same_session: bool) -> bool:
    """A gap in which nothing changed hid nothing."""
    is_seamless = same_session and frame.t - last.t <= GAP_S and frame.width == last.width
    is_seamless &= frame.thumbnail.shape == last.thumbnail.shape
    return not is_seamless and has_changed(last, frame)


def _part_size(sent: PhonePicture) -> tuple[int, int] | None:
    """From the header alone. None if there is no part, because nothing has changed."""
    if not sent.jpeg:
        return None
    try:
        with Image.open(io.BytesIO(sent.jpeg), formats=["JPEG"]) as image:
            size = image.size
    except (OSError, Image.DecompressionBombError):
        raise ValueError("That is not a JPEG picture.") from None
    if any(at + side > whole for at, side, whole in zip(sent.at, size, sent.size, strict=True)):
        raise ValueError("That part does not fit in the picture.")
    return size


class _PhoneClock:
    """Turns the phone's times into the kit's. The quickest delivery so far counts as instant, so
    pictures that the network held up keep the times at which they were taken."""

    def __init__(self) -> None:
        self.latest = -math.inf
        self._offset = math.inf

    def own_time(self, taken: float, arrived: float) -> float:
        self._offset = min(self._offset + _DRIFT * (taken - self.latest), arrived - taken)
        self.latest = taken
        return taken + self._offset


class _Lens:
    """The phone's focus and exposure, as a `Shutter`. The phone settles and holds both for each
    new `round`, as far as its browser can."""

    def __init__(self) -> None:
        self.is_asked = False
        self.round, self.share = 0, 1.0
        self._session, self._settled = "", 0
        self._view: Frame | None = None
        self._in_place_at = 0.0
        self.start_over()

    def start_over(self) -> None:
        self._exposure = Exposure(self)

    def see(self, frame: Frame, sent: PhonePicture) -> None:
        if self._view and not is_another_view(self._view, frame):
            self._in_place_at = frame.t
        is_new = self._session not in ("", sent.session)
        is_resized = self._view and self._view.thumbnail.shape != frame.thumbnail.shape
        if is_new or is_resized or (self._view and frame.t - self._in_place_at > _MOVED_S):
            self.start_over()
        self._session, self._settled = sent.session, sent.settled
        self._exposure.see(frame)

    def settle_and_lock(self) -> Steps:
        # By chance, so that a new camera process never repeats the last one's number.
        self.round, self.share, self._view = 1 + secrets.randbelow(2**30), 1.0, None
        frame = yield
        while self._settled != self.round:
            frame = yield
        self._view, self._in_place_at = frame, frame.t

    def dim(self, share: float) -> None:
        self.share = share
