"""The simulated tray as a camera."""

import time
from collections import deque
from dataclasses import dataclass, field

import numpy as np

from device.cameras import Frames
from device.messages import Act
from device.simulated.player import FPS, Move, Player, wait
from device.simulated.tray import Tray
from vision.frames import Frame


@dataclass(frozen=True)
class SimulatedCamera:
    seed: int | None = None
    acts: deque[Act] = field(default_factory=deque)
    """What the player is still to do."""

    def frames(self) -> Frames:
        rng = np.random.default_rng(self.seed)
        player = Player(Tray(rng), rng)
        t = time.monotonic()
        while True:
            # A move keeps its own clock, so a slow machine sees it late but whole.
            t = max(t, time.monotonic() - 1 / FPS)
            for _ in _perform(player, self.acts.popleft()) if self.acts else wait(0):
                t += 1 / FPS
                time.sleep(max(0, t - time.monotonic()))
                yield Frame.of(t, player.tray.picture())


def _perform(player: Player, act: Act) -> Move:
    if act.what == "nudge":
        for die in player.tray.dice[:1]:
            yield from player.nudge(die, 1.0)
    else:
        yield from player.scoop()
        yield from wait(0.25)
    if act.faces:
        yield from player.throw(act.faces, cocked=act.what == "cock")
    yield from wait(0.4)
