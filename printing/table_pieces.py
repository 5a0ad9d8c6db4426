"""Tray corners and seat plates, which every game uses."""

from gamekit import markers
from gamekit.markers import CARD_MM, PLATE_MARKER_MM
from printing import codes, emblems
from printing.colours import GOLD, GREY, WHITE, Colour, colour, tint
from printing.frame import EDGE, HEIGHT, MIDDLE, WIDTH
from printing.outlines import box
from printing.pen import Pen, Piece

CORNER_MM = (32.0, 32.0)
SEAT_HUES = [colour(code) for code in ("a8322a", "1f5f99", "2f7050", "8a5a00", "643a8c", "1c6b73")]


def tray_corner(number: int) -> Piece:
    name = f"Tray {number // 4 + 1}"

    def draw(pen: Pen) -> None:
        x, y = CORNER_MM[0] / 2, CORNER_MM[1] / 2
        codes.marker(pen, number, x, y, markers.TRAY_MARKER_MM)
        pen.text(f"{name.upper()} CORNER", x, 2 * y - 1, 2.1, "bold", GREY, align="centre")

    return Piece(f"{name} corner", CORNER_MM, draw, code=number)


def near_edge(pen: Pen, hue: Colour, width: float, height: float) -> None:
    top = height - EDGE - 8
    pen.shape(box(EDGE, top, width - 2 * EDGE, 8, 2), hue)
    pen.text("THIS EDGE FACES YOU", width / 2, top + 5.2, 3.5, "bold", WHITE, align="centre")
    for x in (width / 2 - 23, width / 2 + 23):
        emblems.sign(pen, "down", x, top + 4, 4.5, GOLD)


def seat_plate(seat: int) -> Piece:
    def draw(pen: Pen) -> None:
        hue = SEAT_HUES[seat - 1]
        pen.shape(box(EDGE, EDGE, WIDTH - 2 * EDGE, 19, 2), hue)
        pen.shape(box(EDGE + 1, EDGE + 1, WIDTH - 2 * EDGE - 2, 17, 1.4), None, GOLD, 0.2)
        pen.text(f"Seat {seat}", MIDDLE, 16.6, 12.5, "title", WHITE, align="centre")
        codes.marker(pen, markers.SEAT_PLATES[seat], MIDDLE, HEIGHT / 2, PLATE_MARKER_MM)
        pen.text("Lay your cards beside this plate,", MIDDLE, 69.5, 3, "bold", align="centre")
        pen.text("the same way up. Keep markers clear.", MIDDLE, 73.5, 3, align="centre")
        for side, x in (("left", 6.8), ("right", WIDTH - 6.8)):
            emblems.sign(pen, side, x, HEIGHT / 2, 7, tint(hue, 0.3))
        near_edge(pen, hue, WIDTH, HEIGHT)

    return Piece(f"Seat {seat} plate", CARD_MM, draw, code=markers.SEAT_PLATES[seat])
