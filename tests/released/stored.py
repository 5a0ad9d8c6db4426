"""What a data folder holds, as its kit shows it over HTTP."""

import hashlib
import shutil

from tests.released.client import FIXTURES, Device

DATA_FOLDER = FIXTURES / "data-folder-v2"
_STORED = [
    "role",
    "seat",
    "name",
    "kind",
    "game",
    "history",
    "undo",
    "redo",
    "recovery",
    "paired",
    "seats",
    "heroes",
    "foes",
    "fighting",
    "areas",
    "turn",
    "calls",
    "rolls",
    "encounters",
    "phase",
    "active",
    "acting",
    "moment",
    "settings",
    "question",
]


def copy_to(folder):
    return shutil.copytree(DATA_FOLDER, folder)


def contents(kit):
    gm, phones = Device(kit, "gm"), [Device(kit, name) for name in ("phone", "second-phone")]
    decks = gm.ask("/api/cards")["decks"]
    found = {
        "zones": gm.ask("/api/setup")["zones"],
        "tally": gm.ask("/api/tally"),
        "own cards": [
            one["card"] for deck in ("heroes", "duel") for one in decks[deck]["cards"] if one["own"]
        ],
    }
    for name in ("Demo duel", "Demo"):
        view = gm.open_game(name)
        photos = [f"/api/photos/{roll['photo']}.jpg" for roll in view.get("rolls", [])]
        found[name] = {key: view[key] for key in _STORED if key in view} | {
            "phones": [phone.view()["seat"] for phone in phones],
            "photos": [
                hashlib.sha256(gm.download(one, "image/jpeg")).hexdigest() for one in photos
            ],
        }
    return found
