"""Tray corners, plates, tokens and action cards."""

from functools import partial

from gamekit import markers
from gamekit.markers import CARD_MM, MAT_MM, PLATE_MARKER_MM
from printing import codes, emblems
from printing.colours import GOLD, GREY, INK, WHITE, Colour, colour, tint
from printing.frame import EDGE, HEIGHT, MIDDLE, WIDTH
from printing.outlines import box
from printing.pen import Pen, Piece
from printing.prose import Paragraph, Run, fill_box

CORNER_MM = (32.0, 32.0)
TOKEN_MM = (26.0, 26.0)
_NAVY = colour("27405f")
_SEAT_HUES = [colour(code) for code in ("a8322a", "1f5f99", "2f7050", "8a5a00", "643a8c", "1c6b73")]
_ACTIONS = {
    "STR": ("fist", "Roll a STR Feat."),
    "AGI": ("feather", "Roll an AGI Feat."),
    "INT": ("book", "Roll an INT Feat."),
    "CHA": ("mask", "Roll a CHA Feat."),
    "MELEE": ("sword", "Attack an enemy in your Area."),
    "RANGED": ("bow", "Attack from afar."),
    "MAGIC": ("orb", "Attack with magic."),
    "DEFEND": ("shield", "Spend your Turn on your guard."),
    "AGAIN": ("hourglass", "Make your last roll once more."),
    "END": ("bell", "Pass the Turn on."),
    "REST": ("campfire", "The party Rests."),
}


def tray_corner(number: int) -> Piece:
    name = f"Tray {number // 4 + 1}"

    def draw(pen: Pen) -> None:
        x, y = CORNER_MM[0] / 2, CORNER_MM[1] / 2
        codes.marker(pen, number, x, y, markers.TRAY_MARKER_MM)
        pen.text(f"{name.upper()} CORNER", x, 2 * y - 1, 2.1, "bold", GREY, align="centre")

    return Piece(f"{name} corner", CORNER_MM, draw)


def heroic_token() -> Piece:
    def draw(pen: Pen) -> None:
        x, y = TOKEN_MM[0] / 2, TOKEN_MM[1] / 2
        codes.marker(pen, markers.HEROIC_TOKEN, x, y, markers.MARKER_MM)
        for turn in (0, 180):
            with pen.at(x, y, turn=turn):
                pen.text("HEROIC SPENT", 0, 12, 2.2, "bold", GREY, align="centre")
                emblems.sign(pen, "bolt", 11.3, 0, 3.4, colour("b98a12"))

    return Piece("Heroic token", TOKEN_MM, draw)


def _near_edge(pen: Pen, hue: Colour, width: float, height: float) -> None:
    top = height - EDGE - 8
    pen.shape(box(EDGE, top, width - 2 * EDGE, 8, 2), hue)
    pen.text("THIS EDGE FACES YOU", width / 2, top + 5.2, 3.5, "bold", WHITE, align="centre")
    for x in (width / 2 - 23, width / 2 + 23):
        emblems.sign(pen, "down", x, top + 4, 4.5, GOLD)


def seat_plate(seat: int) -> Piece:
    def draw(pen: Pen) -> None:
        hue = _SEAT_HUES[seat - 1]
        pen.shape(box(EDGE, EDGE, WIDTH - 2 * EDGE, 19, 2), hue)
        pen.shape(box(EDGE + 1, EDGE + 1, WIDTH - 2 * EDGE - 2, 17, 1.4), None, GOLD, 0.2)
        pen.text(f"Seat {seat}", MIDDLE, 16.6, 12.5, "title", WHITE, align="centre")
        codes.marker(pen, markers.SEAT_PLATES[seat], MIDDLE, HEIGHT / 2, PLATE_MARKER_MM)
        pen.text("Lay your cards beside this plate,", MIDDLE, 69.5, 3, "bold", align="centre")
        pen.text("the same way up. Keep markers clear.", MIDDLE, 73.5, 3, align="centre")
        for side, x in (("left", 6.8), ("right", WIDTH - 6.8)):
            emblems.sign(pen, side, x, HEIGHT / 2, 7, tint(hue, 0.3))
        _near_edge(pen, hue, WIDTH, HEIGHT)

    return Piece(f"Seat {seat} plate", CARD_MM, draw)


def _mat(title: str, use: str, seat: int, number: int, pen: Pen) -> None:
    hue, (width, height) = _SEAT_HUES[seat - 1], MAT_MM
    x, y = markers.MAT_MARKER_AT_MM
    codes.marker(pen, number, x, y, PLATE_MARKER_MM)
    pen.text("SEAT", 13.5, 14, 4, "bold", hue, align="centre")
    pen.text(str(seat), 13.5, 28, 16, "title", hue, align="centre")
    pen.text(title, width - 13.5, 21.5, 5.5, "title", hue, align="centre", room=20)
    pen.shape(box(x - WIDTH / 2, 41, WIDTH, 75, 3), tint(hue, 0.88))
    pen.text(title, x, 72, 12, "title", tint(hue, 0.25), align="centre")
    fill_box(pen, [Paragraph([Run(use)], centred=True)], x - 25, 77, 50, 25, 3.6)
    _near_edge(pen, hue, width, height)


def discard_plate(seat: int) -> Piece:
    use = "Your discard pile lies here, face up. Keep the marker above it clear."
    draw = partial(_mat, "Discard", use, seat, markers.DISCARD_PLATES[seat])
    return Piece(f"Seat {seat} discard plate", MAT_MM, draw)


def reveal_plate(seat: int) -> Piece:
    use = "Show cards from your hand here, as for Loyalty, then take them back."
    draw = partial(_mat, "Reveal", use, seat, markers.REVEAL_PLATES[seat])
    return Piece(f"Seat {seat} reveal plate", MAT_MM, draw)


def action_card(action: str) -> Piece:
    name, (emblem, meaning) = markers.ACTIONS[action], _ACTIONS[action]

    def draw(pen: Pen) -> None:
        codes.qr(pen, markers.action_qr(action), MIDDLE, HEIGHT / 2, markers.QR_MM)
        pen.shape(box(EDGE, EDGE, WIDTH - 2 * EDGE, 13.5, 2), _NAVY)
        emblems.emblem(pen, emblem, 10.5, 9.75, 10.5)
        pen.text(name, 38, 11.8, 6.2, "title", WHITE, align="centre", room=41)
        pen.shape(box(EDGE, 72.4, WIDTH - 2 * EDGE, 13.5, 2), tint(_NAVY, 0.88))
        pen.text(meaning, MIDDLE, 78.2, 3.4, "bold", INK, align="centre", room=54)
        pen.text("Put this in the tray, then take it out.", MIDDLE, 82.7, 2.9, align="centre")

    return Piece(name, CARD_MM, draw)
