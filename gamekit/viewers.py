"""Who is looking at the game."""

from dataclasses import dataclass
from typing import Literal

Role = Literal["gm", "player", "spectator"]
GM_SEAT = 0
"""Stands for the GM wherever a seat's number is wanted."""


@dataclass(frozen=True)
class Viewer:
    gm: bool = False
    seat: int | None = None
    """The GM's device has one only in a game whose `gm_may_sit`."""

    @property
    def role(self) -> Role:
        return "gm" if self.gm else "player" if self.seat else "spectator"


GM = Viewer(gm=True)
SPECTATOR = Viewer()
