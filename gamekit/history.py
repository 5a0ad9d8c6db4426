"""What a move is given, and what it writes in the history."""

from dataclasses import dataclass
from typing import Literal

from gamekit.models import Fixed

Weight = Literal["aside", "event", "scene"]


class Line(Fixed):
    """One sentence of the history."""

    text: str
    gm_only: bool = False
    roll: str | None = None
    weight: Weight = "event"
    """A recap leaves out asides, and starts a new part at each scene."""


@dataclass(frozen=True)
class Stamp:
    """What a move is given from outside: a number never used before, and a seed for shuffling."""

    serial: int
    luck: int = 0
