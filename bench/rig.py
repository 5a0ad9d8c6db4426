"""`overtable serve`, with the film for its camera and a route that presses its mock buttons."""

import os
import threading
import time
from collections.abc import Mapping
from functools import partial
from multiprocessing.connection import Connection
from pathlib import Path
from unittest.mock import patch

from bench.projector import Projector, Reel
from device.camera import process
from device.camera.messages import CameraChoice

FILM = "OVERTABLE_BENCH_FILM"
_watch = process._child


def _watch_the_film(pipe: Connection, choice: CameraChoice) -> None:
    projector = Projector(Reel(Path(os.environ[FILM])))
    with patch("device.camera.worker.CameraWorker._open_camera", lambda _: projector):
        _watch(pipe, choice)


def main() -> None:
    from flask import Flask

    from overtable.cli.app import main as overtable
    from overtable.panel import TablePanel
    from table.session import Table
    from webui.app import create_app
    from webui.services import Services

    def with_buttons(kit: Services) -> Flask:
        app, panel = create_app(kit), kit.panel
        assert isinstance(panel, TablePanel)

        write, lit_until = panel.panel.wiring.write, dict[str, float]()
        dark = threading.Condition()

        def timed_write(levels: Mapping[str, bool]) -> None:
            write(levels)
            now, lit_before = time.monotonic(), panel.panel.levels
            with dark:
                lit_until.update({led: now for led in levels if lit_before[led] > levels[led]})
                dark.notify_all()

        panel.panel.wiring.write = timed_write  # type: ignore[method-assign]

        @app.post("/bench/press/<seat>")
        def press(seat: str) -> dict[str, float]:
            """Times a tap from its release until that seat's LED has gone out."""
            panel.push(seat, down=True)
            time.sleep(0.05)
            released = time.monotonic()
            panel.push(seat, down=False)
            with dark:
                assert dark.wait_for(lambda: lit_until.get(seat, 0) > released, 5), "it stayed lit"
                return {"ms": 1000 * (lit_until[seat] - released)}

        return app

    clock = Reel(Path(os.environ[FILM])).clock
    with (
        patch("device.camera.process._child", _watch_the_film),
        patch("overtable.serve.create_app", with_buttons),
        patch("overtable.serve.Table", partial(Table, clock=clock)),
    ):
        overtable()


if __name__ == "__main__":
    main()
