"""The cards that come with the kit."""

import tomllib
from functools import cache
from importlib.resources import files
from typing import Any

from games.duel.rules import cards as duel
from games.tiny_epic.rules.cards import HeroDeck


def _read(package: str, key: str, *names: str) -> list[Any]:
    texts = [(files(package) / "starter" / f"{name}.toml").read_text("utf-8") for name in names]
    return [entry for text in texts for entry in tomllib.loads(text)[key]]


@cache
def starter_deck() -> HeroDeck:
    cards = _read("games.tiny_epic", "cards", "avatars", "professions", "legends")
    return HeroDeck.model_validate(
        {"cards": cards, "foes": _read("games.tiny_epic", "foes", "foes")}
    )


@cache
def starter_duel() -> duel.DuelDeck:
    cards = _read("games.duel", "cards", "good", "evil", "sage", "wild", "tokens")
    return duel.DuelDeck.model_validate({"cards": cards})
