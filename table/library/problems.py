"""What is wrong with a deck, all at once."""

from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass
from difflib import get_close_matches

from gamekit.errors import Refused
from gamekit.wording import count

MAX_SHOWN = 200


@dataclass(frozen=True)
class Problem:
    what: str
    row: str = ""
    """Such as "row 7" of a spreadsheet, or "card 3" of a TOML file."""
    column: str = ""

    def __str__(self) -> str:
        where = ", ".join(part for part in (self.row, self.column) if part)
        return f"{where}: {self.what}" if where else self.what


class BadDeck(Refused):
    def __init__(self, problems: Sequence[Problem]) -> None:
        self.lines = list(dict.fromkeys(map(str, problems)))
        if (more := len(self.lines) - MAX_SHOWN) > 0:
            self.lines[MAX_SHOWN:] = [f"and {count(more, 'more problem')}"]
        super().__init__("\n".join(self.lines))


def bad_file(what: str) -> BadDeck:
    return BadDeck([Problem(what)])


def quoted(value: object) -> str:
    text = str(value)
    shown = "".join(letter if letter.isprintable() else "?" for letter in text[:40])
    return f"“{shown}…”" if len(text) > 40 else f"“{shown}”"


def meant(wrong: str, right: Iterable[str]) -> str | None:
    """What a slip was probably meant to be. "Strength" begins like STR."""
    wrong, known = wrong[:60].lower(), {name.lower(): name for name in map(_spaced, right)}
    near = get_close_matches(wrong, known, 1, 0.7) or list(filter(wrong.startswith, known))
    return known[near[0]] if near else None


def hint(wrong: str, right: Collection[str]) -> str:
    if name := meant(wrong, right):
        return f"did you mean “{name}”?"
    return f"use one of: {', '.join(map(_spaced, right))}" if right else "leave it out"


def _spaced(name: str) -> str:
    return name.replace("_", " ")
