"""What a game implements to have something printed."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any, ClassVar, Protocol

from gamekit.cards.deck_format import Card
from printing import pages
from printing.orders import Order
from printing.pen import Pen, Piece


class WifiDetails(Protocol):
    @property
    def name(self) -> str: ...

    @property
    def password(self) -> str: ...

    @property
    def address(self) -> str: ...


@dataclass(frozen=True)
class PrintJob:
    order: Order
    cards: Sequence[Card]
    """Those of the set's deck that were asked for."""
    state: object = None
    """The open game's, of whichever kind. None on the command line."""


class Sheets:
    """Named by a `PrintSet`. A set with a deck overrides `face`, and any other overrides `draw`."""

    table_steps: ClassVar[Mapping[str, str]] = {}
    """How to lay the game out, for the join sheet."""
    blank_stickers: ClassVar[int] = 54
    """A boxed game's worth."""

    def face(self, card: Any) -> Piece:
        raise NotImplementedError

    def draw(self, pen: Pen, job: PrintJob) -> None:
        faces = [self.face(card) for card in job.cards]
        pages.lay_out(pen, job.order.paper, job.order.sheets, faces, backs=job.order.backs)

    def table_pieces(self) -> list[Piece]:
        """Printed with the `table` set."""
        return []

    def other_pieces(self) -> list[Piece]:
        """Any more that carry a code, for the simulated table."""
        return []

    def back_stickers(self, cards: Sequence[Any]) -> list[Piece]:
        """For these cards. A sticker that has no card yet is given as None."""
        return []
