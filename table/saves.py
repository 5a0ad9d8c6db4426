"""A game as a file to carry elsewhere."""

import json
from typing import Final, Literal

from pydantic import Field, ValidationError

from rules.common import Line, Model, Name
from rules.tiny_epic.cards import Deck
from rules.tiny_epic.soundness import first_fault
from rules.tiny_epic.state import Game
from table.commands import Malformed, malformed
from table.journal import Journal

VERSION: Final = 1


class SavedGame(Model):
    format: Literal["overtable-tiny-epic"]
    version: Literal[1]
    name: Name
    serial: int = Field(ge=0, lt=2**48)
    """Above every number in the game's ids, so that new ids stay new."""
    deck: Deck
    game: Game
    history: list[Line]


def whole_history(journal: Journal) -> list[Line]:
    return [line for entry in reversed(list(journal.lineage())) for line in entry.lines]


def export_game(journal: Journal) -> str:
    saved = SavedGame(
        format="overtable-tiny-epic",
        version=VERSION,
        name=journal.games()[0][1],
        serial=journal.next_serial(),
        deck=journal.deck,
        game=journal.head.state,
        history=whole_history(journal),
    )
    return saved.model_dump_json(indent=1)


def read_game(data: bytes) -> SavedGame:
    try:
        found = json.loads(data)
    except (ValueError, RecursionError) as error:
        raise Malformed(f"That is not a saved game: it is not JSON ({error}).") from error
    if not isinstance(found, dict) or found.get("format") != "overtable-tiny-epic":
        raise Malformed("That is not a saved Overtable game.")
    if isinstance(found.get("version"), int) and found["version"] > VERSION:
        raise Malformed("That game was saved by a newer Overtable. Upgrade to open it.")
    try:
        saved = SavedGame.model_validate(found)
    except ValidationError as error:
        raise Malformed(f"That saved game is damaged. {malformed(error)}") from error
    if fault := first_fault(saved.game, saved.deck):
        raise Malformed(f"That saved game is damaged: {fault}.")
    for roll in saved.game.rolls:
        roll.photo = None  # photos stay on the kit that took them
    return saved


def import_game(journal: Journal, saved: SavedGame) -> None:
    journal.create(saved.name, saved.deck, saved.game, saved.history, saved.serial)
