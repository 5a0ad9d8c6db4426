"""The simulated table as a camera."""

import time
from collections import deque
from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from device.simulated.orders import PlayerAction, SimulatedPiece, SimulatedSetup
from device.simulated.paper import SpriteMaker
from device.simulated.player import FPS, Move, Player, wait
from device.simulated.table import SimulatedTable, TableTray
from vision.frames import Frame, Frames


class SimulatedCamera:
    def __init__(self, setup: SimulatedSetup) -> None:
        self._setup = setup
        self.acts: deque[PlayerAction] = deque(maxlen=3)
        """What the player is still to do."""
        self.pieces: Sequence[SimulatedPiece] = ()
        self.has_tray = True

    def frames(self) -> Frames:
        setup = self._setup
        # The player has chances of its own, since the pictures use theirs as time passes.
        rng, luck = (np.random.default_rng(setup.seed and abs(setup.seed)) for _ in range(2))
        table = SimulatedTable(SpriteMaker(setup.pdf_of), rng)
        tray = TableTray(rng, *setup.tray_at)
        player, corners = Player(tray, luck), tray.corners(setup.tray_corners)
        t, frame = time.monotonic(), None
        while True:
            # A move keeps its own clock, so a slow machine sees it late but whole.
            t = max(t, time.monotonic() - 1 / FPS)
            for _ in _perform(player, self.acts.popleft()) if self.acts else wait(0):
                t += 1 / FPS
                time.sleep(max(0, t - time.monotonic()))
                table.trays = [tray] if self.has_tray else []
                table.pieces = [*corners, *self.pieces] if self.has_tray else self.pieces
                picture = table.picture()
                if not frame or frame.picture is not picture:
                    frame = Frame.of(t, picture)
                    frame = replace(frame, luma=frame.grey)
                yield replace(frame, t=t)


def _perform(player: Player, act: PlayerAction) -> Move:
    if act.what == "nudge":
        for die in player.tray.dice[:1]:
            yield from player.nudge(die, 1.0)
    else:
        yield from player.scoop()
        yield from wait(0.25)
    if act.faces:
        yield from player.throw(act.faces, act.what == "cock", act.sides)
    yield from wait(0.4)
