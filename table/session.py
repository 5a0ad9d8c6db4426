"""The table: every source's commands go through its one queue to the rules and the journal."""

import logging
import random
import secrets
import threading
import time
from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import suppress
from dataclasses import replace
from pathlib import Path
from typing import Any, TypeVar

from gamekit.errors import Refused
from gamekit.history import Stamp
from gamekit.models import Model
from gamekit.viewers import Viewer
from table.access import Access
from table.commands import ChooseGame, Dismiss, GameKind, NewGame, RenameGame, Step, TableCommand
from table.inputs.camera import CameraInput
from table.library.deck_sync import DeckSync
from table.library.store import Library
from table.referee import Referee
from table.referees import REFEREES
from table.snapshot import HardwareStatus, Objection, Snapshot
from table.storage.data_folder import DiskError, Storage, explained
from table.storage.journal import Entry
from table.storage.key_value import KeyValueStore
from table.storage.recovery import NOTICE

T = TypeVar("T")
_KINDS = {kind: (one.state_type, one.deck_type) for kind, one in REFEREES.items()}
_log = logging.getLogger(__name__)


class NotSaved(Exception):
    """The disk would not take a change, so it did not happen."""


class Table:
    """`journal`, `access`, `photos`, `memory`, `referee` and the methods that change them belong
    to jobs on the queue."""

    def __init__(
        self,
        folder: Path,
        clock: Callable[[], float] = time.monotonic,
        luck: random.Random | None = None,
    ) -> None:
        self.folder, self.clock = folder, clock
        self.luck = luck or random.SystemRandom()
        self.storage = Storage(folder, _KINDS, clock, lambda: self.later(self.storage.check))
        self.journal, self.photos = self.storage.journal, self.storage.photos
        self.access = Access(self.storage.database, folder, clock)
        self.memory = KeyValueStore(self.storage.database)
        self.recovery: str | None = self.memory.get(NOTICE)
        """What the GM is still to be told of a damaged database."""
        self.library = Library(folder)
        self._follower = DeckSync(self.journal, self.library)
        self.sight = CameraInput(self)
        self.watchers: list[Callable[[Snapshot[Any, Any]], None]] = []
        self.closed = False
        self._kit = HardwareStatus()
        self._objection: tuple[int, Objection] | None = None
        self._referee: tuple[int, Referee[Any, Any]] | None = None
        self._queue = ThreadPoolExecutor(1, "table")
        self._changed = threading.Condition()
        self._shown: tuple[Any, ...] = ()
        self._serial = 0
        with explained(folder), self.storage.transaction():
            if not self.journal.games():
                self.new_game("First game", "tiny-epic")
        if error := self.storage.database.unwritable:
            self.report(save_trouble=self.storage.cannot_save(error))
        self.snapshot: Snapshot[Any, Any] = self._look(0)
        self.storage.housekeeping.start()

    def close(self) -> None:
        with self._changed:
            if self.closed:
                return
            self.closed = True
            self._changed.notify_all()
        self.storage.housekeeping.stop()
        self._queue.shutdown()
        self.storage.housekeeping.back_up_at_close()
        self.storage.close()

    @property
    def referee(self) -> Referee[Any, Any]:
        """The open game's."""
        game = self.journal.games()[0]
        if not self._referee or self._referee[0] != game.id:
            self.sight.stop_waiting()
            self._referee = (game.id, REFEREES[game.kind](self))
        return self._referee[1]

    def queue(self, job: Callable[[], T]) -> Future[T]:
        """Runs `job` in its turn as one transaction, then shows every screen the result."""
        return self._queue.submit(self._run, job)

    def later(self, job: Callable[[], Any]) -> None:
        """Queues a job that nobody waits for. A failed save is already on the GM's screen."""

        def done(future: Future[Any]) -> None:
            if (error := future.exception()) and not isinstance(error, Refused | NotSaved):
                _log.error("a queued job failed", exc_info=error)

        with suppress(RuntimeError):  # the table has closed
            self.queue(job).add_done_callback(done)

    def _run(self, job: Callable[[], T]) -> T:
        database = self.storage.database
        try:
            with self.storage.transaction():
                changes = database.changes
                result = job()
                self._follower.look()
                self.report(library_trouble=self.library.trouble)
                if self.journal.head.id != self._shown[0] and not self.journal.redo_stack:
                    self.referee.cards_moved(self.sight.spread)
                _ = self.journal.head.state  # one that would not load again is never saved
            if database.changes != changes:
                self.storage.housekeeping.note_change()
                self.report(save_trouble="")
            self._publish()
        except DiskError as error:
            raise NotSaved(self._after_disk_error(error)) from error
        except Refused:
            if self._kit != self.snapshot.kit:
                self._publish()
            raise
        return result

    def _after_disk_error(self, error: Exception) -> str:
        self._referee = None  # what it had made of the cards was not saved either
        self._shown = (None,)
        self._follower = DeckSync(self.journal, self.library)
        self.report(save_trouble=self.storage.deal_with(error, self.snapshot, self._serial))
        with suppress(*DiskError):
            self._publish()
        return self._kit.save_trouble or "The kit had to mend its saved games. Look, and try again."

    def _publish(self) -> None:
        self.access.reload()
        self.recovery = self.memory.get(NOTICE)
        snapshot = self._look(self.snapshot.version + 1)
        for watcher in self.watchers:  # LEDs first: they are quicker than any screen
            watcher(snapshot)
        with self._changed:
            self.snapshot = snapshot
            self._changed.notify_all()

    def preview(self) -> Snapshot[Any, Any]:
        """The game as the running job has left it so far."""
        journal, referee, head = self.journal, self.referee, self.journal.head
        return Snapshot(
            0,
            journal.games(),
            referee,
            head.state,
            journal.deck,
            referee.players(head.state),
            history=journal.latest_lines(),
            undo=_summary(head) if head.undo_to else None,
            redo=_summary(journal.entry(journal.redo_stack[-1])) if journal.redo_stack else None,
            noticed=referee.noticed,
        )

    def _look(self, version: int) -> Snapshot[Any, Any]:
        journal, referee, head = self.journal, self.referee, self.journal.head
        if self._objection and self._objection[0] != head.id:
            self._objection = None
        showing = (head.id, journal.redo_stack[-1:], journal.games(), id(journal.deck), referee)
        if showing == self._shown:
            snapshot = self.snapshot
        else:
            snapshot = self.preview()
            self._shown, self._serial = showing, journal.next_serial()
            referee.published(snapshot)
        return replace(
            snapshot,
            version=version,
            kit=self._kit,
            spread=self.sight.spread,
            objection=self._objection[1] if self._objection else None,
            noticed=referee.noticed,
            views={},
        )

    def wait(self, version: int, seconds: float) -> Snapshot[Any, Any]:
        """The next snapshot after `version`, or the same one if none comes in time."""
        with self._changed:
            self._changed.wait_for(lambda: self.closed or self.snapshot.version != version, seconds)
            return self.snapshot

    def report(self, **changes: Any) -> None:
        self._kit = replace(self._kit, **changes)

    def submit(self, command: Model, viewer: Viewer, command_id: str | None = None) -> None:
        """Returns once the command is on disk. One whose id has been seen does nothing."""

        def job() -> None:
            if command_id is None or self.journal.is_new(command_id):
                if not isinstance(command, self.referee.commands | TableCommand):
                    raise Refused("Another game has been opened since.")
                if not isinstance(command, Dismiss):
                    self.referee.check(viewer, command)
                self.do(command)

        self.queue(job).result()

    def do(self, command: Model) -> None:
        journal = self.journal
        match command:
            case Step():
                (journal.undo if command.type == "undo" else journal.redo)(command.entry)
            case NewGame():
                self.new_game(command.name, command.kind)
            case ChooseGame():
                (journal.open if command.type == "open_game" else journal.delete)(command.game)
            case RenameGame():
                journal.rename(command.game, command.name)
            case Dismiss():
                if self._objection and self._objection[1].id == command.objection:
                    self._objection = None
            case _:
                self.referee.do(command)

    def new_game(self, name: str, kind: GameKind) -> None:
        self.journal.create(name, kind, *REFEREES[kind](self).new_game(), [])

    def play(self, move: Model) -> Entry:
        journal, head, referee = self.journal, self.journal.head, self.referee
        stamp = Stamp(journal.next_serial(), self.luck.getrandbits(62))
        state, lines = referee.apply(head.state, journal.deck, move, stamp)
        roll = referee.roll_set_by(move, state)
        journal.move_head(
            entry := journal.add(head.id, move.model_dump_json(), stamp, state, lines, roll)
        )
        return entry

    def attempt(self, move: Model, seat: int | None) -> bool:
        """Plays a move made with cards or a button. A refusal goes to the screens instead."""
        try:
            self.play(move)
        except Refused as refusal:
            self.object(refusal, seat, move)
            return False
        return True

    def object(self, refusal: Refused, seat: int | None, move: Model | None = None) -> None:
        made = move.model_dump(mode="json") if move and refusal.appeal else None
        objection = Objection(secrets.token_hex(4), str(refusal), seat, made, refusal.appeal)
        self._objection = (self.journal.head.id, objection)


def _summary(entry: Entry) -> tuple[int, str]:
    return entry.id, next((line.text for line in entry.lines), "")
