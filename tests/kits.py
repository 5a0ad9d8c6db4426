"""Ways to drive a table or a whole kit from a test."""

import json
import re
import subprocess
import sys
import time
import urllib.request
from pathlib import Path

import numpy as np

from device.simulated.player import Player
from device.simulated.tray import SimulatedTray
from gamekit import commands
from gamekit.viewers import GM
from overtable.games import GAMES

ROOT = Path(__file__).parents[1]
FIXTURES = ROOT / "tests" / "fixtures"
OVERTABLE = [sys.executable, "-m", "overtable"]
BRANNOCH = ("underdelver", "stormcaller", "bell-fist")
ODILE = ("hearthfolk", "skinchanger", "heir-to-nothing")
WREN = ("birchkin", "poacher", "raised-by-geese")


class Clock:
    def __init__(self):
        self.now = 100.0

    def __call__(self):
        return self.now


def parse(data):
    return commands.parse(data, GAMES["tiny-epic"].commands)


def send(table, kind, /, viewer=GM, command_id=None, **fields):
    table.submit(
        commands.parse({"type": kind, **fields}, table.snapshot.game.commands),
        viewer,
        command_id,
    )
    return table.snapshot.state


def seat(table, *heroes):
    """Seats a player for each set of cards, and returns their heroes' ids."""
    for number, cards in enumerate(heroes, start=1):
        send(table, "sit", seat=number, player=f"P{number}", cards=cards)
    return [hero.id for hero in table.snapshot.state.heroes]


def add_foe(table, name="Bandit", **placed):
    kind = next(foe for foe in table.snapshot.deck.foes if foe.name == name)
    return send(table, "add_foe", foe={"kind": kind, **placed}).foes[-1].id


def key_in(table, *faces):
    call = table.snapshot.state.current_call
    return send(table, "throw", call=call and call.id, dice=[{"face": f} for f in faces]).rolls[-1]


def settle(table):
    """Waits for whatever has been queued."""
    table.queue(lambda: None).result()
    return table.snapshot.state


def tray_with(faces, seed=1, cocked=False):
    rng = np.random.default_rng(seed)
    tray = SimulatedTray(rng)
    list(Player(tray, rng).throw(faces, cocked))
    return tray


def eventually(check, seconds=60):
    deadline = time.monotonic() + seconds
    while not (found := check()):
        assert time.monotonic() < deadline, "it never happened"
        time.sleep(0.05)
    return found


class RunningKit:
    def __init__(self, folder, *arguments, port=0):
        options = [
            "--host",
            "127.0.0.1",
            "--port",
            str(port),
            "--data-dir",
            str(folder),
            "--seed",
            "1",
        ]
        self.folder, self.printed = folder, ""
        self.process = subprocess.Popen(
            [*OVERTABLE, *arguments, *options], stdout=subprocess.PIPE, text=True
        )
        for line in self.process.stdout:
            self.printed += line
            if "Ctrl-C" in line:
                break
        self.port = int(re.search(r"127.0.0.1:(\d+)", self.printed)[1])
        self.url = f"http://127.0.0.1:{self.port}"
        self.gm_path = "".join(re.findall(r"/#gm=\S+", self.printed))

    def ask(self, path, body=None, token=None):
        data = body if isinstance(body, bytes | None) else json.dumps(body).encode()
        request = urllib.request.Request(
            self.url + path, data, {"Authorization": f"Bearer {token}"} if token else {}
        )
        with urllib.request.build_opener(urllib.request.ProxyHandler({})).open(
            request, timeout=60
        ) as response:
            return json.load(response)

    def stop(self):
        self.process.terminate()
        self.process.stdout.close()
        return self.process.wait(20)
