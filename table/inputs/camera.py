"""Where the camera's sightings enter the table."""

import threading
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from functools import lru_cache
from typing import TYPE_CHECKING

from gamekit.card_layout import CardLayout, card_layout_of
from gamekit.errors import Refused
from gamekit.markers import SEAT_PLATES
from table.inputs.zones import DrawnZones
from vision.sightings import CameraStatus, Layout, Photo, Reading, Rested, Sighting, Stirred, Throw

if TYPE_CHECKING:
    from table.session import Table

PhotoRead = tuple[Reading, Photo]
LOOK_S = 4.0
"""How long a press waits for hands to leave the table."""
_spread_of = lru_cache(maxsize=1)(card_layout_of)


@dataclass(eq=False)
class _Waiting:
    t: float
    then: Callable[[bool], object]
    timer: threading.Timer | None = None


class CameraInput:
    """`camera_is` and `see` only queue, so the camera's thread can call them."""

    def __init__(self, table: "Table") -> None:
        self._table = table
        self.ask_for_a_look: Callable[[float], object] = lambda t: None
        """Asks the camera for a clear `Layout` of a frame taken after `t`."""
        self.use_zones: Callable[[DrawnZones], object] = lambda zones: None
        self.zones = DrawnZones.model_validate(table.memory.get("zones", {}))
        self._layout = Layout(0, ())
        self._waiting: list[_Waiting] = []

    @property
    def spread(self) -> CardLayout:
        return _spread_of(self._layout, not self._table.referee.has_dice)

    def draw(self, zones: DrawnZones) -> None:
        self._table.memory.put("zones", zones.model_dump())
        self.zones = zones
        self.use_zones(zones)

    def camera_is(self, status: CameraStatus, trouble: str) -> None:
        def job() -> None:
            self._table.report(camera=status, camera_trouble=trouble, tray="ready")
            if status != "ok":
                plates = [m for m in self._layout.markers if m.code in SEAT_PLATES.values()]
                self._layout = Layout(0, tuple(plates))

        self._table.later(job)

    def see(self, sighting: Sighting) -> None:
        self._table.later(lambda: self._see(sighting))

    def _see(self, sighting: Sighting) -> None:
        table = self._table
        match sighting:
            case Stirred():
                table.report(tray="rolling")
            case Rested():
                table.report(tray="read" if sighting.roll_lying else "ready")
            case Throw():
                table.report(tray="read")
                table.referee.thrown(sighting)
            case Layout():
                self._layout = sighting
                table.report(has_tray=sighting.has_tray)
                table.referee.cards_moved(self.spread)
                for waiting in [w for w in self._waiting if sighting.clear and w.t <= sighting.t]:
                    with suppress(Refused):
                        self._answer(waiting, True)

    def after_a_look(self, t: float, then: Callable[[bool], object]) -> None:
        """Calls `then(True)` once `spread` is of a steady, unobstructed frame taken after `t`, or
        `then(False)` if none comes. With no plates on the table there is nothing to wait for."""
        if not self.spread.plates:
            then(True)
            return
        if self._table.snapshot.kit.camera != "ok":
            then(False)
            return
        self._waiting.append(waiting := _Waiting(t, then))
        waiting.timer = threading.Timer(
            LOOK_S, self._table.later, [lambda: self._answer(waiting, False)]
        )
        waiting.timer.daemon = True
        waiting.timer.start()
        self.ask_for_a_look(t)

    def _answer(self, waiting: _Waiting, seen: bool) -> None:
        if waiting in self._waiting and waiting.timer:
            self._waiting.remove(waiting)
            waiting.timer.cancel()
            waiting.then(seen)

    def stop_waiting(self) -> None:
        """The game that was asking has been closed."""
        self._waiting.clear()
