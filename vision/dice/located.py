"""Dice and candidates as places in a picture."""

import math
from typing import Protocol


class Located(Protocol):
    """Anything with a middle and a side, in pixels."""

    @property
    def x(self) -> float: ...
    @property
    def y(self) -> float: ...
    @property
    def size(self) -> float: ...


def apart(one: Located, other: Located) -> float:
    """In sides of a die."""
    return math.hypot(one.x - other.x, one.y - other.y) / max(one.size, other.size)
