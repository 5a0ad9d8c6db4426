"""PDFs for the GM to print, and the cards' pictures for any screen."""

import io

from flask import Blueprint, Response, abort, request, send_file

from printing.orders import Order
from webui import bodies, guards
from webui.services import kit

routes = Blueprint("print", __name__)


@routes.get("/api/print/<sheets>.pdf")
def sheets_pdf(sheets: str) -> Response:
    guards.gm_only()  # the join sheet holds the Wi-Fi password
    order = bodies.parsed(Order, {**request.args.to_dict(), "sheets": sheets})
    from printing.sheets import print_sheets

    printed = print_sheets(kit().table.library, order, kit().address, kit().hotspot)
    name = f"overtable-{order.sheets}-{order.paper}.pdf"
    return send_file(io.BytesIO(printed.pdf), as_attachment=True, download_name=name)


@routes.get("/emblems/<name>.svg")
def emblem(name: str) -> Response:
    from printing import drawings

    if name not in drawings.emblem_names():
        abort(404, "There is no such picture.")
    keep = {"Cache-Control": "max-age=86400"}
    return Response(drawings.svg(name), mimetype="image/svg+xml", headers=keep)
