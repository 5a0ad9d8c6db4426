"""A move changes few creatures, so what depends on one alone is kept for as long as it is the same."""

from collections.abc import Callable, Hashable, Iterator
from dataclasses import dataclass
from functools import lru_cache
from typing import Any, TypeVar

from games.tiny_epic.rules.cards import HeroDeck, Power
from games.tiny_epic.rules.sheet import Part, Sheet
from games.tiny_epic.rules.state import Anyone
from games.tiny_epic.rules.terms import Stat

T = TypeVar("T")


@dataclass(frozen=True)
class CachedSheet(Sheet):
    known: dict[Hashable, Any]

    def once(self, key: Hashable, make: Callable[[], T]) -> T:
        """`make` may look only at this sheet, and nothing may alter what it gives."""
        if key not in self.known:
            self.known[key] = make()
        made: T = self.known[key]
        return made

    def stat_parts(self, stat: Stat) -> list[Part]:
        return self.once(stat, lambda: Sheet.stat_parts(self, stat))

    def effects(self, kind: type[T], using: Power | None = None) -> Iterator[tuple[Power, T]]:
        if using:
            return super().effects(kind, using)
        return iter(self.once(kind.__name__, lambda: list(Sheet.effects(self, kind))))


def cached_sheet(deck: HeroDeck, creature: Anyone) -> CachedSheet:
    """For a creature that nothing will change."""
    known = known_of(id(deck), creature.model_dump_json())
    known["deck"] = deck  # so that no other deck gets its id
    return CachedSheet(deck, creature, known)


@lru_cache(maxsize=100)
def known_of(deck: int, creature: str) -> dict[Hashable, Any]:
    return {}
