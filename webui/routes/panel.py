"""The demo's buttons and LEDs."""

from typing import Any, Literal

from flask import Blueprint, abort, request

from gamekit.models import Model
from webui import bodies, identity
from webui.hardware import PanelService
from webui.services import kit

routes = Blueprint("panel", __name__, url_prefix="/api/demo")

_WAIT_S = 2.0


class _Push(Model):
    button: Literal["seat1", "seat2", "seat3", "seat4", "seat5", "seat6", "next", "back"]
    down: bool | None = None
    """Left out, it is a tap."""


def _simulated_panel() -> PanelService:
    identity.gm_only()
    return (kit().simulation and kit().panel) or abort(404, "Only the demo has simulated buttons.")


@routes.post("/button")
def push() -> dict[str, Any]:
    """Taps a simulated `button`, or with `down` presses or releases it."""
    panel, body = _simulated_panel(), bodies.parsed(_Push)
    panel.push(body.button, body.down)
    return {}


@routes.get("/leds")
def leds() -> dict[str, bool]:
    """With `lit`, the LEDs that the page shows lit, it waits for a change."""
    panel, lit = _simulated_panel(), request.args.get("lit")
    return panel.levels_after(set((lit or "").split()), 0 if lit is None else _WAIT_S)
