"""Measures how well the camera sees the table, for the set-up page."""

import math

import cv2
import numpy as np

from vision.arrays import Array
from vision.markers.codes import reads_qr
from vision.markers.trays import Tray
from vision.markers.watcher import TableWatcher
from vision.sightings import Outline, SeenMarker, SeenTray, Survey

_GLARE_LEVELS = (205, 248)
"""On a dark tray, and on a white one."""
_SMALLEST_GLARE_MM = 24
"""Wider than a white die."""


def survey(watcher: TableWatcher) -> Survey:
    before, grey = (frame.grey for frame in watcher.frames)
    size, follower = np.array(grey.shape[::-1]), watcher.follower
    plane = follower.plane

    def shares(corners: Array) -> Outline:
        return tuple((round(float(x), 4), round(float(y), 4)) for x, y in corners / size)

    def glare(outline: Array) -> bool:
        return _has_glare(grey, outline, plane.px_per_mm(outline.mean(axis=0)))

    def seen(tray: Tray) -> SeenTray:
        return SeenTray(tray.number, shares(tray.outline), glare(tray.outline))

    whole = np.array([[0, 0], [1, 0], [1, 1], [0, 1]]) * size
    trays = [SeenTray(0, shares(whole), glare(whole))] if watcher.all_is_tray else []
    scales = [plane.px_per_mm(marker.middle) for marker in follower.in_view]
    return Survey(
        width=int(size[0]),
        height=int(size[1]),
        px_per_mm=min(scales) if scales and plane.measured else None,
        blur_px=_blur(grey),
        white=float(np.percentile(grey[::6, ::6], 99)),
        noise=1.05 * float(np.median(cv2.absdiff(grey[::6, ::6], before[::6, ::6]))),
        reads_qr=reads_qr(),
        all_is_tray=watcher.all_is_tray,
        trays=(*trays, *map(seen, watcher.trays)),
        markers=tuple(
            SeenMarker(
                one.marker.code, shares(one.marker.corners), one.covered, follower.is_held(one)
            )
            for one in follower.followed
        ),
    )


def _blur(grey: Array) -> float | None:
    """The spread of the strongest edges, as a Gaussian's sigma. None if there are no edges."""
    smooth = cv2.GaussianBlur(grey, (3, 3), 0)
    contrast = cv2.morphologyEx(smooth, cv2.MORPH_GRADIENT, np.ones((15, 15), np.uint8))
    slope = cv2.magnitude(*(cv2.Sobel(smooth, cv2.CV_32F, dx, 1 - dx) for dx in (0, 1))) / 8
    strongest = contrast > max(40, 0.7 * np.percentile(contrast[::4, ::4], 99.8))
    crests = strongest & (slope >= 0.9 * cv2.dilate(slope, np.ones((15, 15), np.uint8)))
    if np.count_nonzero(crests) < 40:
        return None
    spread = float(np.median(contrast[crests] / slope[crests])) / math.sqrt(math.tau)
    return math.sqrt(max(0, spread**2 - 0.9))  # the smoothing and the Sobel kernel add their own


def _has_glare(grey: Array, outline: Array, px_per_mm: float) -> bool:
    inside = np.zeros_like(grey)
    cv2.fillConvexPoly(inside, outline.astype(np.int32), (1,))
    levels, floor = grey[::4, ::4], inside[::4, ::4] > 0
    limit = np.clip(np.median(levels[floor]) + 110, *_GLARE_LEVELS)
    burnt = ((levels >= limit) & floor).astype(np.uint8)
    side = max(2, round(_SMALLEST_GLARE_MM * px_per_mm / 4))
    return bool(cv2.erode(burnt, np.ones((side, side), np.uint8), borderValue=(0,)).any())
