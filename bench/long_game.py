"""Ten times an evening beside a new game: what a command, an undo and a resume cost."""

import random
import time
from collections import defaultdict
from collections.abc import Callable, Iterator
from contextlib import closing
from functools import partial
from pathlib import Path
from statistics import median

from bench.figures import Figure
from bench.party import Json, gathering, next_command
from gamekit.commands import parse
from gamekit.viewers import GM, Viewer
from games.tiny_epic.rules.pool import pool_of
from overtable.games import GAMES
from table.session import Table
from table.views import encoded_view, view_of
from vision.sightings import Die, Photo, Reading

COMMANDS = 20_000
_NEW_GAME_COMMANDS = 100
"""Enough to fill the screens' history and rolls, which would otherwise flatter a new game."""
_PHOTO = Photo(bytes(30_000), 0, 0, 500, 375)


class _Game:
    def __init__(self, folder: Path) -> None:
        self.folder, self._rng = folder, random.Random()
        self.table = Table(folder, GAMES)

    def build(self, commands: int) -> None:
        self._rng.seed(1)
        for command in gathering():
            self._submit(command)
        for _ in range(commands // 100):
            self.table.queue(partial(self._play, 100)).result()

    def _play(self, commands: int) -> None:
        """In one transaction and with no views, to build the game quickly."""
        table = self.table
        heroes = [{"id": hero.id} for hero in table.open_game.state.heroes]
        for _ in range(commands):
            game = table.open_game.state
            calls = [
                {
                    "id": call.id,
                    "current": True,
                    "dice": pool_of(game, table.journal.deck, call).dice,
                }
                for call in game.calls
            ]
            view = {"calls": calls, "heroes": heroes, "turn": {"id": game.turn.id}}
            command = next_command(view, self._rng)
            if command["type"] == "throw":
                dice = tuple(Die(die["face"], 50, 50, 40) for die in command["dice"])
                command["photo"] = table.photos.keep(Reading(dice), _PHOTO)
            table.journal.is_new(self._rng.randbytes(16).hex())
            table.commands.handle(parse(command, table.open_game.game.commands), GM)

    def _submit(self, command: Json) -> None:
        move = parse(command, self.table.snapshot.game.commands)
        self.table.submit(move, GM, self._rng.randbytes(16).hex())
        self._look()

    def _look(self) -> None:
        for viewer in (GM, Viewer(seat=1)):
            encoded_view(self.table.snapshot, viewer)

    def command(self) -> Callable[[], None]:
        return partial(self._submit, next_command(view_of(self.table.snapshot, GM), self._rng))

    def undo(self) -> Callable[[], None]:
        self.command()()
        return partial(self._submit, {"type": "undo", "entry": self.table.journal.head.id})

    def resume(self) -> Callable[[], None]:
        def reopen() -> None:
            self.table = Table(self.folder, GAMES)
            self._look()

        self.table.close()
        return reopen

    def close(self) -> None:
        self.table.close()


def build(folder: Path, commands: int) -> None:
    for name, length in (("new", _NEW_GAME_COMMANDS), ("long", commands)):
        with closing(_Game(folder / name)) as game:
            game.build(length)


def figures(folder: Path) -> Iterator[Figure]:
    with closing(_Game(folder / "new")) as new, closing(_Game(folder / "long")) as long:
        photos = long.table.photos.tally()["read"]
        for name, rounds in (("command", 300), ("undo", 300), ("resume", 40)):
            ms: dict[_Game, list[float]] = defaultdict(list)
            for game in [new, long] * rounds:
                act = getattr(game, name)()
                started = time.perf_counter()
                act()
                ms[game].append(1000 * (time.perf_counter() - started))
                if name == "resume":  # its check of the whole file must not slow the other's turn
                    game.table.storage.housekeeping.stop()
            ours, theirs = median(ms[long]), median(ms[new])
            yield Figure(
                f"{name.capitalize()} after {COMMANDS:,} commands and {photos:,} photos",
                ours / theirs,
                "times",
                1.5,
                f"{ours:.1f} ms; a new game {theirs:.1f} ms",
            )
