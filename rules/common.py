"""What every game's rules are made of."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Annotated, Literal

from pydantic import BaseModel, ConfigDict, Field, StringConstraints

Name = Annotated[str, StringConstraints(strip_whitespace=True, min_length=1, max_length=40)]
Text = Annotated[str, StringConstraints(strip_whitespace=True, max_length=300)]
Id = Annotated[str, StringConstraints(min_length=1, max_length=100)]
SeatNumber = Annotated[int, Field(ge=1, le=6)]
Amount = Annotated[int, Field(ge=0, le=99)]
Modifier = Annotated[int, Field(ge=-30, le=30)]

SEATS = range(1, 7)


class Model(BaseModel):
    model_config = ConfigDict(extra="forbid", allow_inf_nan=False, defer_build=True)


class Fixed(Model):
    model_config = ConfigDict(frozen=True)


Appeal = Literal["overrule", "accept_wound"]


class Refused(Exception):
    """A move that the rules don't allow. With an `appeal`, the same move with that flag goes ahead."""

    def __init__(self, reason: str, appeal: Appeal | None = None) -> None:
        super().__init__(reason)
        self.appeal = appeal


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


def count(number: int, one: str, many: str = "") -> str:
    return f"{number} {one if number == 1 else many or one + 's'}"


def listed(words: Iterable[str]) -> str:
    *first, last = words
    return f"{', '.join(first)} and {last}" if first else last
