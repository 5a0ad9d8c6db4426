"""The cards that the kit knows: the starter cards, and its owner's. Paper outlives any one game."""

import os
import threading
from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from tempfile import NamedTemporaryFile
from typing import Any, Literal

from pydantic import ValidationError

from gamekit.errors import Refused
from gamekit.models import Fixed
from gamekit.wording import count
from games.duel.rules import cards as duel
from games.tiny_epic.rules import cards as heroes
from table.library.checking import Typed, check
from table.library.games import GAMES, Card, DeckFormat, DeckName
from table.library.starter import starter_deck
from table.storage.backups import flush

__all__ = ["Library", "LibraryChange", "WouldReplace", "game_of", "starter_deck"]
FILE = "cards.json"


class _Own(Fixed):
    """What is stored: own cards, and starter cards that have been changed."""

    version: Literal[1]
    heroes: tuple[heroes.HeroCard, ...]
    duel: tuple[duel.DuelCard, ...]


@dataclass(frozen=True)
class LibraryChange:
    added: list[Card]
    changed: list[Card]
    same: list[Card]

    @property
    def summary(self) -> str:
        added = count(len(self.added), "card")
        return f"{added} added, {len(self.changed)} changed and {len(self.same)} as before."


class WouldReplace(Refused):
    def __init__(self, pairs: list[tuple[Card, Card]]) -> None:
        self.lines = [
            f"marker {old.marker}: {new.name} would replace {old.name}" for old, new in pairs
        ]
        super().__init__("Some markers are on other cards already.")


def game_of(marker: int) -> DeckFormat[Any] | None:
    return next((game for game in GAMES.values() if marker in game.markers), None)


class _Contents:
    """The library at one moment. Each game's deck is put together when first asked for."""

    def __init__(self, own: Iterable[Card] = (), trouble: str = "") -> None:
        self.own = {card.marker or 0: card for card in own}
        self.trouble = trouble
        self._cards: dict[DeckName, dict[int, Card]] = {}

    def cards(self, game: DeckFormat[Any]) -> dict[int, Card]:
        if game.name not in self._cards:
            own = {marker: card for marker, card in self.own.items() if marker in game.markers}
            self._cards[game.name] = dict(sorted({**game.starters, **own}.items()))
        return self._cards[game.name]

    @cached_property
    def hero_deck(self) -> heroes.HeroDeck:
        cards = list(self.cards(GAMES["heroes"]).values())
        return heroes.HeroDeck.model_validate({"cards": cards, "foes": starter_deck().foes})

    @cached_property
    def duel_deck(self) -> duel.DuelDeck:
        return duel.DuelDeck.model_validate({"cards": list(self.cards(GAMES["duel"]).values())})


class Library:
    """Safe from any thread. It follows its file, which the command line may change too.
    With no folder it holds the starter cards alone."""

    def __init__(self, folder: Path | None = None) -> None:
        self._file = folder / FILE if folder else None
        self._changing = threading.Lock()
        self._read: tuple[object, _Contents] = (None, _Contents())

    @property
    def heroes(self) -> heroes.HeroDeck:
        return self._shelf().hero_deck

    @property
    def duel(self) -> duel.DuelDeck:
        return self._shelf().duel_deck

    @property
    def trouble(self) -> str:
        """Why the own cards are missing, if they are."""
        return self._shelf().trouble

    @property
    def own(self) -> dict[int, Card]:
        """Own cards and changed starter cards, by marker."""
        return self._shelf().own

    def cards(self, game: DeckFormat[Any]) -> dict[int, Card]:
        return self._shelf().cards(game)

    def card(self, marker: int) -> Card | None:
        game = game_of(marker)
        return self.cards(game).get(marker) if game else None

    def add(self, typed: Typed, *, replace: bool = False) -> LibraryChange:
        """All the cards or none. One of another name gives up its marker only with `replace`."""
        with self._changing:
            shelf = self._sound_shelf()
            known = shelf.cards(typed.game)
            pairs = [(known.get(card.marker or 0), card) for card in check(typed, known)]
            ousted = [(old, new) for old, new in pairs if old and old.name != new.name]
            if ousted and not replace:
                raise WouldReplace(ousted)
            own = {**shelf.own, **{card.marker or 0: card for _, card in pairs}}
            starters = typed.game.starters
            self._store([card for marker, card in own.items() if card != starters.get(marker)])
        return LibraryChange(
            added=[new for old, new in pairs if not old],
            changed=[new for old, new in pairs if old and old != new],
            same=[new for old, new in pairs if old == new],
        )

    def remove(self, marker: int) -> None:
        """A changed starter card goes back to how it came."""
        with self._changing:
            own, game = dict(self._sound_shelf().own), game_of(marker)
            if not game or not own.pop(marker, None):
                raise Refused(f"None of your own cards has marker {marker}.")
            for _, _, why in game.clashes(list(_Contents(own.values()).cards(game).values())):
                raise Refused(f"That can't be done yet: {why}.")
            self._store(list(own.values()))

    def _shelf(self) -> _Contents:
        if not self._file:
            return self._read[1]
        try:
            found = self._file.stat()
            if (stamp := (found.st_ino, found.st_mtime_ns, found.st_size)) != self._read[0]:
                self._read = (stamp, _load(self._file))
        except FileNotFoundError:
            if self._read[0]:
                self._read = (None, _Contents())
        except OSError as error:
            self._read = ("unreadable", _Contents(trouble=_trouble(self._file, error.strerror)))
        return self._read[1]

    def _sound_shelf(self) -> _Contents:
        """A file that can't be read is never written over."""
        if (shelf := self._shelf()).trouble:
            raise Refused(shelf.trouble)
        return shelf

    def _store(self, cards: list[Card]) -> None:
        if not self._file:
            raise Refused("This library has no folder to keep cards in.")
        own = _Own(
            version=1,
            heroes=tuple(card for card in cards if isinstance(card, heroes.HeroCard)),
            duel=tuple(card for card in cards if isinstance(card, duel.DuelCard)),
        )
        _write_whole(self._file, own.model_dump_json(indent=1, exclude_defaults=True).encode())
        self._read = ("stale", self._read[1])


def _load(file: Path) -> _Contents:
    try:
        own = _Own.model_validate_json(file.read_bytes())
        shelf = _Contents((*own.heroes, *own.duel))
        _ = shelf.hero_deck, own.duel and shelf.duel_deck
    except ValidationError as error:
        first = error.errors()[0]
        newer = first["loc"] == ("version",)
        cause = "it is from a newer Overtable" if newer else first["msg"]
        return _Contents(trouble=_trouble(file, cause))
    return shelf


def _trouble(file: Path, cause: str | None) -> str:
    return f"Your own cards in {file} can't be read ({cause}). Mend the file, or move it away."


def _write_whole(file: Path, data: bytes) -> None:
    """After a power cut the file is the old one or the new one."""
    file.parent.mkdir(parents=True, exist_ok=True)
    with NamedTemporaryFile(dir=file.parent, prefix=f"{file.name}.", delete=False) as draft:
        try:
            draft.write(data)
            draft.flush()
            os.fchmod(draft.fileno(), 0o644)  # the service must read what `sudo` imports
            os.fsync(draft.fileno())
            os.replace(draft.name, file)
        finally:
            Path(draft.name).unlink(missing_ok=True)
    flush(file.parent)
