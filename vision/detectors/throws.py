"""Throws, in each tray or in the whole picture."""

import math
import time
from collections.abc import Iterator
from dataclasses import replace

import cv2

from vision.detectors.base import Detector
from vision.dice.throws.watcher import ThrowWatcher
from vision.frames import Frame
from vision.landings import Landing, ids_of
from vision.markers.changes import STEADY_S
from vision.markers.codes import blank_markers
from vision.markers.photos import read_dice
from vision.markers.trays import Tray
from vision.pictures import roll_photo
from vision.scene import TableScene
from vision.sightings import (
    Die,
    Doubt,
    MotionStarted,
    MotionStopped,
    Reading,
    Sighting,
    Throw,
    UnreadDie,
)

_IDLE_AFTER_S = 0.8
_ROLL_S = 3.0


class ThrowDetector(Detector):
    def __init__(self, scene: TableScene) -> None:
        super().__init__(scene)
        self._in_trays: dict[Tray, _TrayThrows] = {}
        self._whole: tuple[ThrowWatcher, bool] | None = None
        """The whole picture's watcher, and whether it was made for a mirrored picture."""

    def see(self) -> Iterator[Sighting]:
        scene = self.scene
        self._in_trays = {
            tray: self._in_trays.get(tray) or _TrayThrows(scene, tray) for tray in scene.trays
        }
        if scene.frame.is_photo:
            throws_seen = list(self._photo())
            scene.photo_is_sure = bool(throws_seen) and all(one.sure for one in throws_seen)
            yield from throws_seen
            return
        for throws in self._in_trays.values():
            yield from throws.see()
        scene.busy = [t.box(scene.frame) for t, one in self._in_trays.items() if one.is_busy]
        yield from self._whole_picture()

    def _whole_picture(self) -> list[Sighting]:
        scene, mirrored = self.scene, self.scene.markers.mirrored
        if not scene.all_is_tray:
            self._whole = None
            return []
        frame = scene.frame.mirrored() if mirrored else scene.frame
        if self._whole and self._whole[1] == mirrored:
            scene.die_px = self._whole[0].measured_die_px
            return self._whole[0].see(frame, scene.expected_in(None))
        self._whole = (ThrowWatcher(scene.reader, frame, None, scene.expected_in(None)), mirrored)
        return []

    def _photo(self) -> Iterator[Throw]:
        """A photo is a throw by itself."""
        scene, started = self.scene, time.perf_counter()
        parts = [(one, one.crop(scene.frame).picture) for one in self._in_trays.values()]
        whole = [] if parts else [(None, blank_markers(scene.frame.picture, scene.markers.in_view))]
        for throws, picture in (*parts, *whole):
            printed = [] if throws else scene.markers.in_view
            if not throws and scene.markers.mirrored:
                printed, picture = [], cv2.flip(picture, 1)
            expected = scene.expected_in(throws.tray if throws else None)
            reading = read_dice(printed, scene.reader, picture, expected=expected)
            ms, t = 1000 * (time.perf_counter() - started), scene.frame.t
            throw = Throw(t, t, reading, roll_photo(picture, reading), amends=False, ms=ms)
            if (own := throws.own_throw(throw) if throws else throw).reading != Reading():
                yield own


class _TrayThrows:
    def __init__(self, scene: TableScene, tray: Tray) -> None:
        self._scene, self.tray = scene, tray
        self._watcher: ThrowWatcher | None = None
        self._placement: object = None
        self._last_idle_frame: Frame | None = None
        self._busy_until = -math.inf

    @property
    def is_busy(self) -> bool:
        """Dice roll, or have only just been scored."""
        return self._scene.frame.t < self._busy_until

    def crop(self, frame: Frame) -> Frame:
        return self.tray.crop(frame, self._scene.markers)

    def see(self) -> Iterator[Sighting]:
        """A tray in which nothing moves costs nothing."""
        scene, tray, frame = self._scene, self.tray, self._scene.frame
        still_for = frame.t - scene.markers.changes.last_motion_in(tray.box(frame))
        is_current = self._placement == (tray.placements, scene.markers.mirrored)
        is_idle = self._watcher and is_current and not self._watcher.is_busy(frame.t)
        if is_idle and still_for > _IDLE_AFTER_S:
            self._last_idle_frame = frame
            return
        before_motion = [self.crop(self._last_idle_frame)] if self._last_idle_frame else []
        self._last_idle_frame = None
        if not tray.track(frame, scene.markers):
            return
        if not self._watcher or self._placement != (tray.placements, scene.markers.mirrored):
            self._watcher = None
            if still_for > 0.15:
                self._placement = (tray.placements, scene.markers.mirrored)
                self._watcher = ThrowWatcher(
                    scene.reader, self.crop(frame), tray.die_px, scene.expected_in(tray)
                )
                yield MotionStopped(frame.t)
            return
        for seen in [
            one
            for crop in (*before_motion, self.crop(frame))
            for one in self._watcher.see(crop, scene.expected_in(tray))
        ]:
            has_score = isinstance(seen, Landing) and bool(seen.thrown)
            wait_s = (
                _ROLL_S if isinstance(seen, MotionStarted) else (STEADY_S - still_for) * has_score
            )
            self._busy_until = frame.t + wait_s
            yield self._own_landing(seen) if isinstance(seen, Landing) else seen
        scene.die_px = self._watcher.measured_die_px or scene.die_px

    def _is_own(self, die: Die | UnreadDie) -> bool:
        """Where trays overlap, a die is the earlier tray's alone."""
        scene, tray = self._scene, self.tray
        return not any(
            other.contains(tray.in_picture(die.x, die.y, scene.markers.mirrored))
            for other in scene.trays[: scene.trays.index(tray)]
        )

    def _checked(self, die: Die) -> Die:
        return replace(die, doubt=die.doubt or Doubt.AT_EDGE) if self.tray.is_on_rim(die) else die

    def _own_landing(self, landing: Landing) -> Landing:
        lying = tuple(
            replace(one, die=self._checked(one.die))
            for one in landing.lying
            if self._is_own(one.die)
        )
        own = ids_of(lying)
        return replace(
            landing,
            lying=lying,
            thrown=landing.thrown & own,
            placed=landing.placed & own,
            maybes=tuple(filter(self._is_own, landing.maybes)),
            was_unclear=landing.was_unclear and (not landing.thrown or bool(landing.thrown & own)),
            tray=self.tray.number,
            seat=self.tray.owner,
        )

    def own_throw(self, throw: Throw) -> Throw:
        reading = Reading(
            tuple(self._checked(die) for die in throw.reading.dice if self._is_own(die)),
            tuple(filter(self._is_own, throw.reading.maybes)),
            tuple(filter(self._is_own, throw.reading.unread)),
        )
        return replace(throw, reading=reading, tray=self.tray.number, seat=self.tray.owner)
