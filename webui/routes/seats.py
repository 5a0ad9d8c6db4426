"""Becoming the GM, and taking a seat."""

import io
from typing import Any

import segno
from flask import Blueprint, Response

from gamekit.errors import Refused
from gamekit.models import Id, Model, Name, SeatNumber
from table.access import invite
from webui import bodies, guards
from webui.routes.play import full_view
from webui.services import kit

routes = Blueprint("seats", __name__, url_prefix="/api")


class _Pair(Model):
    code: Id | None = None


class _Seat(Model):
    seat: SeatNumber
    player: Name


class _Answer(Model):
    request: Id
    allow: bool


def _view(token: str | None) -> dict[str, Any]:
    return full_view(kit(), kit().table.snapshot, token)


@routes.post("/pair")
def pair() -> dict[str, Any]:
    table, body, token = kit().table, bodies.parsed(_Pair), guards.ensure_token()
    if not guards.viewer().gm:
        table.queue(lambda: table.access.pair(token, body.code)).result()
    return _view(token)


@routes.post("/seat")
def seat() -> dict[str, Any]:
    table, body, token = kit().table, bodies.parsed(_Seat), guards.ensure_token()

    def sit() -> None:
        players = table.snapshot.players
        if (viewer := table.access.viewer(token, players)).seat == body.seat:
            return
        if viewer.role != "spectator":
            raise Refused("This device already has a place at the table.")
        sitting = players.get(body.seat)
        if sitting != body.player:
            table.referee.sit(body.seat, body.player)
        table.access.sit(token, body.seat, body.player, newly_seated=not sitting)

    table.queue(sit).result()
    return _view(token)


@routes.post("/requests")
def answer() -> dict[str, Any]:
    guards.gm_only()
    table, body = kit().table, bodies.parsed(_Answer)
    table.queue(lambda: table.access.answer(body.request, body.allow)).result()
    return _view(guards.token())


@routes.post("/unpair-others")
def unpair_others() -> dict[str, Any]:
    guards.gm_only()
    table, token = kit().table, guards.ensure_token()
    table.queue(lambda: table.access.unpair_others(token)).result()
    return _view(token)


@routes.post("/invitation")
def invitation() -> dict[str, str]:
    guards.gm_only()
    table = kit().table
    link = f"{kit().address}#gm={table.queue(lambda: invite(table.folder)).result()}"
    return {"link": link, "qr": _qr(link).decode()}


@routes.get("/join.svg")
def join_code() -> Response:
    return Response(_qr(kit().address), mimetype="image/svg+xml")


def _qr(text: str) -> bytes:
    drawn = io.BytesIO()
    segno.make_qr(text).save(drawn, kind="svg", scale=8, light="white")
    return drawn.getvalue()
