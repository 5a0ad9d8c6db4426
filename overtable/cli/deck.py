"""The commands for paper: `print`, and `deck export|check|import`. Each imports its own parts."""

from collections.abc import Iterator
from contextlib import contextmanager
from enum import StrEnum
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import platformdirs
import typer

from overtable.errors import CliError

if TYPE_CHECKING:
    from table.library.checking import Typed
    from table.library.games import Card
    from table.library.store import Library

Sheets = StrEnum("Sheets", ["heroes", "duel", "table", "stickers"])
Deck = StrEnum("Deck", ["heroes", "duel"])
Paper = StrEnum("Paper", ["a4", "letter"])
Code = StrEnum("Code", ["aruco", "qr"])

DATA_DIR = platformdirs.user_data_path("overtable")
DataDir = Annotated[
    Path,
    typer.Option(envvar="OVERTABLE_DATA_DIR", help="Where games, cards and settings are kept."),
]
Output = Annotated[Path, typer.Option("--output", "-o", metavar="FILE", help="The file to write.")]
Own = Annotated[bool, typer.Option("--own", help="Only the cards that you made or changed.")]

deck = typer.Typer(help="Your own cards, as CSV or TOML.", no_args_is_help=True)


def print_sheets(
    sheets: Annotated[Sheets, typer.Argument(case_sensitive=False)],
    output: Output,
    paper: Annotated[Paper, typer.Option(case_sensitive=False)] = Paper.a4,
    backs: Annotated[bool, typer.Option(help="Backs, on every second page of cards.")] = True,
    own: Own = False,
    markers: Annotated[str, typer.Option(help="Only these, such as 200-208,215.")] = "",
    of: Annotated[Deck, typer.Option("--deck", help="Whose stickers.")] = Deck.heroes,
    code: Annotated[Code, typer.Option(case_sensitive=False, help="On stickers.")] = Code.aruco,
    address: Annotated[
        str | None, typer.Option(help="For the join sheet. Default: this computer's.")
    ] = None,
    port: Annotated[
        int,
        typer.Option(
            min=1, max=65535, envvar="OVERTABLE_PORT", help="The kit's, on this computer."
        ),
    ] = 8000,
    data_dir: DataDir = DATA_DIR,
) -> None:
    """Make a PDF of cards, table pieces or stickers."""
    from pydantic import ValidationError

    from device.system.hotspot import installed_hotspot
    from printing.orders import Order
    from printing.sheets import print_sheets as make_pdf
    from webui.server import address_for

    asked = {"sheets": sheets, "paper": paper, "deck": of, "code": code, "markers": markers}
    try:
        order = Order.model_validate(
            {name: str(value) for name, value in asked.items()} | {"backs": backs, "own": own}
        )
    except ValidationError as error:
        raise CliError(f"--markers: {error.errors()[0]['ctx']['error']}") from error
    address = address or address_for("0.0.0.0", port)
    if not address.startswith(("http://", "https://")) or len(address) > 200:
        raise CliError("--address takes the kit's short address, such as http://192.168.1.20:8000/")
    with _explained():
        printed = make_pdf(_library(data_dir), order, address, installed_hotspot())
    _write(output, printed.pdf)
    _warn(printed.warnings)
    joining = f" Its join code leads to {address}" * (sheets == "table")
    typer.echo(f"Wrote {output}. Print it at 100%.{joining}")


@deck.command()
def export(
    name: Annotated[Deck, typer.Argument(metavar="heroes|duel", case_sensitive=False)],
    output: Output,
    own: Own = False,
    data_dir: DataDir = DATA_DIR,
) -> None:
    """Write a deck as a spreadsheet (.csv) or as .toml."""
    from gamekit.wording import count
    from table.library.files import write_deck
    from table.library.games import GAMES

    if output.suffix.lower() not in (".csv", ".toml"):
        raise CliError(f"{output}: the name must end in .csv or .toml")
    library, game = _library(data_dir), GAMES["duel" if name == "duel" else "heroes"]
    cards = [card for n, card in library.cards(game).items() if not own or n in library.own]
    _write(output, write_deck(output.name, game, cards))
    typer.echo(f"Wrote {count(len(cards), 'card')} to {output}.")


@deck.command()
def check(file: Path, data_dir: DataDir = DATA_DIR) -> None:
    """Show a deck's cards as they are understood, or all that is wrong with it."""
    from table.library import checking
    from table.library.listing import described

    with _explained(file):
        typed = _read(file)
        cards = checking.check(typed, _library(data_dir).cards(typed.game))
    for card in cards:
        typer.echo("\n".join(described(typed.game, card)))
    _warn_of(typed, cards)


@deck.command("import")
def import_(
    file: Path,
    replace: Annotated[
        bool, typer.Option("--replace", help="Let a card take the marker of one with another name.")
    ] = False,
    data_dir: DataDir = DATA_DIR,
) -> None:
    """Add a deck's cards to the kit, all or none. Cards that it leaves out are kept."""
    with _explained(file):
        typed = _read(file)
        try:
            change = _library(data_dir).add(typed, replace=replace)
        except OSError as error:
            raise CliError(
                f"can't write to the data folder {data_dir}: {error.strerror}"
            ) from error
    typer.echo(change.summary)
    _warn_of(typed, change.added + change.changed)


def _library(folder: Path) -> "Library":
    from table.library.store import Library

    if (library := Library(folder)).trouble:
        raise CliError(library.trouble)
    return library


def _read(file: Path) -> "Typed":
    from table.library.files import MAX_BYTES, read_deck

    try:
        with file.open("rb") as opened:
            return read_deck(file.name, opened.read(MAX_BYTES + 1))
    except OSError as error:
        raise CliError(f"can't read {file}: {error.strerror}") from error


def _write(file: Path, data: bytes) -> None:
    try:
        file.write_bytes(data)
    except OSError as error:
        raise CliError(f"can't write {file}: {error.strerror}") from error


def _warn(warnings: list[str]) -> None:
    for warning in warnings:
        typer.echo(f"overtable: warning: {warning}", err=True)


def _warn_of(typed: "Typed", cards: "list[Card]") -> None:
    from printing.pieces import warnings_for

    _warn(typed.warnings + warnings_for(cards))


@contextmanager
def _explained(file: Path | None = None) -> Iterator[None]:
    from gamekit.errors import Refused
    from table.library.problems import BadDeck
    from table.library.store import WouldReplace

    try:
        yield
    except BadDeck as bad:
        raise CliError("\n  ".join([f"{file} can't be used:", *bad.lines])) from bad
    except WouldReplace as clash:
        opening = "nothing was imported. With --replace, these would change:"
        raise CliError("\n  ".join([opening, *clash.lines])) from clash
    except Refused as refusal:
        raise CliError(str(refusal)) from refusal
