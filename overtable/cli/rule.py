"""`rule list|check`, and the rule that `--rule` names."""

from pathlib import Path
from typing import TYPE_CHECKING

import typer

from overtable.cli.deck import DATA_DIR, DataDir
from overtable.cli.files import read_document
from overtable.errors import CliError

if TYPE_CHECKING:
    from games.dice_table.rules.rule import ScoringRule

rule = typer.Typer(help="Scoring rules for any game of dice, as TOML files.", no_args_is_help=True)


@rule.command("list")
def list_rules(data_dir: DataDir = DATA_DIR) -> None:
    """List the presets and your own rules, by the names that --rule takes."""
    from games.dice_table.rule_files import RULES
    from table.documents import DocumentStore

    for one in DocumentStore(data_dir, RULES):
        about = f"can't be used: {one.problems[0]}" if one.problems else one.content.about
        name = "target:N" if one.key == "target" else one.key
        typer.echo(f"{name:<16}{about or one.content.name}")


@rule.command()
def check(file: Path) -> None:
    """Show a rule as it is understood, or each problem with its place."""
    from games.dice_table.outline import outline
    from games.dice_table.rule_files import RULES

    typer.echo(outline(read_document(RULES, file)))


def find_rule(name: str, data_dir: Path) -> "ScoringRule":
    """A rule that the kit has comes before a file of the same name."""
    from games.dice_table.rule_files import RULES, with_target
    from table.documents import DocumentStore

    store = DocumentStore(data_dir, RULES)
    key, colon, target = name.strip().lower().partition(":")
    if not (found := store.get(key)):
        if Path(name).exists() or name.endswith(".toml"):
            return read_document(RULES, Path(name))
        raise CliError(f"--rule {name}: no such file, and not one of {', '.join(store.keys())}")
    if found.problems:
        raise CliError(f"--rule {name} can't be used: {found.problems[0]}")
    named: ScoringRule = found.content
    if colon and not named.steps:
        raise CliError(f"--rule {name}: {key} takes no target number")
    if colon and target.removesuffix("+") not in tuple("123456"):
        raise CliError(f"--rule {name}: the target is a face from 1 to 6, as in target:4")
    return with_target(named, int(target[0])) if colon else named
