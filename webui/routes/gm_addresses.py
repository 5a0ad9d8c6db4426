"""Carries the GM's cookie from one of the kit's addresses to another.

A cookie belongs to one host name. So the browser is sent to an address that has it, and from there
to the one that lacks it, with a ticket. Tickets go to the kit's own addresses only.
"""

import secrets
import threading
from collections.abc import Callable
from urllib.parse import urlencode

from flask import Blueprint, abort, current_app, redirect, request
from flask.blueprints import BlueprintSetupState
from werkzeug.wrappers import Response

from gamekit.views import Json
from webui import identity
from webui.origins import all_origins, other_origins, this_origin

routes = Blueprint("gm_addresses", __name__)

TICKET_S = 30.0
_MAX_KEPT = 20


class _Tickets:
    def __init__(self, clock: Callable[[], float]) -> None:
        self._clock, self._lock = clock, threading.Lock()
        self._issued: dict[str, tuple[str, str, float]] = {}
        self.gm_seen_at: dict[str | None, str] = {}
        """By IP address, the origin that a GM's device last used. A hint, not a credential."""

    def issue(self, token: str, origin: str) -> str:
        ticket = secrets.token_urlsafe(24)
        with self._lock:
            self._issued = dict(list(self._issued.items())[-_MAX_KEPT:])
            self._issued[ticket] = (token, origin, self._clock() + TICKET_S)
        return ticket

    def redeem(self, ticket: str, origin: str) -> str | None:
        with self._lock:
            token, meant_for, until = self._issued.pop(ticket, ("", "", 0))
        return token if meant_for == origin and self._clock() < until else None


@routes.record_once
def _set_up(state: BlueprintSetupState) -> None:
    state.app.extensions["overtable.tickets"] = _Tickets(
        state.app.extensions["overtable"].table.clock
    )


def _tickets() -> _Tickets:
    tickets: _Tickets = current_app.extensions["overtable.tickets"]
    return tickets


def _own(origin: str) -> str:
    return (
        origin
        if origin in other_origins()
        else abort(400, "That is not one of the kit's addresses.")
    )


def _api_path(path: str) -> str:
    is_ours = path.startswith("/api/") and path.isprintable()
    return path if is_ours else abort(400, "That is not one of the kit's files.")


@routes.get("/api/addresses")
def addresses() -> Json:
    """The kit's `others`, and the one at which this device is `likely` to be the GM."""
    tickets, others = _tickets(), other_origins()
    if identity.viewer().gm:
        tickets.gm_seen_at[request.remote_addr] = this_origin()
    likely = tickets.gm_seen_at.get(request.remote_addr)
    can_come_here = likely in others and this_origin() in all_origins()
    return {"others": others, "likely": likely if can_come_here else None}


@routes.get("/gm/carry")
def carry() -> Response:
    """Sends the browser `?to=` another address, as the GM if it is one here. `&back=1` returns it,
    and `&file=/api/...` downloads that there."""
    target, token = _own(request.args.get("to", "")), identity.token()
    if not token or not identity.viewer().gm:
        return redirect(f"{target}/#not-gm")
    back = {"back": this_origin()} if request.args.get("back") else {}
    file = {"file": _api_path(request.args["file"])} if "file" in request.args else {}
    return redirect(
        f"{target}/gm/arrive?{urlencode({'ticket': _tickets().issue(token, target), **back, **file})}"
    )


@routes.get("/gm/arrive")
def arrive() -> Response:
    """Where `/gm/carry` leads."""
    if token := _tickets().redeem(request.args.get("ticket", ""), this_origin()):
        identity.give_token(token)
    if file := request.args.get("file"):
        return redirect(_api_path(file))
    back = request.args.get("back")
    return redirect(f"{_own(back)}/" if back else "/")
