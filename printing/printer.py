"""Makes every PDF: the games' print sets, the table's pieces, stickers, and any piece alone."""

import io
import pkgutil
import threading
from collections.abc import Iterable, Mapping, Sequence
from contextlib import closing
from dataclasses import dataclass
from pathlib import Path
from typing import Any, Protocol

from gamekit import markers
from gamekit.cards.deck_format import Card, DeckFormat
from gamekit.errors import Malformed, Refused
from gamekit.game import Game
from printing import join_sheet, pages, stickers, table_pieces
from printing.orders import Order, print_sets
from printing.pen import Pen, Piece
from printing.sheets import PrintJob, Sheets, WifiDetails

_DRAWING = threading.Lock()
"""ReportLab's fonts and PDFium each serve one thread at a time."""


class CardSource(Protocol):
    """The card library."""

    @property
    def formats(self) -> Sequence[DeckFormat[Any]]: ...

    @property
    def own(self) -> Mapping[int, Card]: ...

    def cards(self, game: DeckFormat[Any]) -> Mapping[int, Card]: ...

    def card(self, marker: int) -> Card | None: ...

    def picture(self, name: str) -> Path | None: ...

    def free_markers(self, game: DeckFormat[Any]) -> list[int]: ...


@dataclass(frozen=True)
class Printed:
    pdf: bytes
    warnings: list[str]


class Printer:
    def __init__(self, games: Iterable[Game[Any, Any]], library: CardSource) -> None:
        self._library = library
        self._sets = {one.name: one for one in print_sets(games)}
        self._sheets: dict[str, Sheets] = {
            name: pkgutil.resolve_name(one.sheets)()
            for name, one in self._sets.items()
            if one.sheets
        }
        self._formats = {game.name: game for game in library.formats}
        self._decks = {one.deck: self._sheets[name] for name, one in self._sets.items() if one.deck}

    def sheets(
        self,
        order: Order,
        address: str = "",
        hotspot: WifiDetails | None = None,
        state: object = None,
    ) -> Printed:
        if order.sheets not in self._sets:
            raise Malformed(f"sheets: use one of {', '.join(self._sets)}")
        if order.deck and order.deck not in self._decks:
            raise Malformed(f"deck: use one of {', '.join(self._decks)}")
        with _DRAWING:
            pen = Pen(
                f"Overtable: {order.sheets}", low_ink=order.low_ink, uploads=self._library.picture
            )
            if order.sheets == "table":
                self._table(pen, order, address, hotspot)
            elif order.sheets == "stickers":
                self._stickers(pen, order)
            else:
                self._sheets[order.sheets].draw(pen, PrintJob(order, self._chosen(order), state))
            return Printed(pen.finish(), pen.warnings)

    def piece(self, code: int | str) -> Piece:
        """The piece that carries a marker's number or a QR text. KeyError if none does."""
        if isinstance(code, int) and (card := self._library.card(code)):
            return self._face(card)
        if isinstance(code, int) and any(code in one.own_markers for one in self._formats.values()):
            return stickers.sleeve(code)
        others = (piece for sheets in self._sheets.values() for piece in sheets.other_pieces())
        return {piece.code: piece for piece in (*self._table_pieces(), *others)}[code]

    def piece_pdf(self, code: int | str) -> bytes:
        """One page of exactly the piece's size."""
        return self._alone(self.piece(code)).pdf

    def preview(self, card: Card, width_px: int = 640) -> tuple[bytes, list[str]]:
        """A JPEG of the card as it will print, but with no readable marker; and any warnings."""
        import pypdfium2

        printed, picture = self._alone(self._face(card), for_screen=True), io.BytesIO()
        with _DRAWING, closing(pypdfium2.PdfDocument(printed.pdf)) as document:
            page = document[0]
            with closing(page.render(scale=width_px / page.get_width())) as bitmap:
                bitmap.to_pil().save(picture, "JPEG", quality=90)
        return picture.getvalue(), printed.warnings

    def warnings_for(self, cards: Iterable[Card]) -> list[str]:
        """What would go wrong in print."""
        with _DRAWING:
            pen = Pen("", uploads=self._library.picture)
            for card in cards:
                pen.place(self._face(card))
            return pen.warnings

    def _face(self, card: Card) -> Piece:
        for name, sheets in self._decks.items():
            if card.marker in self._formats[name].markers:
                return sheets.face(card)
        return stickers.sticker(card.marker or 0, card.name)  # its game prints no cards

    def _alone(self, piece: Piece, *, for_screen: bool = False) -> Printed:
        with _DRAWING:
            pen = Pen(piece.name, for_screen=for_screen, uploads=self._library.picture)
            with pen.page(piece.size):
                pen.place(piece)
            return Printed(pen.finish(), pen.warnings)

    def _chosen(self, order: Order) -> list[Card]:
        if not (deck := self._sets[order.sheets].deck):
            return []
        own = self._library.own
        chosen = [
            card
            for marker, card in self._library.cards(self._formats[deck]).items()
            if (not order.markers or marker in order.markers) and (not order.own or marker in own)
        ]
        if not chosen:
            which = ("of your own " if order.own else "") + (
                "with those markers " if order.markers else ""
            )
            raise Refused(f"The {deck} deck has no cards {which}to print.")
        return chosen

    def _table_pieces(self) -> list[Piece]:
        return [
            *map(table_pieces.tray_corner, markers.TRAY_CORNERS),
            *map(table_pieces.seat_plate, markers.SEAT_PLATES),
            *(piece for sheets in self._sheets.values() for piece in sheets.table_pieces()),
        ]

    def _table(self, pen: Pen, order: Order, address: str, hotspot: WifiDetails | None) -> None:
        width, height = pages.PAPERS[order.paper]
        corner = (width - join_sheet.SIZE[0]) / 2, (height - join_sheet.SIZE[1]) / 2
        steps = dict(step for one in self._sheets.values() for step in one.table_steps.items())
        with pages.sheet(pen, order.paper, "print the table on one side only"), pen.at(*corner):
            join_sheet.draw(pen, address, hotspot, steps)
        pages.lay_out_mixed(pen, order.paper, "pieces for the table", self._table_pieces())

    def _stickers(self, pen: Pen, order: Order) -> None:
        numbers = sorted(order.markers) or self._usual_stickers(order)
        cards = {number: self._library.card(number) for number in numbers}
        make = stickers.qr_sticker if order.code == "qr" else stickers.sticker
        faces = [make(number, card.name if card else "") for number, card in cards.items()]
        pages.lay_out(pen, order.paper, "stickers for faces", faces)
        for deck, sheets in self._decks.items() if order.backs else ():
            theirs = [card for n, card in cards.items() if n in self._formats[deck].markers]
            pages.lay_out(pen, order.paper, "stickers for backs", sheets.back_stickers(theirs))

    def _usual_stickers(self, order: Order) -> list[int]:
        """One for each own card, and blank ones for a boxed game's worth more."""
        if not (deck := order.deck or next(iter(self._decks), "")):
            raise Refused("No game here has cards.")
        game = self._formats[deck]
        own = [marker for marker in self._library.cards(game) if marker in game.own_markers]
        if order.own and not own:
            raise Refused(f"The {deck} deck has no cards of your own yet.")
        blanks = 0 if order.own else self._decks[deck].blank_stickers
        return sorted(own + self._library.free_markers(game)[:blanks])
