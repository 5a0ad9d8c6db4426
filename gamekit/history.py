"""What a move is given, and what it writes in the history."""

from dataclasses import dataclass
from typing import Any, Literal

from gamekit.models import Fixed

Weight = Literal["aside", "event", "scene"]


class Line(Fixed):
    """One sentence of the history. Rules write it with `BasePlay.write`."""

    text: str
    gm_only: bool = False
    roll: str | None = None
    """The line is as secret as this roll."""
    weight: Weight = "event"
    """A recap leaves out asides, and starts a new part at each scene."""


@dataclass(frozen=True)
class Stamp:
    """What a move is given from outside: a number never used before, and a seed for shuffling."""

    serial: int
    seed: int = 0
    original: Any = None
    """When a correction makes the move again: the state that it led to the first time."""
    id_floor: int = 0
    """The highest `Game.id_number` that the game has had, counting states that were undone."""


@dataclass(frozen=True)
class Undone:
    """The input that tells a game that a move has just been taken back."""
