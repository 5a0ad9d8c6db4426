"""A card in words, with nothing left out, for checking what a file was taken to mean."""

from collections.abc import Iterator, Sequence
from typing import Any

from games.duel.rules import cards as duel
from games.duel.rules.wording import rules_text
from games.tiny_epic.rules.cards import Power
from table.library import phrases
from table.library.games import GAMES, Card, DeckFormat
from table.library.slots import Plain, Slot


def described(game: DeckFormat[Any], card: Card) -> Iterator[str]:
    yield f"{card.marker} {card.name} ({card.kind})"
    rest = [slot for slot in game.slots if slot.name not in ("marker", "name", "kind")]
    yield from _lines(rest, game.plain(card), "    ")
    if isinstance(card, duel.DuelCard):
        yield from (f"    reads: {line}" for line in rules_text(card))


def effects_in_words(power: Power) -> str:
    """For a Power with no text of its own."""
    [slot] = [inner for inner in GAMES["heroes"].slots[-1].slots if inner.verbs]
    effects = power.model_dump(mode="json", exclude_defaults=True).get("effects", ())
    said = [phrases.phrase(slot, effect) for effect in effects]
    return " ".join(f"{words[0].upper()}{words[1:]}." for words in said)


def _lines(slots: Sequence[Slot], plain: Plain, indent: str) -> Iterator[str]:
    filled = [slot for slot in slots if slot.name in plain]
    short = [slot for slot in filled if slot.type in ("number", "word", "flag") and not slot.many]
    for slot in filled:
        if slot.type == "part":
            for number, part in enumerate(plain[slot.name], 1):
                yield f"{indent}{slot.singular} {number}"
                yield from _lines(slot.slots, part, indent + "    ")
        elif slot not in short:
            yield f"{indent}{slot.label}: {phrases.written(slot, plain[slot.name])}"
        elif slot is short[0]:
            yield indent + ", ".join(
                f"{s.label} {phrases.written(s, plain[s.name])}" for s in short
            )
