"""The discard plates and reveal plates."""

from functools import partial

from gamekit import markers
from gamekit.markers import MAT_MM, PLATE_MARKER_MM
from printing import codes
from printing.colours import tint
from printing.frame import WIDTH
from printing.outlines import box
from printing.pen import Pen, Piece
from printing.prose import Paragraph, Run, fill_box
from printing.table_pieces import SEAT_HUES, near_edge


def _mat(title: str, use: str, seat: int, number: int, pen: Pen) -> None:
    hue, (width, height) = SEAT_HUES[seat - 1], MAT_MM
    x, y = markers.MAT_MARKER_AT_MM
    codes.marker(pen, number, x, y, PLATE_MARKER_MM)
    pen.text("SEAT", 13.5, 14, 4, "bold", hue, align="centre")
    pen.text(str(seat), 13.5, 28, 16, "title", hue, align="centre")
    pen.text(title, width - 13.5, 21.5, 5.5, "title", hue, align="centre", room=20)
    pen.shape(box(x - WIDTH / 2, 41, WIDTH, 75, 3), tint(hue, 0.88))
    pen.text(title, x, 72, 12, "title", tint(hue, 0.25), align="centre")
    fill_box(pen, [Paragraph([Run(use)], centred=True)], x - 25, 77, 50, 25, 3.6)
    near_edge(pen, hue, width, height)


def discard_plate(seat: int) -> Piece:
    use = "Your discard pile lies here, face up. Keep the marker above it clear."
    draw = partial(_mat, "Discard", use, seat, markers.DISCARD_PLATES[seat])
    return Piece(f"Seat {seat} discard plate", MAT_MM, draw, code=markers.DISCARD_PLATES[seat])


def reveal_plate(seat: int) -> Piece:
    use = "Show cards from your hand here, as for Loyalty, then take them back."
    draw = partial(_mat, "Reveal", use, seat, markers.REVEAL_PLATES[seat])
    return Piece(f"Seat {seat} reveal plate", MAT_MM, draw, code=markers.REVEAL_PLATES[seat])
