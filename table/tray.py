"""What the camera's sightings mean for the game."""

import logging
from collections.abc import Callable
from concurrent.futures import Future

from rules.common import Refused
from rules.tiny_epic import rolls
from rules.tiny_epic.state import Thrown
from table.permissions import Viewer, owns_call
from table.running import NotSaved, Table
from table.snapshot import CameraStatus
from vision.sightings import Photo, Reading, Rested, Sighting, Stirred, Throw

PhotoRead = tuple[Reading, Photo]
_log = logging.getLogger(__name__)


def in_background(table: Table, job: Callable[[], object]) -> None:
    """Queues a job that nobody waits for. A failed save is already on the GM's screen."""

    def done(future: Future[object]) -> None:
        if (error := future.exception()) and not isinstance(error, Refused | NotSaved):
            _log.error("a queued job failed", exc_info=error)

    table.queue(job).add_done_callback(done)


class Tray:
    def __init__(self, table: Table) -> None:
        self._table = table
        self._last_roll: str | None = None

    def camera_is(self, status: CameraStatus, trouble: str) -> None:
        in_background(
            self._table,
            lambda: self._table.report(camera=status, camera_trouble=trouble, tray="ready"),
        )

    def see(self, sighting: Sighting) -> None:
        in_background(self._table, lambda: self._see(sighting))

    def _see(self, sighting: Sighting) -> None:
        match sighting:
            case Stirred():
                self._table.report(tray="rolling")
            case Rested():
                self._table.report(tray="read" if sighting.roll_lying else "ready")
            case Throw():
                self._table.report(tray="read")
                self._amend(sighting) if sighting.amends else self._throw(sighting)

    def _throw(self, throw: Throw) -> None:
        self._last_roll = None
        thrown = self._table.photos.keep(throw.reading, throw.photo)
        self._last_roll = self._play(thrown, *self._table.current_at(throw.began))

    def _play(self, thrown: Thrown, call: str | None, who: str | None) -> str | None:
        return self._table.play(rolls.Throw(type="throw", call=call, who=who, **dict(thrown))).roll

    def _amend(self, throw: Throw) -> None:
        table = self._table
        # Refused if the roll was undone: the camera never brings that back.
        roll = table.snapshot.game.roll(self._last_roll or "")
        thrown = table.photos.keep(throw.reading, throw.photo, replaces=roll.photo)
        try:
            table.change_dice(
                roll.id, thrown, "The throw was amended: a die came late or was thrown again."
            )
        except Refused:
            doubted = [
                die.model_copy(update={"doubt": "changed after it was scored"})
                for die in thrown.dice
            ]
            self._last_roll = self._play(Thrown(dice=doubted, photo=thrown.photo), None, roll.who)

    def upload(self, viewer: Viewer, t: float, reading: Reading, photo: Photo) -> None:
        """A photo that began to arrive at `t`. It answers the waiting call only if that is the sender's."""
        if not reading.dice and not reading.maybes:
            raise Refused(
                "No dice were found in that photo. Take it from above, with the pips in focus."
            )

        def job() -> None:
            table, game = self._table, self._table.snapshot.game
            call, who = table.current_at(t)
            if not viewer.gm:
                hero = game.hero_at(viewer.seat or 0)
                call = next((own.id for own in game.calls if owns_call(viewer, game, own)), None)
                who = hero.id if hero else None
            self._play(table.photos.keep(reading, photo), call, who)

        self._table.queue(job).result()
