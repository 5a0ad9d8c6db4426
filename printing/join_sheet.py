"""The table's first sheet: how to join, and how to lay everything out."""

from collections.abc import Mapping
from itertools import product

from segno.helpers import make_wifi_data

from printing import codes, emblems
from printing.colours import GOLD, GREY, INK, NAVY, WHITE, colour, tint
from printing.outlines import box
from printing.pen import Pen
from printing.prose import Paragraph, Run, fill_box
from printing.sheets import WifiDetails

SIZE = (176.0, 256.0)
_FIRST_STEP = {
    "Tray": "Put the four corners of one number on the corners of a dice tray, any way up. Each further tray takes the next number.",
}
_LAST_STEP = {
    "Light": "Matt paper and matt sleeves read best. Move the lamp if it shines back into the camera."
}
_MOBILE_DATA = "Android prefers mobile data to a Wi-Fi with no internet. If the page won't open, turn mobile data off."


def draw(
    pen: Pen, address: str, hotspot: WifiDetails | None, games_steps: Mapping[str, str]
) -> None:
    width = SIZE[0]
    pen.shape(box(0, 0, width, 22, 3), NAVY)
    pen.shape(box(1.2, 1.2, width - 2.4, 19.6, 2.2), None, GOLD, 0.25)
    pen.text("Join the table", width / 2, 15, 12, "title", WHITE, align="centre")
    for x, name in ((16, "lantern"), (width - 16, "map")):
        emblems.emblem(pen, name, x, 11, 15)
    _join(pen, address, hotspot)
    for x in range(0, int(width), 4):
        pen.line((x, 121), (x + 2, 121), GREY, 0.15)
    pen.text("Laying it out", 0, 132, 8, "title", NAVY)
    with pen.at(0, 138):
        _plan(pen)
    steps = [
        Paragraph([Run(f"{name}:", "bold", NAVY), Run(text)])
        for name, text in {**_FIRST_STEP, **games_steps, **_LAST_STEP}.items()
    ]
    fill_box(pen, steps, 0, 200, width, SIZE[1] - 200, 3.7)


def _join(pen: Pen, address: str, hotspot: WifiDetails | None) -> None:
    columns = [("Scan this with your phone's camera", address, [address])]
    if hotspot:
        wifi = make_wifi_data(ssid=hotspot.name, password=hotspot.password, security="WPA")
        at_home = [] if address == hotspot.address else [("On the usual Wi-Fi", address, [address])]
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
        pen.text(title, x, 60.5 - side / 2, 4.6, "bold", NAVY, align="centre", room=each - 5)
        for number, line in enumerate(lines):
            pen.text(line, x, 81 + side / 2 + 5 * number, 4, align="centre", room=each - 5)
    if hotspot:
        pen.text(_MOBILE_DATA, SIZE[0] / 2, 117, 3.6, "bold", align="centre", room=SIZE[0])
    if len(columns) == 3:
        pen.line((each, 32), (each, 108), tint(GREY, 0.4))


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
            pen.shape(box(-20, -6, 8.6, 12, 1), NAVY)
            pen.text(str(seat), -15.7, 1, 6, "title", WHITE, align="centre")
            emblems.sign(pen, "down", -15.7, 3.8, 2.6, GOLD)
            for place, sign in enumerate(("star", "gear", "bolt")):
                pen.shape(box(-9.5 + 10.4 * place, -6, 8.6, 12, 1), WHITE, INK, 0.25)
                emblems.sign(pen, sign, -5.2 + 10.4 * place, 0, 5.4, GREY)
