"""Brings the open game's own copy of its cards into line with the library, where that is safe."""

import re
import zlib
from collections.abc import Iterable, Iterator, Mapping
from typing import Any

from pydantic import ValidationError

from games.duel.rules import cards as duel
from games.tiny_epic.rules import cards as heroes
from table.library.games import Card
from table.library.store import Library
from table.storage.journal import Entry, Journal


class DeckSync:
    """A game that is opened gains the cards that it lacks. While it is open, it follows changes."""

    def __init__(self, journal: Journal, library: Library) -> None:
        self._journal, self._library = journal, library
        self._game: int | None = None
        self._own: Mapping[int, Card] = {}

    def look(self) -> None:
        """Within a transaction. It costs next to nothing when nothing has changed."""
        journal, library = self._journal, self._library
        game, before, now = journal.game_id, self._own, library.own
        if (game == self._game and now is before) or library.trouble:
            return
        if game == self._game:
            markers = [n for n in {*before, *now} if before.get(n) != now.get(n)]
        else:
            _, latest, held = _compared(journal, library)
            markers = [card.marker or 0 for name, card in latest.items() if name not in held]
        catch_up(journal, library, markers)
        self._game, self._own = game, now


def catch_up(journal: Journal, library: Library, markers: Iterable[int | None]) -> list[str]:
    """After the cards on these markers have changed. Returns the names of those left as they were."""
    deck, latest, held = _compared(journal, library)
    changed, cards, left = set(markers), dict(held), []
    for name, card in {**held, **latest}.items():
        old, new = held.get(name), latest.get(name)
        if card.marker not in changed or old == new:
            continue
        if old and not _can_replace(journal, old, new):
            left.append(old.name)
        elif new:
            cards[name] = new
        else:
            del cards[name]
    if cards != held:
        try:
            whole = type(deck).model_validate(
                {**deck.model_dump(exclude={"cards"}), "cards": list(cards.values())}
            )
        except ValidationError:  # a new card contradicts one that the game has to keep
            return left + [card.name for name, card in cards.items() if card != held.get(name)]
        journal.replace_deck(whole)
    return left


def _compared(journal: Journal, library: Library) -> tuple[Any, dict[str, Card], dict[str, Card]]:
    deck = journal.deck
    latest = library.heroes if isinstance(deck, heroes.HeroDeck) else library.duel
    return deck, _by_identity(latest.cards), _by_identity(deck.cards)


def _by_identity(cards: Iterable[Card]) -> dict[str, Card]:
    return {_identity(card): card for card in cards}


def _identity(card: Card) -> str:
    """What stands for it in a saved state."""
    return card.id if isinstance(card, heroes.HeroCard) else str(card.marker)


def _can_replace(journal: Journal, old: Card, new: Card | None) -> bool:
    """Undo can bring back any earlier state, and each must still make sense."""
    if new and new.kind == old.kind and _takes_nothing_away(old, new):
        return True
    mention = re.compile(rb'[\[:,"]%b[\],}"]' % re.escape(_identity(old)).encode())
    for entry in _entries(journal):
        if not mention.search(zlib.decompress(entry.packed_state)):  # far quicker than loading it
            continue
        if not (isinstance(old, heroes.HeroCard) and new and new.kind == old.kind):
            return False
        if any(old.id in hero.cards for hero in entry.state.heroes):  # not merely dealt
            return False
    return True


def _takes_nothing_away(old: Card, new: Card) -> bool:
    if isinstance(old, heroes.HeroCard) and isinstance(new, heroes.HeroCard):
        powers = [power.model_dump(exclude={"text"}) for power in new.powers]
        return all(power.model_dump(exclude={"text"}) in powers for power in old.powers) and all(
            new.stats.get(stat, 0) >= amount for stat, amount in old.stats.items()
        )
    assert isinstance(old, duel.DuelCard)
    assert isinstance(new, duel.DuelCard)
    same_script = old.abilities == new.abilities and bool(old.text) == bool(new.text)
    return same_script and new.defense >= old.defense and old.kind != "token"


def _entries(journal: Journal) -> Iterator[Entry]:
    """All that undo, redo or a correction can reach, the present first."""
    waiting, seen = [*journal.redo_stack, journal.head.id], set()
    while waiting:
        if (entry_id := waiting.pop()) not in seen:
            seen.add(entry_id)
            yield (entry := journal.entry(entry_id))
            waiting += [other for other in (entry.undo_to, entry.parent) if other]
