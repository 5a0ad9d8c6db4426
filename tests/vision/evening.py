"""A simulated evening at the tray: throws among everything that is not a throw."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, field

import numpy as np

from device.simulated.player import FPS, Move, wait
from device.simulated.tray import FELTS, WIDTH, SimulatedTray
from tests.vision.player import RestlessPlayer
from vision.arrays import Picture
from vision.dice.reader import DiceReader
from vision.dice.throws.watcher import ThrowWatcher
from vision.frames import Frame, shrunk
from vision.landings import Landing
from vision.rolls import grouped
from vision.sightings import D6_ONLY, Throw

SKINS = ((0.5, 0.6, 0.82), (0.22, 0.3, 0.45), (0.62, 0.72, 0.9))


class WatchedTray:
    """A simulated tray under the real watcher. `rolls` has each roll as last amended.

    Each reading takes `read_s`, and the frames that come meanwhile are missed, but for the last.
    """

    def __init__(
        self,
        reader: DiceReader,
        seed: int,
        felt: int = 0,
        die_px: float | None = None,
        read_s: float = 0,
    ) -> None:
        self.rng = np.random.default_rng(seed)
        self.tray = SimulatedTray(self.rng, FELTS[felt])
        self.player = RestlessPlayer(self.tray, self.rng)
        self.rolls: list[Throw] = []
        self.throws: list[Throw] = []
        """All that were reported: those since amended, and dice that were set down, too."""
        self.t, self.expected, self._open = 0.0, D6_ONLY, None
        self.lens: Callable[[Picture], Picture] = lambda picture: picture
        self.every = 1
        """A slow camera takes only one frame in so many."""
        self._reader, self._read_s, self._busy_until = reader, read_s, 0.0
        self.start_camera(die_px=die_px)

    def read(self, picture, *hints):
        self._busy_until = max(self._busy_until, self.t) + self._read_s
        return self._reader.read(picture, *hints)

    def start_camera(self, width: int = WIDTH, die_px: float | None = None) -> None:
        self._width = width
        self._watcher = ThrowWatcher(self, self._frame(), die_px)

    def _frame(self) -> Frame:
        return Frame.of(self.t, shrunk(self.lens(self.tray.picture()), self._width))

    def play(self, *moves: Move) -> None:
        for _ in (step for move in moves for step in move):
            self.t += 1 / FPS
            if self._busy_until > self.t + 1 / FPS or round(self.t * FPS) % self.every:
                continue
            for seen in self._watcher.see(self._frame(), self.expected):
                if isinstance(seen, Landing):
                    self._group(seen)

    def _group(self, landing: Landing) -> None:
        self._open, throw = grouped(self._open, landing)
        if throw:
            self.throws.append(throw)
        if throw and not throw.placed:
            self.rolls[len(self.rolls) - throw.amends :] = [throw]


@dataclass
class Round:
    faces: list[int]
    story: list[str] = field(default_factory=list)
    rolls: list[Throw] = field(default_factory=list)


def rounds(reader: DiceReader, seed: int, count: int, read_s: float = 0) -> Iterator[Round]:
    table = WatchedTray(reader, seed, felt=seed % len(FELTS), read_s=read_s)
    rng, player, tray = table.rng, table.player, table.tray
    faces: list[int] = []
    for _ in range(count):
        player.heading, player.skin = rng.integers(4) * np.pi / 2, SKINS[rng.integers(len(SKINS))]
        again = bool(faces) and rng.random() < 0.15
        faces = faces if again else rng.integers(1, 7, rng.choice([1, 2, 3, 5, 6, 8, 12])).tolist()
        this, before = Round(sorted(faces), ["same faces"] if again else []), len(table.rolls)
        _throw(table, faces, this.story)
        for fidget in rng.choice(
            ["nudge", "pick", "hand", "shadow", "lamp", "bump"], rng.integers(3)
        ):
            this.story.append(str(fidget))
            _fidget(table, fidget)
        if len(tray.dice) > 8 or rng.random() < 0.75:
            pause = rng.choice([0, 0.4])
            this.story.append("scooped" if pause else "scooped, no pause")
            table.play(player.scoop(), wait(pause))
        else:
            this.story.append("left lying")
            table.play(wait(1.0))
        this.rolls = table.rolls[before:]
        yield this


def _throw(table: WatchedTray, faces: list[int], story: list[str]) -> None:
    player, kind = table.player, table.rng.random()
    if len(faces) > 1 and kind < 0.12:
        story.append("late die")
        table.play(player.throw(faces[1:]), wait(0.4), player.throw(faces[:1]))
    elif len(faces) > 1 and kind < 0.2:
        story.append("cocked")
        table.play(player.throw([1, *faces[1:]], cocked=True), wait(0.6))
        table.play(player.pick_up(table.tray.dice[-len(faces)]), wait(0.4), player.throw(faces[:1]))
    else:
        table.play(player.throw(faces))
    table.play(wait(0.35))


def _fidget(table: WatchedTray, fidget: str) -> None:
    player, tray, rng = table.player, table.tray, table.rng
    die = tray.dice[rng.integers(len(tray.dice))] if tray.dice else None
    if fidget == "nudge" and die:
        table.play(player.nudge(die, rng.uniform(0.5, 3)))
    elif fidget == "pick" and die:
        table.play(player.pick_up(die))
    elif fidget == "hand":
        table.play(player.rest_hand(0.6))
    elif fidget == "shadow":
        table.play(player.walk_past())
    elif fidget == "lamp":
        tray.lamp = 0.55 if tray.lamp == 1 else 1
    elif fidget == "bump":
        table.play(player.bump_the_camera())
    table.play(wait(0.3))
