"""The view, its live stream, and every move."""

from typing import Any

from flask import Blueprint, Response, abort, current_app, request

from gamekit.models import Id, Model
from gamekit.viewers import Viewer
from table.commands import parse
from table.snapshot import Snapshot
from table.views import view_of
from webui import bodies, guards
from webui.services import Services, kit
from webui.streams import MAX_STREAMS, Streams

routes = Blueprint("play", __name__, url_prefix="/api")


def _viewing_token() -> str | None:
    return None if request.args.get("as") == "spectator" else guards.token()


def _for_device(
    kit: Services, snapshot: Snapshot[Any, Any], token: str | None
) -> tuple[Viewer, dict[str, Any]]:
    """Who it is, and what it is told beside the game."""
    access = kit.table.access
    viewer, asking = access.viewer(token, snapshot.players), access.request_of(token)
    extras: dict[str, Any] = {
        "paired": access.paired,
        "asking": asking and asking.seat,
        "address": kit.address,
        "run": kit.run,
    }
    if viewer.gm:
        extras["may_shut_down"] = kit.shut_down is not None
        extras["recovery"] = kit.table.recovery
        extras["requests"] = [
            {"id": r.id, "seat": r.seat, "player": r.player} for r in access.requests
        ]
        extras["demo"] = kit.simulation is not None
    return viewer, extras


def full_view(kit: Services, snapshot: Snapshot[Any, Any], token: str | None) -> dict[str, Any]:
    viewer, extras = _for_device(kit, snapshot, token)
    return view_of(snapshot, viewer) | extras


def state() -> dict[str, Any]:
    return full_view(kit(), kit().table.snapshot, _viewing_token())


def _streams() -> Streams:
    streams: Streams = current_app.extensions["overtable.streams"]
    return streams


@routes.get("/state")
def encoded_state() -> Response:
    snapshot = kit().table.snapshot
    view = _streams().encode(snapshot, *_for_device(kit(), snapshot, _viewing_token()))
    return Response(view, mimetype="application/json")


@routes.get("/events")
def events() -> Response:
    streams, the_kit, token = _streams(), kit(), _viewing_token()
    if not streams.places.acquire(blocking=False):
        abort(503, f"More than {MAX_STREAMS} screens are open. Poll /api/state instead.")
    stream = streams.events(
        lambda snapshot: streams.encode(snapshot, *_for_device(the_kit, snapshot, token)),
        request.environ.get("waitress.client_disconnected", lambda: False),
    )
    response = Response(stream, mimetype="text/event-stream")
    response.call_on_close(streams.places.release)
    return response


class _Envelope(Model):
    id: Id


@routes.post("/commands")
def commands() -> Response:
    viewer = guards.at_the_table()
    body = bodies.json_object()
    envelope = bodies.parsed(_Envelope, {"id": body.pop("id")} if "id" in body else {})
    table = kit().table
    table.submit(parse(body, table.snapshot.referee.commands), viewer, envelope.id)
    return encoded_state()


@routes.get("/reference")
def reference() -> dict[str, Any]:
    snapshot = kit().table.snapshot
    return snapshot.referee.reference(snapshot.deck, guards.viewer())
