"""The demo's simulated table."""

from typing import Any, Literal

from flask import Blueprint, abort

from gamekit.models import Model
from gamekit.rolls.views import DiceView
from gamekit.viewers import GM
from webui import bodies, identity
from webui.services import PieceMove, Simulation, kit

routes = Blueprint("demo", __name__, url_prefix="/api/demo")

_UNCALLED_DICE, _TRAY_HOLDS = 6, 30


class _Act(Model):
    what: Literal["throw", "cock", "nudge", "scoop"]


def _simulation() -> Simulation:
    identity.gm_only()
    return kit().simulation or abort(404, "Only the demo has a simulated table.")


@routes.post("/tray")
def act() -> dict[str, list[int]]:
    simulation, what = _simulation(), bodies.parsed(_Act).what
    view = kit().table.snapshot.game_view(GM)
    calls = view.calls if isinstance(view, DiceView) else ()
    dice = next((call.dice - call.thrown for call in calls if call.current), _UNCALLED_DICE)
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
