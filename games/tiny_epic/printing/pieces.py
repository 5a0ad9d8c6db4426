"""Heroic tokens and action cards."""

from gamekit import markers
from gamekit.markers import CARD_MM
from printing import codes, emblems
from printing.colours import GREY, INK, NAVY, WHITE, colour, tint
from printing.frame import EDGE, HEIGHT, MIDDLE, WIDTH
from printing.outlines import box
from printing.pen import Pen, Piece

TOKEN_MM = (26.0, 26.0)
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


def heroic_token() -> Piece:
    def draw(pen: Pen) -> None:
        x, y = TOKEN_MM[0] / 2, TOKEN_MM[1] / 2
        codes.marker(pen, markers.HEROIC_TOKEN, x, y, markers.MARKER_MM)
        for turn in (0, 180):
            with pen.at(x, y, turn=turn):
                pen.text("HEROIC SPENT", 0, 12, 2.2, "bold", GREY, align="centre")
                emblems.sign(pen, "bolt", 11.3, 0, 3.4, colour("b98a12"))

    return Piece("Heroic token", TOKEN_MM, draw, code=markers.HEROIC_TOKEN)


def action_card(action: str) -> Piece:
    name, (emblem, meaning) = markers.ACTIONS[action], _ACTIONS[action]

    def draw(pen: Pen) -> None:
        codes.qr(pen, markers.action_qr(action), MIDDLE, HEIGHT / 2, markers.QR_MM)
        pen.shape(box(EDGE, EDGE, WIDTH - 2 * EDGE, 13.5, 2), NAVY)
        emblems.emblem(pen, emblem, 10.5, 9.75, 10.5)
        pen.text(name, 38, 11.8, 6.2, "title", WHITE, align="centre", room=41)
        pen.shape(box(EDGE, 72.4, WIDTH - 2 * EDGE, 13.5, 2), tint(NAVY, 0.88))
        pen.text(meaning, MIDDLE, 78.2, 3.4, "bold", INK, align="centre", room=54)
        pen.text("Put this in the tray, then take it out.", MIDDLE, 82.7, 2.9, align="centre")

    return Piece(name, CARD_MM, draw, code=markers.action_qr(action))
