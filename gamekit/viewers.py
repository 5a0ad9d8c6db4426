"""Who is looking at the game."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Viewer:
    gm: bool = False
    seat: int | None = None

    @property
    def role(self) -> str:
        return "gm" if self.gm else "player" if self.seat else "spectator"


GM = Viewer(gm=True)
SPECTATOR = Viewer()
