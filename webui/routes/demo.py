"""The demo's simulated table."""

from typing import Any, Literal

from flask import Blueprint, abort

from gamekit.models import Model
from gamekit.viewers import GM
from table.views import view_of
from webui import bodies, guards
from webui.services import PieceMove, Simulation, kit

routes = Blueprint("demo", __name__, url_prefix="/api/demo")

_UNCALLED_DICE, _TRAY_HOLDS = 6, 30


class _Act(Model):
    what: Literal["throw", "cock", "nudge", "scoop"]


def _simulation() -> Simulation:
    guards.gm_only()
    return kit().simulation or abort(404, "Only the demo has a simulated table.")


@routes.post("/tray")
def act() -> dict[str, list[int]]:
    simulation, what = _simulation(), bodies.parsed(_Act).what
    calls = view_of(kit().table.snapshot, GM).get("calls", ())
    dice = next(
        (call["dice"] - call["thrown"] for call in calls if call["current"]), _UNCALLED_DICE
    )
    return {
        "faces": simulation.act(
            what, min(max(dice, 1), _TRAY_HOLDS) if what in ("throw", "cock") else 0
        )
    }


@routes.get("/pieces")
def pieces() -> dict[str, Any]:
    return {"pieces": _simulation().pieces()}


@routes.post("/piece")
def move_piece() -> dict[str, Any]:
    _simulation().move(bodies.parsed(PieceMove))
    return pieces()
