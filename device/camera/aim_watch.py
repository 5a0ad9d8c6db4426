"""Keeps the aim up to date while somebody asks for it, without holding up the live dice."""

from collections.abc import Callable
from dataclasses import replace

from device.camera.continuity import is_another_view
from vision.aim import aim_of
from vision.dice.reader import DiceReader
from vision.frames import Frame
from vision.scene import TableScene
from vision.sightings import Aim

_STILL_S = 0.5
_RESTLESS_S = 5.0
"""In a picture that never keeps still, the aim is judged this often."""

Later = Callable[[Callable[[DiceReader], None]], None]
"""Runs a job on the thread that reads photos, with that thread's reader."""


class AimWatch:
    def __init__(self, later: Later) -> None:
        self._later = later
        self._aim: Aim | None = None
        self._with_dice: tuple[Aim, Frame] | None = None
        self._judged: object = None
        self._judged_at, self._is_busy = 0.0, False

    def latest(self, scene: TableScene) -> Aim | None:
        """What was last found. If the picture has changed since, that is looked at afresh."""
        changes, frame, printed = scene.markers.changes, scene.frame, list(scene.markers.in_view)
        outlines = [tray.outline for tray in scene.trays]
        state = (id(scene), changes.last_motion, scene.zones, len(outlines))
        is_due = frame.t - changes.last_motion > _STILL_S or frame.t - self._judged_at > _RESTLESS_S

        def judge(reader: DiceReader) -> None:
            try:
                self._aim = self._remembering(
                    aim_of(reader, frame.picture, printed, outlines), frame
                )
            finally:
                self._is_busy = False

        if is_due and state != self._judged and not self._is_busy:
            self._judged, self._judged_at, self._is_busy = state, frame.t, True
            self._later(judge)
        return self._aim

    def _remembering(self, aim: Aim, frame: Frame) -> Aim:
        """What dice have shown still holds once they are picked up, until the camera is moved."""
        if aim.die_px:
            self._with_dice = aim, Frame.of(frame.t, frame.thumbnail)
        elif self._with_dice and not is_another_view(self._with_dice[1], frame):
            return replace(self._with_dice[0], tray=aim.tray)
        return aim
