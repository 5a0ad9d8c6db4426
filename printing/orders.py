"""What is asked of the printer. Unlike its neighbours, this module is light to import."""

import re
from typing import Any, Literal

from pydantic import field_validator

from gamekit.markers import DUEL_CARDS, HERO_CARDS
from gamekit.models import Fixed
from table.library.games import DeckName

Paper = Literal["a4", "letter"]


class Order(Fixed):
    sheets: Literal["heroes", "duel", "table", "stickers"]
    paper: Paper = "a4"
    backs: bool = True
    own: bool = False
    """Only own cards, and starter cards that have been changed."""
    markers: frozenset[int] = frozenset()
    """Only these, written as 200-208,215."""
    deck: DeckName = "heroes"
    """Whose stickers."""
    code: Literal["aruco", "qr"] = "aruco"

    @field_validator("markers", mode="before")
    @classmethod
    def _spelled_out(cls, text: Any) -> set[int]:
        first, last, numbers = HERO_CARDS[0], DUEL_CARDS[-1], set[int]()
        for part in filter(str.strip, str(text).split(",")):
            found = re.fullmatch(r"\s*([0-9]{3})\s*(?:[-–]\s*([0-9]{3})\s*)?", part)
            low, high = (int(found[1]), int(found[2] or found[1])) if found else (0, 0)
            if not first <= low <= high <= last:
                raise ValueError(f"write numbers from {first} to {last}, such as 200-208,215")
            numbers.update(range(low, high + 1))
        return numbers
