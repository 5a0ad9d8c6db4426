"""The set-up page: how well the camera sees, and the zones that are drawn on its picture."""

from dataclasses import asdict
from typing import Any

from flask import Blueprint

from gamekit import markers
from table.camera_advice import findings
from table.inputs.zones import DrawnZones
from vision.sightings import SeenMarker
from webui import bodies, guards
from webui.services import kit

routes = Blueprint("setup", __name__, url_prefix="/api/setup")

_NAMES: dict[int | str | None, str] = {
    **{marker: f"Seat {seat}" for seat, marker in markers.SEAT_PLATES.items()},
    **{marker: f"Discard {seat}" for seat, marker in markers.DISCARD_PLATES.items()},
    **{marker: f"Reveal {seat}" for seat, marker in markers.REVEAL_PLATES.items()},
}


def _marker(marker: SeenMarker) -> dict[str, Any]:
    return {
        "corners": marker.corners,
        "covered": marker.covered or marker.held,
        "name": _NAMES.get(marker.code),
    }


@routes.get("")
def survey() -> dict[str, Any]:
    guards.gm_only()
    table = kit().table
    shown: dict[str, Any] = {"zones": table.sight.zones.model_dump()["zones"]}
    if table.snapshot.kit.camera != "ok" or not (seen := kit().eye.survey()):
        return shown
    return shown | {
        "findings": [asdict(finding) for finding in findings(seen, table.snapshot)],
        "trays": [tray.corners for tray in seen.trays],
        "markers": [_marker(marker) for marker in seen.markers],
    }


@routes.post("/zones")
def draw_zones() -> dict[str, Any]:
    guards.gm_only()
    table, zones = kit().table, bodies.parsed(DrawnZones)
    table.queue(lambda: table.sight.draw(zones)).result()
    return {}


@routes.post("/afresh")
def look_afresh() -> dict[str, Any]:
    guards.gm_only()
    kit().eye.look_afresh()
    return {}
