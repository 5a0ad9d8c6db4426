"""Uses every route in 0.1.0."""

import base64
import io
import json
import zipfile

from tests.kits import eventually
from tests.released.client import FIXTURES, Device
from tests.released.commands import BRANNOCH

TRAY = {"corners": [[0.4, 0.4], [0.6, 0.4], [0.6, 0.6], [0.4, 0.6]], "seat": None}
SEAT_6 = {"corners": [[0.9, 0.6], [1.0, 0.6], [1.0, 0.9], [0.9, 0.9]], "seat": 6}


def corrected_roll():
    """The fixture's photo of a corrected roll, and its label."""
    with zipfile.ZipFile(FIXTURES / "corrected-rolls-v1.zip") as archive:
        label = json.loads(archive.read("labels.jsonl"))
        return archive.read(label["file"]), label


def use_routes(kit, fields):
    gm = Device(kit, "gm", fields)
    gm.ask("/api/pair", {})
    gm.send("new_game", name="Routes", kind="tiny-epic")
    gm.send("sit", seat=1, player="Di", cards=BRANNOCH)
    _pages(gm)
    _access(kit, gm, fields)
    _rolls_and_files(gm, fields)
    _cards(gm)
    _hardware(gm, fields)


def _pages(gm):
    for page in ("/", "/tv", "/doctor", "/recap"):
        assert b"</html>" in gm.download(page, "text/html")
    for picture in ("/static/icon.svg", "/emblems/raven.svg", "/api/join.svg"):
        assert b"<svg" in gm.download(picture, "image/svg+xml")
    assert gm.ask("/healthz")["ok"]
    assert gm.ask("/api/state?as=spectator")["role"] == "spectator"
    with gm.open("/api/events") as stream:
        event = next(line for line in stream if line.startswith(b"data:"))
    assert json.loads(event.removeprefix(b"data:"))["name"] == "Routes"


def _access(kit, gm, fields):
    asking, invited, phone = (Device(kit, name, fields) for name in ("asking", "invited", "di"))
    asking.send("rest", 401)
    assert asking.ask("/api/pair", {})["role"] == "spectator"
    gm.ask("/api/requests", {"request": gm.view()["requests"][0]["id"], "allow": True})
    code = gm.ask("/api/invitation", {})["link"].partition("#gm=")[2]
    assert invited.ask("/api/pair", {"code": code})["role"] == asking.view()["role"] == "gm"
    gm.ask("/api/unpair-others", {})
    assert [one.view()["role"] for one in (gm, asking, invited)] == ["gm", "spectator", "spectator"]
    # A seat that has a player needs the GM's yes, though that release gave it to the first to ask.
    assert phone.ask("/api/seat", {"seat": 1, "player": "Di"})["asking"] == 1
    gm.ask("/api/requests", {"request": gm.view()["requests"][0]["id"], "allow": True})
    assert phone.view()["seat"] == 1
    phone.send("rest", 403)
    gm.send("no_such_command", 400)


def _rolls_and_files(gm, fields):
    photo, label = corrected_roll()
    roll = gm.ask("/api/photo", photo)["rolls"][0]
    assert roll["faces"] == label["read"]
    assert gm.download(f"/api/photos/{roll['photo']}.jpg", "image/jpeg")
    gm.send("correct", roll=roll["id"], photo=roll["photo"], faces=[1] * len(roll["dice"]))
    assert gm.ask("/api/tally")["corrected"] == 1
    packed = gm.download("/api/corrections.zip", "application/zip")
    with zipfile.ZipFile(io.BytesIO(packed)) as archive:
        exported = fields.note("labels.jsonl", json.loads(archive.read("labels.jsonl")))
        assert archive.read(exported["file"])
    before = gm.view()
    after = gm.ask("/api/game", gm.download("/api/game", "application/json"))
    assert after["game"] != before["game"]
    assert after["heroes"] == before["heroes"]
    assert gm.ask("/api/recovery", {})["recovery"] is None


def _cards(gm):
    deck = (FIXTURES / "heroes-v1.csv").read_bytes()
    gm.ask("/api/cards/import?name=heroes.csv", deck)
    own = next(
        one["card"] for one in gm.ask("/api/cards")["decks"]["heroes"]["cards"] if one["own"]
    )
    preview = gm.ask("/api/cards/preview", {"deck": "heroes", "card": own})
    assert base64.b64decode(preview["picture"])
    assert gm.ask("/api/cards/preview", {"deck": "heroes", "card": {}})["problems"]
    gm.ask("/api/cards", {"deck": "heroes", "card": own | {"name": "Renamed"}, "new": False})
    assert b"Renamed" in gm.download("/api/cards/heroes.csv", "text/csv")
    gm.ask("/api/cards/import?name=heroes.csv", deck, 409)
    gm.ask("/api/cards/import?name=heroes.csv&replace", deck)
    gm.ask("/api/cards/import?name=heroes.csv", b"marker,name,kind\n1,X,Avatar\n", 400)
    with gm.open("/api/cards/duel.toml") as response:
        assert b"[[cards]]" in response.read()
    order = f"paper=letter&backs=false&own=true&markers={own['marker']}&deck=heroes&code=qr"
    for sheets in ("heroes.pdf?markers=100", "duel.pdf?markers=500", f"stickers.pdf?{order}"):
        assert gm.download(f"/api/print/{sheets}", "application/pdf").startswith(b"%PDF")
    gm.ask("/api/cards/remove", {"marker": own["marker"]})
    assert own["name"].encode() not in gm.download("/api/cards/heroes.csv", "text/csv")


def _hardware(gm, fields):
    gm.ask("/api/setup/zones", {"version": 1, "zones": [TRAY, SEAT_6]})
    assert gm.ask("/api/setup")["zones"] == [TRAY, SEAT_6]
    gm.ask("/api/setup/afresh", {})
    assert gm.ask("/api/refocus", {})["message"]
    gm.ask("/api/shutdown", {}, 404)  # only the installed kit shuts down
    for part in ("machine", "camera", "panel", "reader"):
        assert gm.ask(f"/api/doctor/{part}")
    packed = gm.download("/api/doctor/report.zip", "application/zip")
    with zipfile.ZipFile(io.BytesIO(packed)) as archive:
        fields.note("report.json", json.loads(archive.read("report.json")))


def demo_gm(kit, fields=None):
    gm = Device(kit, "gm", fields)
    gm.ask("/api/pair", {"code": kit.gm_path.partition("#gm=")[2]})
    eventually(lambda: gm.view()["camera"] == "ok")
    return gm


def move_piece(gm, name, **changes):
    [piece] = [piece for piece in gm.ask("/api/demo/pieces")["pieces"] if piece["name"] == name]
    place = {key: piece[key] for key in ("name", "x", "y", "angle", "face_up")}
    gm.ask("/api/demo/piece", place | {"on_table": True} | changes)


def use_demo_routes(gm):
    """For a demo with the RPG open, in which the heroes take turns."""
    eventually(lambda: gm.ask("/api/setup").get("markers"))
    for query in ("", "?tray"):
        assert gm.download(f"/api/camera.jpg{query}", "image/jpeg")
    move_piece(gm, "Seat 1's plate")
    assert gm.ask("/api/demo/leds")
    turn = gm.view()["turn"]["id"]
    gm.ask("/api/demo/button", {"button": "next", "down": None})
    eventually(lambda: gm.view()["turn"]["id"] != turn)
    assert gm.ask("/api/demo/leds?lit=gm")
    gm.ask("/api/doctor/try-out", {"lit": ["seat1"]})
    gm.ask("/api/doctor/try-out", {"lit": None})
    assert gm.ask("/api/demo/tray", {"what": "throw"})["faces"]
    gm.ask("/api/demo/tray", {"what": "scoop"})
