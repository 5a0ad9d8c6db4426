"""The cards that a new game starts with."""

import tomllib
from functools import cache
from importlib.resources import files
from typing import Any

from rules.tiny_epic.cards import Deck


@cache
def starter_deck() -> Deck:
    def read(name: str, key: str) -> Any:
        return tomllib.loads(
            (files("rules.tiny_epic") / "starter" / f"{name}.toml").read_text("utf-8")
        )[key]

    cards = [card for name in ("avatars", "professions", "legends") for card in read(name, "cards")]
    return Deck.model_validate({"cards": cards, "foes": read("foes", "foes")})
