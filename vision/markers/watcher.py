"""The whole table, frame by frame: its trays' throws, and the layout of its cards."""

import math
from collections.abc import Sequence
from dataclasses import replace

import cv2
import numpy as np

from vision.arrays import Array, Picture
from vision.dice.reader import DiceReader
from vision.dice.throws.watcher import ThrowWatcher
from vision.frames import Frame, shrunk
from vision.markers.codes import Marker, angle_of, find_markers, without_print
from vision.markers.plan import Plan
from vision.markers.tracker import MarkerTracker, TrackedMarker
from vision.markers.trays import MarkedTray, Tray, clockwise, is_a_tray
from vision.sightings import Laid, Layout, Sighting, Zone

_FIDGETING_S = 1.0
"""After this, a look no longer waits for what moves far from the cards."""
_ROLL_S = 3.0
_LONGEST_LOOK_S = 6.0


class TableWatcher:
    """With no plate, tray corner or zone, the whole picture is one tray."""

    def __init__(self, reader: DiceReader, plan: Plan, first: Frame) -> None:
        self._reader, self.plan = reader, plan
        self.follower = MarkerTracker(plan, first)
        self.frames = (first, first)
        """The last but one, and the last."""
        self._zones: Sequence[Zone] = ()
        self._marked: dict[int, MarkedTray] = {}
        self._drawn: list[Tray] = []
        self._whole: ThrowWatcher | None = None
        self._looks: list[float] = []
        self._told: Layout | None = None
        self._news = True

    @property
    def trays(self) -> list[Tray]:
        return [*self._marked.values(), *self._drawn]

    @property
    def all_is_tray(self) -> bool:
        plates = any(one.marker.code in self.plan.plates for one in self.follower.followed)
        return not (plates or self._zones or self._marked)

    def use(self, zones: Sequence[Zone]) -> None:
        if zones == self._zones:
            return
        self._zones, self._drawn, self._news = zones, [], True
        for outline in (self.outline(zone) for zone in zones if zone.seat is None):
            if is_a_tray(outline := outline[clockwise(outline)]):
                plane, number = self.follower.plane, len(self.plan.trays) + len(self._drawn)
                scale = plane.px_per_mm(outline.mean(axis=0)) if plane.measured else None
                self._drawn.append(Tray(number, outline, scale, self._reader))

    def outline(self, zone: Zone) -> Array:
        return np.multiply(zone.corners, self.frames[1].grey.shape[::-1]).astype(np.float32)

    def look_after(self, t: float) -> None:
        """Asks for a clear layout of a frame taken after `t`, whether or not anything changed."""
        self._looks.append(t)

    def see(self, frame: Frame) -> list[Sighting]:
        self.frames = (self.frames[1], frame)
        # The roll comes first: reading a tray for cards would keep its dice waiting.
        rolling = [
            t.box(frame) for t in self.trays if frame.t - (t.rolling_since or -math.inf) < _ROLL_S
        ]
        if self.follower.see(frame, rolling) or self._news:
            self._news = True
            self._find_trays()
        sightings = [one for tray in self.trays for one in tray.see(frame, self.follower)]
        if not self.all_is_tray:
            self._whole = None
        elif self._whole:
            sightings += self._whole.see(frame)
        else:
            self._whole = ThrowWatcher(self._reader, frame)
        return sightings + self._layout(frame.t)

    def _find_trays(self) -> None:
        follower = self.follower
        settled = follower.changes.steady & ~follower.changes.unread
        markers = [m for m in follower.in_view if settled[follower.changes.cell_of(m.middle)]]
        for number, codes in enumerate(self.plan.trays):
            corners = list({m.code: m for m in markers if m.code in codes}.values())
            if tray := self._marked.get(number):
                tray.follow(corners)
            elif len(corners) >= 3:
                scale = float(np.mean([m.side / self.plan.size_mm(int(m.code)) for m in corners]))
                tray = MarkedTray(number, codes, corners, scale, self._reader)
                self._marked[number] = tray
        self._marked = {n: tray for n, tray in self._marked.items() if is_a_tray(tray.outline)}

    def _layout(self, t: float) -> list[Sighting]:
        self._looks = [asked for asked in self._looks if t - asked < _LONGEST_LOOK_S]
        due = [asked for asked in self._looks if asked <= t]
        if not (self._news or due or (self._told and not self._told.clear)):
            return []
        clear = self.follower.is_clear(everywhere=not due or t - min(due) < _FIDGETING_S)
        told, news, self._news = self._told, self._news, False
        markers = self._markers() if news or not told else told.markers
        if clear:
            self._looks = [asked for asked in self._looks if asked > t]
        if told and _same(markers, told.markers) and not (clear and (due or not told.clear)):
            return []
        self._told = Layout(t, markers, clear, has_tray=self.all_is_tray or bool(self.trays))
        return [self._told]

    def _markers(self) -> tuple[Laid, ...]:
        laid = [self._laid(one) for one in self.follower.followed]
        for zone in self._zones:
            plate = self.plan.seats.get(zone.seat or 0)
            if plate is not None:  # a drawn seat stands in for its plate
                corners = self.follower.plane.on_table(self.outline(zone))
                x, y = corners[2:].mean(axis=0)
                laid = [one for one in laid if one.code != plate]
                laid.append(Laid(plate, float(x), float(y), angle_of(corners), seat=zone.seat))
        return tuple(laid)

    def _laid(self, one: TrackedMarker) -> Laid:
        def inside(outline: Array) -> bool:
            return cv2.pointPolygonTest(outline, one.marker.middle.tolist(), False) > 0

        plane = self.follower.plane
        corners = plane.on_table(one.marker.corners)
        x, y = corners.mean(axis=0)
        laid = Laid(one.marker.code, float(x), float(y), angle_of(corners), covered=one.covered)
        return replace(
            laid,
            in_tray=self.all_is_tray or any(inside(tray.outline) for tray in self.trays),
            seat=next((z.seat for z in self._zones if z.seat and inside(self.outline(z))), None),
            held=self.follower.is_held(one),
        )

    def preview(self, long_side: int, tray_only: bool) -> Picture:
        """The latest frame, with no marker that can be read."""
        frame = self.frames[1]
        whole = (0, 0, frame.width, len(frame.grey))
        box = self.trays[0].box(frame) if tray_only and self.trays else whole
        small = shrunk(frame.picture if box == whole else frame.part(box), long_side)
        scale, origin = small.shape[1] / (box[2] - box[0]), np.array(box[:2], np.float32)
        markers = [Marker(m.code, (m.corners - origin) * scale) for m in self.follower.in_view]
        if self.follower.changes.unread.any():  # one that has just been laid is not followed yet
            grey = cv2.cvtColor(small, cv2.COLOR_BGR2GRAY)
            markers += find_markers(grey, self.plan.qr_prefix)
        return without_print(small, markers, as_paper=False)


def _same(now: Sequence[Laid], before: Sequence[Laid]) -> bool:
    def alike(one: Laid, other: Laid) -> bool:
        return (
            replace(one, x=other.x, y=other.y, angle=other.angle) == other
            and math.dist((one.x, one.y), (other.x, other.y)) < 4
            and abs((one.angle - other.angle + 180) % 360 - 180) < 6
        )

    return len(now) == len(before) and all(
        any(one.code == other.code and alike(one, other) for other in before) for one in now
    )
