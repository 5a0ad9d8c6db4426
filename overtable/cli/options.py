"""Options that the commands for dice share."""

from typing import Annotated

import typer

Json = Annotated[bool, typer.Option("--json", help="One line of JSON for each result.")]
DiePx = Annotated[
    float | None, typer.Option(min=12, max=4000, help="A die's side in pixels, if known. Quicker.")
]
Bonus = Annotated[int, typer.Option(help="Bonus Successes, such as 2 for an Epic Feat.")]
Against = Annotated[int | None, typer.Option(min=0, help="Score as an attack on this DP or WP.")]
