"""For cameras whose pictures can stop and come back: no roll is made of what a gap hid."""

from contextlib import closing

import cv2
import numpy as np

from vision.frames import Frame, Frames

GAP_S = 1.0
"""A hand can change the dice unseen in this time."""
_STILL_S = 0.4
_LONGEST_WAIT_S = 3.0
"""A roll that was under way has ended by then, even if people still move about."""
_DIFFERENT, _FEWEST_PX = 16, 6
_MOVED_SHARE = 0.3


def has_changed(before: Frame, now: Frame) -> bool:
    if before.width != now.width or before.thumbnail.shape != now.thumbnail.shape:
        return True
    difference = cv2.absdiff(*(cv2.blur(one.thumbnail, (2, 2)) for one in (before, now)))
    return int((difference.max(axis=2) > _DIFFERENT).sum()) >= _FEWEST_PX


def is_another_view(before: Frame, now: Frame) -> bool:
    """Much of the picture differs, whatever the light."""
    if before.thumbnail.shape != now.thumbnail.shape:
        return True
    old, new = (one.thumbnail[::8, ::8, 1].astype(np.float32) + 8 for one in (before, now))
    ratio = new / old
    return bool((np.abs(np.log(ratio / np.median(ratio))) > 0.2).mean() > _MOVED_SHARE)


def from_stillness(frames: Frames) -> Frames:
    """The frames from the first still moment on. Dice that lie in the first frame are no roll, so
    one that began in mid-throw would be scored without those that had landed."""
    with closing(frames):
        first = still_since = frame = next(frames)
        while frame.t - still_since.t < _STILL_S and frame.t - first.t < _LONGEST_WAIT_S:
            if has_changed(still_since, frame := next(frames)):
                still_since = frame
        yield frame
        yield from frames
