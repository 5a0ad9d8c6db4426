"""`overtable dice`: what the kit has learnt about the table's own dice."""

import typer

dice = typer.Typer(help="Teach the kit your own dice.", no_args_is_help=True)
