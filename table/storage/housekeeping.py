"""The slow work on the data folder, on a thread of its own: checks, backups and the photos' budget."""

import logging
import shutil
import sqlite3
import threading
from collections.abc import Callable
from contextlib import suppress

from table.storage.backups import back_up
from table.storage.database import Damaged, Database, check, is_damage
from table.storage.photos import Photos

ROUND_S = 30.0
BACKUP_S = 600.0
BACKUP_BYTES_A_SECOND = 100_000
"""A database of many years is copied less often, to spare the SD card."""
RESERVE_BYTES = 50_000_000
"""Room on the disk that photos leave to the game."""
_AT_CLOSE_BYTES = 100_000_000
_log = logging.getLogger(__name__)


class _Interrupted(Exception):
    pass


class Housekeeping:
    def __init__(
        self,
        database: Database,
        photos: Photos,
        clock: Callable[[], float],
        on_damage: Callable[[], None],
    ) -> None:
        self._db, self._photos, self._clock, self._on_damage = database, photos, clock, on_damage
        self._checked = self._stopping = False
        self._changed = threading.Event()
        self._backup_due = clock()
        self._woken, self._working = threading.Event(), threading.Lock()
        self._thread = threading.Thread(target=self._keep, name="housekeeping", daemon=True)

    def start(self) -> None:
        self._thread.start()

    def note_change(self) -> None:
        self._changed.set()

    def wake(self) -> None:
        self._woken.set()

    def stop(self) -> None:
        self._stopping = True
        self.wake()
        self._thread.join()

    def back_up_at_close(self) -> None:
        """Unless that would keep people waiting."""
        with suppress(OSError, sqlite3.Error, Damaged):
            if self._changed.is_set() and self._db.path.stat().st_size < _AT_CLOSE_BYTES:
                back_up(self._db, lambda: None)

    def _keep(self) -> None:
        self._attempt(self._check)
        while True:
            self._woken.wait(ROUND_S)
            self._woken.clear()
            if self._stopping:
                return
            self.do_the_round()

    def do_the_round(self) -> None:
        for chore in (self._check, self._trim, self._back_up):
            self._attempt(chore)

    def _attempt(self, chore: Callable[[], None]) -> None:
        try:
            with self._working:
                chore()
        except _Interrupted:
            pass
        except (OSError, sqlite3.Error, Damaged) as error:
            if is_damage(error):
                self._on_damage()
            else:
                _log.warning("housekeeping will try again: %s", error)

    def _check(self) -> None:
        if not self._checked:
            self._checked = True
            with self._db.reading() as saved:
                saved.set_progress_handler(lambda: self._stopping, 10_000)
                with suppress(sqlite3.OperationalError):  # interrupted
                    check(saved)

    def _trim(self) -> None:
        if not self._db.unwritable:
            self._photos.trim(RESERVE_BYTES - shutil.disk_usage(self._db.path.parent).free)

    def _back_up(self) -> None:
        if not self._changed.is_set() or self._clock() < self._backup_due:
            return
        size = self._db.path.stat().st_size
        self._backup_due = self._clock() + max(BACKUP_S, size / BACKUP_BYTES_A_SECOND)
        self._changed.clear()
        try:
            back_up(self._db, self._give_way)
        except Exception:
            self._changed.set()
            raise

    def _give_way(self) -> None:
        if self._stopping:
            raise _Interrupted
