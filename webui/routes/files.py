"""What the GM takes away: a saved game, the recap, the corrected rolls."""

import io
from typing import Any

from flask import Blueprint, Response, render_template, send_file

from gamekit.errors import Refused
from gamekit.history import Line
from table.storage import exports
from table.storage.recovery import NOTICE
from table.views import view_of
from webui import bodies, guards
from webui.routes.play import state
from webui.services import kit

routes = Blueprint("files", __name__)


@routes.get("/api/game")
def export_game() -> Response:
    guards.gm_only()

    def export() -> tuple[str, str]:
        with kit().table.storage.reading() as journal:
            return exports.export_game(journal), journal.games()[0].name

    saved, title = guards.long_job(export)
    name = "".join(letter if letter.isalnum() else " " for letter in title)
    return send_file(
        io.BytesIO(saved.encode()), as_attachment=True, download_name=f"{name}.overtable.json"
    )


@routes.post("/api/game")
def import_game() -> dict[str, Any]:
    guards.gm_only()
    table = kit().table

    def take_in() -> None:
        saved = exports.read_game(bodies.raw())
        table.queue(lambda: exports.import_game(table, saved)).result()

    guards.long_job(take_in)
    return state()


@routes.get("/api/corrections.zip")
def corrections() -> Response:
    guards.gm_only()
    packed = guards.long_job(kit().table.photos.corrections_zip)
    return send_file(io.BytesIO(packed), as_attachment=True, download_name="corrected-rolls.zip")


@routes.post("/api/recovery")
def accept_recovery() -> dict[str, Any]:
    guards.gm_only()
    table = kit().table
    table.queue(lambda: table.memory.put(NOTICE, None)).result()
    return state()


@routes.get("/recap")
def recap() -> str:
    return guards.long_job(_recap)


def _recap() -> str:
    table, viewer = kit().table, guards.viewer()
    with table.storage.reading() as journal:
        snapshot, game, lines = table.snapshot, journal.head.state, journal.history()
        if journal.game_id != snapshot.games[0].id:
            raise Refused("Another game is being opened. Try again.")
    scenes: list[tuple[str, list[Line]]] = [("The evening begins.", [])]
    for line in snapshot.referee.visible_lines(lines, game, viewer):
        if line.weight == "scene":
            scenes.append((line.text, []))
        elif line.weight == "event":
            scenes[-1][1].append(line)
    return render_template(
        "recap.html",
        view=view_of(snapshot, viewer),
        scenes=scenes,
        secret=set(getattr(game, "secret_rolls", ())),
    )
