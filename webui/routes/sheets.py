"""PDFs for the GM to print, and the cards' pictures for any screen."""

import io
from typing import TYPE_CHECKING

from flask import Blueprint, Response, abort, request, send_file

from printing.orders import Order
from webui import bodies, identity
from webui.services import kit

if TYPE_CHECKING:
    from printing.printer import Printer

routes = Blueprint("print", __name__)


def printer() -> "Printer":
    from printing.printer import Printer  # it loads ReportLab

    return Printer(kit().table.games.values(), kit().table.library)


@routes.get("/api/print/<sheets>.pdf")
def sheets_pdf(sheets: str) -> Response:
    identity.gm_only()  # the join sheet holds the Wi-Fi password
    order = bodies.parsed(Order, {**request.args.to_dict(), "sheets": sheets})
    printed = printer().sheets(order, kit().address, kit().hotspot)
    name = f"overtable-{order.sheets}-{order.paper}.pdf"
    return send_file(io.BytesIO(printed.pdf), as_attachment=True, download_name=name)


@routes.get("/emblems/<name>.svg")
def emblem(name: str) -> Response:
    from printing import drawings

    if name not in drawings.emblem_names():
        abort(404, "There is no such picture.")
    keep = {"Cache-Control": "max-age=86400"}
    return Response(drawings.svg(name), mimetype="image/svg+xml", headers=keep)
