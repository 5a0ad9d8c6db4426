"""The table's first sheet: how to join, and how to lay everything out."""

from itertools import product

from segno.helpers import make_wifi_data

from printing import codes, emblems
from printing.colours import GOLD, GREY, INK, WHITE, colour, tint
from printing.outlines import box
from printing.pen import Pen
from printing.prose import Paragraph, Run, fill_box
from webui.services import HotspotInfo

SIZE = (176.0, 256.0)
_NAVY = colour("27405f")
_STEPS = {
    "Tray": "Put the four corners of one number on the corners of a dice tray, any way up. Each further tray takes the next number.",
    "Seats": "Give each player a seat plate, with its marked edge towards them. Their Avatar, Profession and Legend lie beside it, not overlapping.",
    "Wounds": "Turn a card over to take a Wound, and back again when it is healed.",
    "Heroics": "Put a token on a card to spend its Heroic Power. Keep the card's own marker clear.",
    "Actions": "Put an action card in the tray to call that roll. Take it out, and throw.",
    "Duel": "Seats 1 and 2 face each other. Each has a discard plate and a reveal plate to one side.",
    "Light": "Matt paper and matt sleeves read best. Move the lamp if it shines back into the camera.",
}


def draw(pen: Pen, address: str, hotspot: HotspotInfo | None) -> None:
    width = SIZE[0]
    pen.shape(box(0, 0, width, 22, 3), _NAVY)
    pen.shape(box(1.2, 1.2, width - 2.4, 19.6, 2.2), None, GOLD, 0.25)
    pen.text("Join the table", width / 2, 15, 12, "title", WHITE, align="centre")
    for x, name in ((16, "lantern"), (width - 16, "map")):
        emblems.emblem(pen, name, x, 11, 15)
    _join(pen, address, hotspot)
    for x in range(0, int(width), 4):
        pen.line((x, 118), (x + 2, 118), GREY, 0.15)
    pen.text("Laying it out", 0, 132, 8, "title", _NAVY)
    with pen.at(0, 138):
        _plan(pen)
    steps = [
        Paragraph([Run(f"{name}:", "bold", _NAVY), Run(text)]) for name, text in _STEPS.items()
    ]
    fill_box(pen, steps, 0, 200, width, SIZE[1] - 200, 3.7)


def _join(pen: Pen, address: str, hotspot: HotspotInfo | None) -> None:
    columns = [("Scan this with your phone's camera", address, [address])]
    if hotspot:
        wifi = make_wifi_data(ssid=hotspot.name, password=hotspot.password, security="WPA")
        at_home = [("On the usual Wi-Fi", address, [address])] * (address != hotspot.address)
        columns = [
            *at_home,
            ("1. Join the kit's own Wi-Fi", wifi, [hotspot.name, f"Password: {hotspot.password}"]),
            ("2. Then scan this", hotspot.address, [hotspot.address]),
        ]
    each = SIZE[0] / len(columns)
    side = min(52, each * 0.7)
    for place, (title, text, lines) in enumerate(columns):
        x = each * (place + 0.5)
        codes.qr(pen, text, x, 69, side)
        pen.text(title, x, 60.5 - side / 2, 4.6, "bold", _NAVY, align="centre", room=each - 5)
        for number, line in enumerate(lines):
            pen.text(line, x, 81 + side / 2 + 5 * number, 4, align="centre", room=each - 5)
    if len(columns) == 3:
        pen.line((each, 32), (each, 110), tint(GREY, 0.4))


def _plan(pen: Pen) -> None:
    """The table from above."""
    width, height = SIZE[0], 58
    pen.shape(box(20, 0, width - 40, height, 6), colour("f3e7cc"), colour("b07a45"), 0.6)
    pen.shape(box(width / 2 - 17, 18, 34, 22, 1), tint(colour("35704d"), 0.55), INK, 0.3)
    pen.text("Dice tray", width / 2, 30.3, 3.8, "bold", align="centre")
    for x, y in product((-17.0, 17.0), (18.0, 40.0)):
        pen.shape(box(width / 2 + x - 2.5, y - 2.5, 5, 5), WHITE, INK, 0.25)
        pen.text("1", width / 2 + x, y + 1.1, 3.2, "bold", align="centre")
    seats = ((48, height - 9, 0), (48, 9, 180), (width - 48, 9, 180), (width - 48, height - 9, 0))
    for seat, (x, y, turn) in enumerate(seats, 1):
        with pen.at(x, y, turn=turn):
            pen.shape(box(-20, -6, 8.6, 12, 1), _NAVY)
            pen.text(str(seat), -15.7, 1, 6, "title", WHITE, align="centre")
            emblems.sign(pen, "down", -15.7, 3.8, 2.6, GOLD)
            for place, sign in enumerate(("star", "gear", "bolt")):
                pen.shape(box(-9.5 + 10.4 * place, -6, 8.6, 12, 1), WHITE, INK, 0.25)
                emblems.sign(pen, sign, -5.2 + 10.4 * place, 0, 5.4, GREY)
