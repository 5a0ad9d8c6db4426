"""The cards that the kit knows: the starter cards, and its owner's. Paper outlives any one game."""

import json
import os
import threading
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from tempfile import NamedTemporaryFile
from typing import Any, Literal, cast

from pydantic import BaseModel, ConfigDict, ValidationError

from gamekit.cards.deck_format import Card, DeckFormat
from gamekit.errors import Refused
from gamekit.models import D
from gamekit.wording import count
from table.library.checking import Typed, check, free_markers
from table.storage.backups import flush

FILE = "cards.json"


class _StoredCards(BaseModel):
    """Own cards, and starter cards that have been changed, under each deck's name."""

    model_config = ConfigDict(extra="allow", defer_build=True)
    version: Literal[1]
    __pydantic_extra__: dict[str, list[dict[str, Any]]]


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


class _Contents:
    """The library at one moment. Each game's deck is put together when first asked for."""

    def __init__(self, own: Iterable[Card] = (), trouble: str = "") -> None:
        self.own = {card.marker or 0: card for card in own}
        self.trouble = trouble
        self._cards: dict[str, dict[int, Card]] = {}
        self._decks: dict[str, Any] = {}

    def cards(self, game: DeckFormat[Any]) -> dict[int, Card]:
        if game.name not in self._cards:
            own = {marker: card for marker, card in self.own.items() if marker in game.markers}
            self._cards[game.name] = dict(sorted({**game.starters, **own}.items()))
        return self._cards[game.name]

    def deck(self, game: DeckFormat[D]) -> D:
        if game.name not in self._decks:
            self._decks[game.name] = game.with_cards(game.starter, self.cards(game).values())
        return cast(D, self._decks[game.name])


class Library:
    """Safe from any thread. It follows its file, which the command line may change too.
    With no folder it holds the starter cards alone."""

    def __init__(self, folder: Path | None, formats: Iterable[DeckFormat[Any]]) -> None:
        self.formats: Sequence[DeckFormat[Any]] = tuple(formats)
        self._file = folder / FILE if folder else None
        self._changing = threading.Lock()
        self._read: tuple[object, _Contents] = (None, _Contents())

    def deck(self, game: DeckFormat[D]) -> D:
        return self._contents().deck(game)

    def format_of(self, marker: int) -> DeckFormat[Any] | None:
        return next((game for game in self.formats if marker in game.markers), None)

    def format_named(self, name: str) -> DeckFormat[Any] | None:
        return next((game for game in self.formats if game.name == name), None)

    @property
    def trouble(self) -> str:
        """Why the own cards are missing, if they are."""
        return self._contents().trouble

    @property
    def own(self) -> dict[int, Card]:
        """Own cards and changed starter cards, by marker."""
        return self._contents().own

    def cards(self, game: DeckFormat[Any]) -> dict[int, Card]:
        return self._contents().cards(game)

    def card(self, marker: int) -> Card | None:
        game = self.format_of(marker)
        return self.cards(game).get(marker) if game else None

    def free_markers(self, game: DeckFormat[Any]) -> list[int]:
        return free_markers(game, set(self.cards(game)))

    def add(self, typed: Typed, *, replace: bool = False) -> LibraryChange:
        """All the cards or none. One of another name gives up its marker only with `replace`."""
        with self._changing:
            contents = self._sound_contents()
            known = contents.cards(typed.game)
            pairs = [(known.get(card.marker or 0), card) for card in check(typed, known)]
            ousted = [(old, new) for old, new in pairs if old and old.name != new.name]
            if ousted and not replace:
                raise WouldReplace(ousted)
            own = {**contents.own, **{card.marker or 0: card for _, card in pairs}}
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
            own, game = dict(self._sound_contents().own), self.format_of(marker)
            if not game or not own.pop(marker, None):
                raise Refused(f"None of your own cards has marker {marker}.")
            for _, _, why in game.clashes(list(_Contents(own.values()).cards(game).values())):
                raise Refused(f"That can't be done yet: {why}.")
            self._store(list(own.values()))

    def _contents(self) -> _Contents:
        if not self._file:
            return self._read[1]
        try:
            found = self._file.stat()
            if (stamp := (found.st_ino, found.st_mtime_ns, found.st_size)) != self._read[0]:
                self._read = (stamp, _load(self._file, self.formats))
        except FileNotFoundError:
            if self._read[0]:
                self._read = (None, _Contents())
        except OSError as error:
            self._read = ("unreadable", _Contents(trouble=_trouble(self._file, error.strerror)))
        return self._read[1]

    def _sound_contents(self) -> _Contents:
        """A file that can't be read is never written over."""
        if (contents := self._contents()).trouble:
            raise Refused(contents.trouble)
        return contents

    def _store(self, cards: list[Card]) -> None:
        if not self._file:
            raise Refused("This library has no folder to keep cards in.")
        decks = {
            game.name: [_dumped(card) for card in cards if card.marker in game.markers]
            for game in self.formats
        }
        text = json.dumps({"version": 1, **decks}, indent=1, ensure_ascii=False)
        _write_whole(self._file, text.encode())
        self._read = ("stale", self._read[1])


def _dumped(card: Card) -> Mapping[str, Any]:
    return cast(BaseModel, card).model_dump(mode="json", exclude_defaults=True)


def _load(file: Path, formats: Sequence[DeckFormat[Any]]) -> _Contents:
    try:
        stored = _StoredCards.model_validate_json(file.read_bytes()).model_extra or {}
        games = [game for game in formats if stored.get(game.name)]
        contents = _Contents(
            cast(Card, game.card_type.model_validate(card))
            for game in games
            for card in stored[game.name]
        )
        for game in games:
            contents.deck(game)
    except ValidationError as error:
        first = error.errors()[0]
        newer = first["loc"] == ("version",)
        cause = "it is from a newer Overtable" if newer else first["msg"]
        return _Contents(trouble=_trouble(file, cause))
    return contents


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
