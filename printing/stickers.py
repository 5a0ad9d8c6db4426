"""Markers for the sleeves of cards that people already own."""

from gamekit import markers
from printing import codes, emblems
from printing.colours import GREY, NAVY, WHITE, Colour, tint
from printing.outlines import box
from printing.pen import Pen, Piece

_INSET = markers.MARKER_AT_MM[1]
STICKER_MM = (2 * _INSET, 28.0)
"""Flush with a card's top right corner, it has its marker where a printed card does."""
QR_STICKER_MM = (58.0, 64.0)


def sticker(marker: int, name: str) -> Piece:
    def draw(pen: Pen) -> None:
        codes.marker(pen, marker, _INSET, _INSET, markers.MARKER_MM)
        pen.text(f"{marker} · top right", _INSET, 2.2, 1.7, "plain", GREY, align="centre")
        _label(pen, name, _INSET, 26, 2.6)

    return Piece(name or f"Marker {marker}", STICKER_MM, draw)


def sleeve(marker: int) -> Piece:
    """Somebody's own card with a blank sticker on it, for the simulated table."""

    def draw(pen: Pen) -> None:
        width, height = markers.CARD_MM
        pen.shape(box(0, 0, width, height), tint(NAVY, 0.6))
        pen.shape(box(width - STICKER_MM[0], 0, *STICKER_MM), WHITE)
        pen.place(sticker(marker, ""), width - STICKER_MM[0])

    return Piece(f"Marker {marker}", markers.CARD_MM, draw)


def qr_sticker(marker: int, name: str) -> Piece:
    def draw(pen: Pen) -> None:
        middle = QR_STICKER_MM[0] / 2
        codes.qr(pen, markers.card_qr(marker), middle, middle, markers.QR_MM)
        pen.text(str(marker), 3, 61, 3, "plain", GREY)
        _label(pen, name, middle + 4, 61, 4, room=44)

    return Piece(name or f"Marker {marker}", QR_STICKER_MM, draw)


def back_sticker(marker: int, name: str, sign: str, hue: Colour) -> Piece:
    def draw(pen: Pen) -> None:
        codes.marker(pen, marker, _INSET, _INSET, markers.MARKER_MM)
        pen.text("middle of the back", _INSET, 2.2, 1.7, "plain", GREY, align="centre")
        emblems.sign(pen, sign, 4, 25, 3, hue)
        _label(pen, name, _INSET + 1, 26, 2.6)

    return Piece(f"{name} back", STICKER_MM, draw)


def _label(pen: Pen, name: str, x: float, y: float, size: float, room: float = 22) -> None:
    if name:
        pen.text(name, x, y, size, "bold", align="centre", room=room)
    else:  # to write on
        pen.line((x - room / 2, y + 0.6), (x + room / 2, y + 0.6), tint(GREY, 0.5), 0.12)
