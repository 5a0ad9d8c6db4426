"""A data folder that release 0.1.0 left in mid-play opens whole, and play goes on."""

import io
import json
import zipfile

import pytest

from tests.kits import eventually
from tests.released import stored
from tests.released.client import FIXTURES, Device
from tests.released.routes import demo_gm, move_piece

DERIVED = {"why", "meaning", "odds", "playable", "prompt", "chores", "switches", "blocked"}
"""Fields that are worked out for each view, and may be worded differently."""


@pytest.fixture(autouse=True)
def released_folder(tmp_path):
    stored.copy_to(tmp_path / "kit")


def differences(then, now, path=""):
    """Yields what was lost or changed. Objects may gain fields."""
    if isinstance(then, dict) and isinstance(now, dict):
        for key in then.keys() - DERIVED:
            yield from differences(then[key], now.get(key, "(missing)"), f"{path}.{key}")
    elif isinstance(then, list) and isinstance(now, list) and len(then) == len(now):
        for index, pair in enumerate(zip(then, now, strict=True)):
            yield from differences(*pair, f"{path}[{index}]")
    elif then != now:
        yield f"{path}: was {then!r}, is {now!r}"


def test_games_devices_zones_cards_and_corrected_rolls_are_as_they_were(start_kit):
    kit = start_kit("serve", "--camera", "none")
    released = json.loads((FIXTURES / "data-folder-v2.json").read_text())
    hero = released["Demo"]["heroes"][0]
    assert hero["attacks"]["magic"] > hero["attacks"][hero["usual_attack"]]
    hero["usual_attack"] = "magic"  # the release offered a weaker attack
    assert list(differences(released, stored.contents(kit))) == []

    gm = Device(kit, "gm")
    packed = io.BytesIO(gm.download("/api/corrections.zip", "application/zip"))
    with (
        zipfile.ZipFile(FIXTURES / "corrected-rolls-v1.zip") as then,
        zipfile.ZipFile(packed) as now,
    ):
        label, today = (json.loads(archive.read("labels.jsonl")) for archive in (then, now))
        assert list(differences(label | {"version": today["version"]}, today)) == []
        assert now.read(label["file"]) == then.read(label["file"])

    view = gm.send("redo", entry=gm.view()["redo"]["entry"])
    assert view["heroes"][0]["hand_raised"]
    while view["rolls"][0]["faces"] != label["read"]:
        view = gm.send("undo", entry=view["undo"]["entry"])
    assert not view["fighting"]

    view = gm.open_game("Demo duel")
    while view["phase"] != "mulligan":
        view = gm.send("undo", entry=view["undo"]["entry"])
    assert [seat["champions"] for seat in view["seats"]] == [[], []]


def test_cards_that_were_acted_on_are_not_acted_on_again(start_kit):
    """Seat 4 was left, with its cards still on the table. Seat 5's cards are new."""
    gm = demo_gm(start_kit("demo"))
    pieces = gm.ask("/api/demo/pieces")["pieces"]
    plates = {piece["name"]: piece for piece in pieces}
    rows = {
        4: (["Burrowling", "Hedge Witch", "Famous Liar"], -69 / 900, 0),
        5: (["Cragborn", "Cutpurse", "Oathbound"], 0, 69 / 506),
    }
    for seat, (names, dx, dy) in rows.items():
        plate = plates[f"Seat {seat}'s plate"]
        for place, name in enumerate(names, start=1):
            x, y = plate["x"] + place * dx, plate["y"] + place * dy
            move_piece(gm, name, x=x, y=y, angle=plate["angle"])
    eventually(lambda: len(gm.view()["seats"]) > 3)
    assert [seat["number"] for seat in gm.view()["seats"]] == [1, 2, 3, 5]

    before = gm.open_game("Demo duel")
    eventually(lambda: gm.view()["watching"])
    assert (gm.view()["history"], gm.view()["troubles"]) == (before["history"], [])
