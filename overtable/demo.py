"""The demo: a simulated table, with a saved game of each kind that is ready to play."""

import random
from collections.abc import Mapping
from functools import partial
from pathlib import Path
from typing import Any

from device.camera.messages import CameraChoice
from device.camera.process import CameraProcess
from device.simulated.orders import SimulatedSetup
from gamekit import markers
from gamekit.demo import TRAY_AT, Demo
from overtable.demo_table import DemoHands
from overtable.games import GAMES
from table.library.store import Library
from table.session import Table


def pdf_of(folder: Path | None, code: int | str) -> bytes:
    """Runs in the camera's process, which keeps ReportLab out of the game's."""
    from printing.printer import Printer

    library = Library(folder, [game.cards.format for game in GAMES.values() if game.cards])
    return Printer(GAMES.values(), library).piece_pdf(code)


def simulated_camera(folder: Path | None = None, seed: int | None = None) -> CameraChoice:
    corners = tuple(markers.TRAY_CORNERS[:4])
    setting = SimulatedSetup(partial(pdf_of, folder), TRAY_AT, corners, seed)
    return CameraChoice("simulated", simulation=setting)


def start_demo(table: Table, camera: CameraProcess, rng: random.Random) -> DemoHands:
    demos = {kind: game.demo(rng) for kind, game in table.games.items() if game.demo}
    hands = DemoHands(camera, demos, rng)
    table.queue(lambda: _set_up(table, demos)).result()
    table.queue(lambda: table.watchers.append(hands.follow)).result()
    return hands


def _set_up(table: Table, demos: Mapping[str, Demo[Any, Any]]) -> None:
    """Does nothing to a data folder that has been played in."""
    seen, journal = table.snapshot, table.journal
    if seen.context.undo or seen.context.redo or seen.players or seen.games[1:]:
        return
    for kind, demo in demos.items():
        if kind == seen.game.kind:
            journal.open(seen.game_id)
            journal.rename(seen.game_id, demo.name)
        else:
            table.commands.new_game(demo.name, kind)
        for move in demo.opening(journal.deck):
            table.open_game.play(move)
    journal.open(seen.game_id)
