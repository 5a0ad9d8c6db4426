"""The four sets of sheets."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass

from gamekit import markers
from gamekit.errors import Refused
from games.tiny_epic.rules.cards import KINDS
from printing import guide, pages, stickers, table_pieces
from printing.orders import Order
from printing.pen import Pen
from printing.pieces import PRESS, face
from table.library.checking import free_markers
from table.library.games import GAMES, Card
from table.library.store import Library, game_of
from webui.services import HotspotInfo

TOKENS = 21
"""Three for each of six heroes, and a few to lose."""
_BLANK_STICKERS = {"heroes": 54, "duel": 126}


@dataclass(frozen=True)
class Printed:
    pdf: bytes
    warnings: list[str]


def print_sheets(
    library: Library, order: Order, address: str = "", hotspot: HotspotInfo | None = None
) -> Printed:
    with PRESS:
        pen = Pen(f"Overtable: {order.sheets}")
        if order.sheets == "table":
            _table(pen, order, address, hotspot)
        elif order.sheets == "stickers":
            _stickers(pen, library, order)
        else:
            _cards(pen, library, order)
        return Printed(pen.finish(), pen.warnings)


def _cards(pen: Pen, library: Library, order: Order) -> None:
    known = library.cards(GAMES["duel" if order.sheets == "duel" else "heroes"])
    chosen = [
        card
        for marker, card in known.items()
        if (not order.markers or marker in order.markers)
        and (not order.own or marker in library.own)
    ]
    if not chosen:
        which = "of your own " * order.own + "with those markers " * bool(order.markers)
        raise Refused(f"The {order.sheets} deck has no cards {which}to print.")
    faces = [face(card) for card in chosen]
    pages.lay_out(pen, order.paper, order.sheets, faces, backs=order.backs)
    if order.sheets == "duel" and not (order.own or order.markers):
        plates = [table_pieces.seat_plate(seat) for seat in markers.DISCARD_PLATES]
        pages.lay_out(pen, order.paper, "seat plates", plates)
        if order.backs:  # or the next sheet would be printed behind this one
            with pen.page(pages.PAPERS[order.paper]):
                pass
        _mats(pen, order)


def _mats(pen: Pen, order: Order) -> None:
    kinds = (table_pieces.discard_plate, table_pieces.reveal_plate)
    mats = [plate(seat) for seat in markers.DISCARD_PLATES for plate in kinds]
    pages.lay_out(pen, order.paper, "the duel's plates", mats)


def _table(pen: Pen, order: Order, address: str, hotspot: HotspotInfo | None) -> None:
    width, height = pages.PAPERS[order.paper]
    corner = (width - guide.SIZE[0]) / 2, (height - guide.SIZE[1]) / 2
    with pages.sheet(pen, order.paper, "print the table on one side only"), pen.at(*corner):
        guide.draw(pen, address, hotspot)
    with pages.sheet(pen, order.paper, "tray corners and Heroic tokens"):
        with pen.at(width / 2 - 2 * table_pieces.CORNER_MM[0], height / 2 - 114):
            pages.grid(pen, [table_pieces.tray_corner(one) for one in markers.TRAY_CORNERS], 4)
        with pen.at(width / 2 - 3.5 * table_pieces.TOKEN_MM[0], height / 2 + 36):
            pages.grid(pen, [table_pieces.heroic_token()] * TOKENS, 7)
    plates = [table_pieces.seat_plate(seat) for seat in markers.SEAT_PLATES]
    actions = [table_pieces.action_card(action) for action in markers.ACTIONS]
    pages.lay_out(pen, order.paper, "seat plates and action cards", plates + actions)
    _mats(pen, order)


def _stickers(pen: Pen, library: Library, order: Order) -> None:
    numbers = sorted(order.markers) or _usual_stickers(library, order)
    cards = [library.card(number) for number in numbers]
    make = stickers.qr_sticker if order.code == "qr" else stickers.sticker
    faces = [make(n, card.name if card else "") for n, card in zip(numbers, cards, strict=True)]
    pages.lay_out(pen, order.paper, "stickers for faces", faces)
    heroes = [card for n, card in zip(numbers, cards, strict=True) if game_of(n) is GAMES["heroes"]]
    needed = _backs_for(heroes)
    backs = [stickers.back_sticker(kind) for kind in KINDS for _ in range(needed[kind])]
    pages.lay_out(pen, order.paper, "stickers for backs", backs if order.backs else [])


def _usual_stickers(library: Library, order: Order) -> list[int]:
    """One for each own card, and blank ones for a boxed game's worth more."""
    game = GAMES[order.deck]
    own = [marker for marker in library.cards(game) if marker in game.own_markers]
    if order.own and not own:
        raise Refused(f"The {order.deck} deck has no cards of your own yet.")
    blanks = 0 if order.own else _BLANK_STICKERS[order.deck]
    return sorted(own + free_markers(game, set(own))[:blanks])


def _backs_for(cards: Sequence[Card | None]) -> Counter[str]:
    """A card with no name yet may be of any kind."""
    each = -(-cards.count(None) // len(KINDS))
    return Counter[str](card.kind for card in cards if card) + Counter(dict.fromkeys(KINDS, each))
