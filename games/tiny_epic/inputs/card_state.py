"""What the camera has made of the RPG's cards. It is kept outside the game's states, so that after
an undo or a restart a card that has been acted on is not acted on again."""

from typing import Literal

from gamekit.models import Model

Place = tuple[int, int]
"""Millimetres to the right of a seat's plate, and ahead of it."""


class CardSeen(Model):
    """One of a hero's cards."""

    seat: int
    place: Place
    angle: int
    face_up: bool = True
    answered: bool = True
    """The game has agreed with `face_up` since the card was last turned."""
    in_view: bool = True
    other_backs: list[Place] = []
    """Backs of its kind that lay nearby while its face showed."""
    tokens: int = 0


class HeroCardState(Model):
    version: Literal[1] = 1
    cards: dict[str, CardSeen] = {}
    heroes: dict[int, tuple[str, str, str]] = {}
    """By seat, the last three cards that lay there as a hero."""
    actions: list[str] = []
    """The action cards that lie in a tray, and have been played."""
    areas: list[str] = []
    miniatures: dict[int, int] = {}
    """By marker, the index in `areas` of the one where it last stood."""
