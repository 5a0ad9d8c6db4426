"""PDFs for the GM to print."""

import io
from typing import TYPE_CHECKING

from flask import Blueprint, Response, request, send_file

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
    """A set of sheets as a PDF. The query takes `paper`, `low_ink`, `backs`, `own`, `markers`,
    `deck` and `code`, as `overtable print` does."""
    identity.gm_only()  # the join sheet holds the Wi-Fi password
    order = bodies.parsed(Order, {**request.args.to_dict(), "sheets": sheets})
    printed = printer().sheets(order, kit().address, kit().hotspot, kit().table.snapshot.state)
    name = f"overtable-{order.sheets}-{order.paper}.pdf"
    return send_file(io.BytesIO(printed.pdf), as_attachment=True, download_name=name)
