"""The view as one device gets it: its viewer's, and what concerns that device alone."""

from flask import request

from gamekit.viewers import Viewer
from gamekit.views import Json, View
from table.access import viewer_of
from table.snapshot import Snapshot
from table.views import view_of
from webui import identity
from webui.services import Services, kit


class DeviceView(View):
    paired: bool
    """The kit has a GM."""
    asking: int | None
    """The seat that this device waits to be given. 0 is the GM's place."""
    refused: str | None
    """Why its last request came to nothing."""
    address: str
    run: str


class RequestView(View):
    id: str
    seat: int
    player: str


class GmDeviceView(DeviceView):
    may_shut_down: bool
    recovery: str | None
    requests: list[RequestView]
    demo: bool


def viewing_token() -> str | None:
    return None if request.args.get("as") == "spectator" else identity.token()


def for_device(services: Services, snapshot: Snapshot, token: str | None) -> tuple[Viewer, Json]:
    access = services.table.access
    viewer, asked = viewer_of(snapshot, token), access.request_of(token)
    view = DeviceView(
        paired=bool(snapshot.devices.gm),
        asking=asked.seat if asked and asked in access.requests else None,
        refused=asked.ending if asked else None,
        address=services.address,
        run=services.run,
    )
    if viewer.gm:
        view = GmDeviceView(
            **dict(view),
            may_shut_down=services.shut_down is not None,
            recovery=snapshot.recovery,
            requests=[RequestView(id=r.id, seat=r.seat, player=r.player) for r in access.requests],
            demo=services.simulation is not None,
        )
    return viewer, view.model_dump()


def state_for(token: str | None) -> Json:
    snapshot = kit().table.snapshot
    viewer, extras = for_device(kit(), snapshot, token)
    return view_of(snapshot, viewer) | extras


def state() -> Json:
    return state_for(viewing_token())
