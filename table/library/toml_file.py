"""Decks as TOML: a `[[cards]]` table for each card, with the spreadsheet's columns as its keys."""

import json
import re
import tomllib
from collections.abc import Iterator, Sequence
from typing import Any

from gamekit.cards import phrases
from gamekit.cards.deck_format import DeckFormat
from gamekit.cards.slots import Plain, Slot, key
from table.library.checking import Typed
from table.library.problems import Problem, bad_file, hint, quoted
from table.library.versions import VERSION, check_version

MAX_NESTING = 40


def write(game: DeckFormat[Any], plains: Sequence[Plain]) -> bytes:
    lines = [line for plain in plains for line in ("", *_table("cards", game.slots, plain))]
    return "\n".join([f"version = {VERSION}", *lines, ""]).encode()


def _table(name: str, slots: Sequence[Slot], plain: Plain) -> Iterator[str]:
    yield f"[[{name}]]"
    for slot in (slot for slot in slots if slot.name in plain):
        value = plain[slot.name]
        if slot.type == "part":
            for part in value:
                yield from (f"  {line}" for line in _table(f"{name}.{slot.name}", slot.slots, part))
        else:
            value = [phrases.phrase(slot, one) for one in value] if slot.verbs else value
            yield f"{slot.name} = {json.dumps(value, ensure_ascii=False)}"  # TOML spells these alike


def read(text: str, formats: Sequence[DeckFormat[Any]]) -> Typed:
    too_deep = bad_file(f"it is nested too deeply: the limit is {MAX_NESTING} levels")
    if re.search(rf"(?m)^(?:[^=#.\n]*+\.){{{MAX_NESTING}}}", text):  # slow in tomllib
        raise too_deep
    try:
        found = tomllib.loads(text)
    except ValueError as error:
        raise bad_file(f"it is not TOML: {error}") from error
    except RecursionError as error:
        raise too_deep from error
    cards, problems = [], []
    for name, value in found.items():
        if key(name) == "version":
            check_version(value)
        elif key(name) != "cards":
            problems.append(
                Problem(f"{quoted(name)} is not known; {hint(name, ('version', 'cards'))}")
            )
        elif isinstance(value, list):
            cards += value
        else:
            problems.append(Problem("each card must begin with [[cards]], in double brackets"))
    keys = {key(name) for card in cards if isinstance(card, dict) for name in card}
    game = max(formats, key=lambda game: len(keys & {key(slot.name) for slot in game.slots}))
    return Typed(game, [(f"card {number}", card) for number, card in enumerate(cards, 1)], problems)
