"""The table: every source's commands go through its one queue to the rules and the journal."""

import random
import sqlite3
import threading
import time
from collections import deque
from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor
from dataclasses import replace
from itertools import islice
from pathlib import Path
from typing import Any, TypeVar

from rules.common import Stamp
from rules.tiny_epic import rolls
from rules.tiny_epic.play import Move
from rules.tiny_epic.pool import pool_of
from rules.tiny_epic.referee import apply
from rules.tiny_epic.state import Die, Game, Thrown
from table import corrections, permissions
from table.access import Access
from table.commands import ChooseGame, Command, Correct, KitRoll, NewGame, RenameGame, Step
from table.database import open_database
from table.journal import Entry, Journal
from table.library import starter_deck
from table.permissions import Viewer
from table.photos import Photos
from table.snapshot import Kit, Snapshot

T = TypeVar("T")
HISTORY_ENTRIES = 40


class NotSaved(Exception):
    """The disk would not take a change, so it did not happen."""


class Table:
    """`journal`, `access`, `photos` and the methods that change them belong to jobs on the queue."""

    def __init__(
        self,
        folder: Path,
        clock: Callable[[], float] = time.monotonic,
        luck: random.Random | None = None,
    ) -> None:
        self.folder, self.clock = folder, clock
        self._luck = luck or random.SystemRandom()
        self._db = open_database(folder)
        self.journal = Journal(self._db)
        self.access = Access(self._db, folder, clock)
        self.photos = Photos(self._db, folder / "photos")
        self.watchers: list[Callable[[Snapshot], None]] = []
        self.closed = False
        self._kit = Kit()
        self._queue = ThreadPoolExecutor(1, "table")
        self._changed = threading.Condition()
        self._moments: deque[tuple[float, str | None, str | None]] = deque(maxlen=200)
        self._shown: tuple[Any, ...] = ()
        with self._db:
            if not self.journal.games():
                self.journal.create("First game", starter_deck(), Game(), [])
        self.snapshot = self._look(0)

    def close(self) -> None:
        with self._changed:
            self.closed = True
            self._changed.notify_all()
        self._queue.shutdown()
        self._db.close()

    def queue(self, job: Callable[[], T]) -> Future[T]:
        """Runs `job` in its turn as one transaction, then shows every screen the result."""
        return self._queue.submit(self._run, job)

    def _run(self, job: Callable[[], T]) -> T:
        changes = self._db.total_changes
        try:
            with self._db:
                result = job()
        except (sqlite3.Error, OSError) as error:
            cause = error.strerror if isinstance(error, OSError) else error
            self.report(
                save_trouble=f"The last change could not be saved ({cause}), so it did not happen."
            )
            self._publish()
            raise NotSaved(self._kit.save_trouble) from error
        if self._db.total_changes != changes:
            self.report(save_trouble="")
        self._publish()
        return result

    def _publish(self) -> None:
        self.access.reload()
        snapshot = self._look(self.snapshot.version + 1)
        for watcher in self.watchers:  # LEDs first: they are quicker than any screen
            watcher(snapshot)
        with self._changed:
            self.snapshot = snapshot
            self._changed.notify_all()

    def _look(self, version: int) -> Snapshot:
        journal = self.journal
        head, redo, games = journal.head, journal.redo_stack[-1:], journal.games()
        if (showing := (head.id, redo, games)) == self._shown:
            return replace(self.snapshot, version=version, kit=self._kit, views={})
        self._shown = showing
        game = head.state
        call, turn = game.current_call, game.turn
        self._moments.append((self.clock(), call.id if call else None, turn.who if turn else None))
        entries = list(islice(journal.lineage(), HISTORY_ENTRIES))
        return Snapshot(
            version,
            games,
            game,
            journal.deck,
            history=[line for entry in reversed(entries) for line in entry.lines][-200:],
            undo=_summary(head) if head.undo_to else None,
            redo=_summary(journal.entry(redo[0])) if redo else None,
            kit=self._kit,
        )

    def wait(self, version: int, seconds: float) -> Snapshot:
        """The next snapshot after `version`, or the same one if none comes in time."""
        with self._changed:
            self._changed.wait_for(lambda: self.closed or self.snapshot.version != version, seconds)
            return self.snapshot

    def report(self, **changes: Any) -> None:
        self._kit = replace(self._kit, **changes)

    def current_at(self, t: float) -> tuple[str | None, str | None]:
        """The call that was waiting at time `t`, and whose Turn it was."""
        _, call, who = next(
            (moment for moment in reversed(self._moments) if moment[0] <= t), self._moments[0]
        )
        return call, who

    def submit(self, command: Command, viewer: Viewer, command_id: str | None = None) -> None:
        """Returns once the command is on disk. One whose id has been seen does nothing."""

        def job() -> None:
            if command_id is None or self.journal.is_new(command_id):
                permissions.check(viewer, self.snapshot.game, command)
                self.do(command)

        self.queue(job).result()

    def do(self, command: Command) -> None:
        journal = self.journal
        match command:
            case Move():
                self.play(command)
            case Step():
                (journal.undo if command.type == "undo" else journal.redo)(command.entry)
            case KitRoll():
                game = journal.head.state
                call = game.call(command.call)
                wanted = pool_of(game, journal.deck, call).dice - len(call.thrown)
                faces = sorted(self._luck.randint(1, 6) for _ in range(wanted))
                self.play(
                    rolls.Throw(type="throw", call=call.id, dice=[Die(face=face) for face in faces])
                )
            case Correct():
                thrown = corrections.corrected(journal.head.state.roll(command.roll), command)
                self.photos.note_answer(thrown)
                self.change_dice(
                    command.roll, thrown, "The dice were corrected.", command.drop_later
                )
            case NewGame():
                journal.create(command.name, starter_deck(), Game(), [])
            case ChooseGame():
                (journal.open if command.type == "open_game" else journal.delete)(command.game)
            case RenameGame():
                journal.rename(command.game, command.name)

    def play(self, move: Move) -> Entry:
        journal, head = self.journal, self.journal.head
        stamp = Stamp(journal.next_serial(), self._luck.getrandbits(62))
        state, lines = apply(head.state, journal.deck, move, stamp)
        roll = (
            state.rolls[-1].id
            if isinstance(move, rolls.Throw)
            else move.roll
            if isinstance(move, rolls.SetDice)
            else None
        )
        journal.move_head(
            entry := journal.add(head.id, move.model_dump_json(), stamp, state, lines, roll)
        )
        return entry

    def change_dice(self, roll_id: str, thrown: Thrown, why: str, drop_later: bool = False) -> None:
        if self.journal.head.state.roll(roll_id).status in rolls.UNCOUNTED:
            self.play(rolls.SetDice(type="set_dice", roll=roll_id, **dict(thrown)))
        else:
            corrections.replay(self.journal, roll_id, thrown, drop_later, why)


def _summary(entry: Entry) -> tuple[int, str]:
    return entry.id, next((line.text for line in entry.lines), "")
