"""Starts every part of the kit, serves until told to stop, and stops them again."""

import errno
import random
import secrets
import socket
import threading
from contextlib import ExitStack, closing, suppress
from dataclasses import replace
from functools import partial
from pathlib import Path

import segno

from device.camera.messages import CameraChoice
from device.camera.process import CameraProcess
from device.system import power
from device.system.hotspot import installed_hotspot
from overtable.demo import start_demo
from overtable.doctor.examine import Doctor
from overtable.errors import CliError
from overtable.games import GAMES
from overtable.main_loop import stand_by
from overtable.panel import open_panel
from overtable.plan import PLAN, connect
from overtable.settings import load_settings
from overtable.signals import stop_signal
from table.session import Table
from table.storage.database import DataError
from webui.app import create_app
from webui.server import address_for, listen, server_for
from webui.services import Services


def run(choice: CameraChoice, host: str, port: int, folder: Path, seed: int | None = None) -> None:
    is_demo = choice.source == "simulated"
    stop, rng = stop_signal(), None if seed is None else random.Random(seed)
    with ExitStack() as parts:
        listener = parts.enter_context(_listener(host, port))
        find_address = partial(address_for, *listener.getsockname()[:2])
        try:
            table = parts.enter_context(closing(Table(folder, GAMES, rng=rng)))
        except DataError as error:
            raise CliError(str(error)) from error
        settings = load_settings(folder)
        shut_down = power.shut_down if not is_demo and power.may_shut_down() else None
        panel = parts.enter_context(open_panel(table, settings.panel, shut_down, is_demo))
        camera = parts.enter_context(
            closing(
                CameraProcess(
                    replace(choice, settings=settings.camera, folder=folder, plan=PLAN),
                    table.camera.camera_is,
                    table.camera.see,
                )
            )
        )
        connect(table.camera, camera)

        kit = Services(
            table,
            camera,
            find_address(),
            settings.web,
            start_demo(table, camera, random.Random(seed)) if is_demo else None,
            hotspot=installed_hotspot(),
            shut_down=shut_down,
            panel=panel,
            doctor=Doctor(table, camera, panel),
        )
        server = server_for(create_app(kit), listener)
        web = threading.Thread(target=server.run, name="web", daemon=True)
        web.start()
        if is_demo:
            table.access.standing_code = secrets.token_urlsafe(6)
        _greet(kit)
        stand_by(kit, find_address, web, stop)


def _listener(host: str, port: int) -> socket.socket:
    try:
        return listen(host, port)
    except OSError as error:
        if error.errno == errno.EADDRINUSE:
            raise CliError(
                f"port {port} is already in use; stop what is using it, or choose another with --port"
            ) from error
        raise CliError(f"can't listen on {host} port {port}: {error.strerror}") from error


def _greet(kit: Services) -> None:
    access = kit.table.access
    if access.standing_code:
        print(f"Overtable demo. Open this to be the GM: {kit.address}#gm={access.standing_code}")
    print(f"Players join at {kit.address}")
    with suppress(UnicodeEncodeError):  # a console without block characters still has the address
        segno.make_qr(kit.address).terminal(compact=True, border=2)
    if not kit.table.snapshot.devices.gm and not access.standing_code:
        print("The first device to choose “I am the GM” becomes the GM's.")
    print("Ctrl-C stops the kit.", flush=True)
