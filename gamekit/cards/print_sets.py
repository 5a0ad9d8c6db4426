"""What a game offers to print."""

from dataclasses import dataclass


@dataclass(frozen=True)
class PrintSet:
    name: str
    """As in `overtable print NAME` and `/api/print/NAME.pdf`."""
    title: str
    about: str
    """One sentence for the page that offers it."""
    sheets: str
    """Its `printing.sheets.Sheets` class as `module:Class`, which is imported only to print.
    The printer's own two sets have none."""
    deck: str | None = None
    """The name of the `DeckFormat` whose cards it prints."""
    options: tuple[str, ...] = ()
    """The fields of an order that it heeds, besides `paper` and `low_ink`."""
