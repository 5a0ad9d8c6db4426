"""Any one printed piece by itself."""

import io
import threading
from collections.abc import Iterable
from contextlib import closing

from gamekit import markers
from games.duel.rules.cards import DuelCard
from games.tiny_epic.rules.cards import KINDS
from printing import duel_cards, hero_cards, table_pieces
from printing.pen import Pen, Piece
from table.library.games import Card
from table.library.store import Library

PRESS = threading.Lock()
"""Held while drawing: ReportLab's fonts and PDFium each serve one thread at a time."""


def face(card: Card) -> Piece:
    return duel_cards.face(card) if isinstance(card, DuelCard) else hero_cards.face(card)


def piece(library: Library, code: int | str) -> Piece:
    """The piece that carries a marker's number or an action's QR text. KeyError if none does."""
    if isinstance(code, int) and (card := library.card(code)):
        return face(card)
    fixed: dict[int | str, Piece] = {
        **{number: table_pieces.tray_corner(number) for number in markers.TRAY_CORNERS},
        **{n: table_pieces.seat_plate(seat) for seat, n in markers.SEAT_PLATES.items()},
        **{n: table_pieces.discard_plate(seat) for seat, n in markers.DISCARD_PLATES.items()},
        **{n: table_pieces.reveal_plate(seat) for seat, n in markers.REVEAL_PLATES.items()},
        **{markers.BACKS[kind]: hero_cards.back(kind) for kind in KINDS},
        **{markers.action_qr(key): table_pieces.action_card(key) for key in markers.ACTIONS},
        markers.HEROIC_TOKEN: table_pieces.heroic_token(),
    }
    return fixed[code]


def piece_pdf(library: Library, code: int | str) -> bytes:
    """One page of exactly the piece's size."""
    return _alone(piece(library, code))[0]


def preview(card: Card, width_px: int = 640) -> tuple[bytes, list[str]]:
    """A JPEG of the card as it will print, but with no readable marker; and any warnings."""
    import pypdfium2

    pdf, warnings = _alone(face(card), for_screen=True)
    picture = io.BytesIO()
    with PRESS, closing(pypdfium2.PdfDocument(pdf)) as document:
        page = document[0]
        with closing(page.render(scale=width_px / page.get_width())) as bitmap:
            bitmap.to_pil().save(picture, "JPEG", quality=90)
    return picture.getvalue(), warnings


def warnings_for(cards: Iterable[Card]) -> list[str]:
    """What would go wrong in print."""
    with PRESS:
        pen = Pen("")
        for card in cards:
            pen.place(face(card))
        return pen.warnings


def _alone(one: Piece, *, for_screen: bool = False) -> tuple[bytes, list[str]]:
    with PRESS:
        pen = Pen(one.name, for_screen=for_screen)
        with pen.page(one.size):
            pen.place(one)
        return pen.finish(), pen.warnings
