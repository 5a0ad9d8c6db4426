"""Makes the fixtures of this folder with release 0.1.0, commit 92343e6.

Usage: python -m tests.released.record CHECKOUT_OF_92343e6

The fixtures are frozen: run this only to add to what is compared, never to make a test pass.
"""

import json
import os
import shutil
import subprocess
import sys
import tempfile
import time
from contextlib import contextmanager
from pathlib import Path

from tests.kits import RunningKit, eventually
from tests.released import cli, stored
from tests.released.client import FIXTURES, Device, Fields
from tests.released.commands import Table, play_duel, play_rpg
from tests.released.routes import SEAT_6, demo_gm, move_piece, use_demo_routes, use_routes

RUNS = 3
"""Fields that only some runs show depend on chance, and are left out."""
DEFAULTS = """
import json, typing
from table.commands import TableCommand
from table.referees import REFEREES
print(json.dumps({
    kind: {
        name: {
            key: field.get_default(call_default_factory=True)
            for key, field in model.model_fields.items() if not field.is_required()
        }
        for model in typing.get_args(referee.commands | TableCommand)
        for name in typing.get_args(model.model_fields["type"].annotation)
    }
    for kind, referee in REFEREES.items()
}))
"""
VIDEO = """
import sys, cv2, numpy as np
from device.simulated.player import Player
from device.simulated.tray import Tray
tray = Tray(rng := np.random.default_rng(1))
frames = [tray.picture() for _ in range(20)]
frames += [tray.picture() for _ in Player(tray, rng).throw([2, 5, 6], False)]
frames += [tray.picture() for _ in range(25)]
video = cv2.VideoWriter(sys.argv[1], cv2.VideoWriter_fourcc(*"mp4v"), 15, frames[0].shape[1::-1], frames[0].ndim == 3)
for frame in frames:
    video.write(frame)
video.release()
"""


@contextmanager
def running(folder, *arguments):
    kit = RunningKit(folder, *arguments)
    try:
        yield kit
    finally:
        kit.stop()


def save(name, value):
    (FIXTURES / name).write_text(json.dumps(value, indent=0, ensure_ascii=False) + "\n")


def make_data_folder(folder):
    with running(folder, "demo") as kit:
        demo_gm(kit)
    (folder / "overtable.db").write_bytes(b"damaged" * 1000)  # so that a recovery notice is stored
    shutil.copy(FIXTURES / "settings-v1.toml", folder / "settings.toml")
    with running(folder, "demo") as kit:
        gm = demo_gm(kit)
        for deck in ("heroes-v1.toml", "duel-v1.toml"):
            gm.ask(f"/api/cards/import?name={deck}", (FIXTURES / deck).read_bytes())
        _start_duel(kit, gm)
        _start_fight(kit, gm)
        gm.ask("/api/setup/zones", {"zones": [SEAT_6]})
        packed = gm.download("/api/corrections.zip", "application/zip")
        (FIXTURES / "corrected-rolls-v1.zip").write_bytes(packed)
    shutil.rmtree(stored.DATA_FOLDER, ignore_errors=True)
    shutil.copytree(
        folder, stored.DATA_FOLDER, ignore=shutil.ignore_patterns("backups", "damaged*")
    )
    with running(folder, "serve", "--camera", "none") as kit:
        save("data-folder-v2.json", stored.contents(kit))


def _start_duel(kit, gm):
    first = gm.open_game("Demo duel")["active"]
    Device(kit, "second-phone").ask("/api/seat", {"seat": 2, "player": "Player 2"})
    for seat in (first, 3 - first):
        gm.send("mulligan", seat=seat)
    eventually(lambda: gm.view()["watching"])
    for card in (505, 600):
        view = gm.send("play_card", seat=first, card=card, overrule=True)
        while question := view["question"]:
            picks = [question["choices"][0]["key"]]
            view = gm.send("choose", seat=first, question=question["id"], picks=picks)
    anvil = view["seats"][first - 1]["champions"][0]["id"]
    gm.send("attack", seat=first, moment=view["moment"], champions=[anvil])
    eventually(lambda: len(gm.ask("/api/setup").get("markers", [])) >= 8)  # 6 plates, and the cards
    time.sleep(3)


def _start_fight(kit, gm):
    hero = gm.open_game("Demo")["heroes"][0]["id"]
    Device(kit, "phone").ask("/api/seat", {"seat": 1, "player": "Player 1"})
    eventually(lambda: "Seat 5" in str(gm.ask("/api/setup")))
    gm.send("fate", who=hero, what="wound")
    move_piece(gm, "Underdelver", face_up=False)
    eventually(lambda: "Underdelver" in gm.view()["history"][-1])
    gm.send("leave", seat=4)  # their cards stay on the table
    gm.send("call", who=hero, stat="STR")
    gm.ask("/api/demo/tray", {"what": "throw"})
    roll = eventually(lambda: gm.view()["rolls"])[0]
    faces = [die["face"] for die in roll["dice"]]
    gm.send("correct", roll=roll["id"], photo=roll["photo"], faces=[faces[0] % 6 + 1, *faces[1:]])
    gm.send("start_fight", encounter="The toll bridge")
    gm.send("inflict", who=hero, setback="Poisoned", turns=3)
    gm.send("call", who=hero, stat="CHA", overrule=True)
    view = gm.send("hand", who=hero, up=True)
    gm.send("undo", entry=view["undo"]["entry"])


def tour(folder):
    fields = {name: Fields() for name in ("commands", "routes", "demo")}
    with running(folder / "commands", "serve", "--camera", "none") as kit:
        table = Table(kit, fields["commands"])
        play_rpg(table)
        play_duel(table)
    with running(folder / "routes", "serve", "--camera", "none") as kit:
        use_routes(kit, fields["routes"])
    with running(stored.copy_to(folder / "demo"), "demo") as kit:
        use_demo_routes(demo_gm(kit, fields["demo"]))
    for command in cli.COMMANDS:
        (own := folder / command.__name__).mkdir()
        command(own, fields.setdefault(command.__name__, Fields()))
    return fields


def main(checkout):
    os.chdir(checkout)
    os.environ["PYTHONPATH"] = os.getcwd()
    save(
        "commands-0.1.0.json", json.loads(subprocess.check_output([sys.executable, "-c", DEFAULTS]))
    )
    subprocess.run([sys.executable, "-c", VIDEO, FIXTURES / "throw-2-5-6.mp4"], check=True)
    with tempfile.TemporaryDirectory() as scratch:
        if not stored.DATA_FOLDER.exists():
            make_data_folder(Path(scratch, "kit"))
        first, *others = (tour(Path(scratch, str(run))) for run in range(RUNS))
    always = {
        part: {
            source: sorted(seen.intersection(*(other[part][source] for other in others)))
            for source, seen in fields.items()
        }
        for part, fields in first.items()
    }
    save("fields-0.1.0.json", always)


if __name__ == "__main__":
    main(sys.argv[1])
