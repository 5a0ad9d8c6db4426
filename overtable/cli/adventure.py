"""`adventure check|export`. Each imports its own parts."""

from pathlib import Path

import typer

from overtable.cli.deck import Output, warn, write_file
from overtable.errors import CliError

adventure = typer.Typer(help="Your own adventures, as TOML files.", no_args_is_help=True)


@adventure.command()
def check(file: Path) -> None:
    """Show an adventure as it is understood, or each problem with its place."""
    from gamekit.documents import BadDocument
    from games.tiny_epic.adventures.file_format import ADVENTURES
    from games.tiny_epic.adventures.outline import outline, unreachable

    try:
        with file.open("rb") as opened:
            understood = ADVENTURES.read(opened.read(ADVENTURES.max_bytes + 1))
    except OSError as error:
        raise CliError(f"can't read {file}: {error.strerror}") from error
    except BadDocument as bad:
        raise CliError("\n  ".join([f"{file} can't be used:", *bad.problems])) from bad
    typer.echo(outline(understood))
    warn([f"no exit leads to the scene “{title}”" for title in unreachable(understood)])


@adventure.command()
def export(output: Output) -> None:
    """Write the adventure in the box, as an example to copy."""
    from games.tiny_epic.adventures.file_format import ADVENTURES, STARTER

    write_file(output, ADVENTURES.starters()[STARTER])
    typer.echo(f"Wrote the adventure in the box to {output}.")
