"""How each game's cards turn into their plain form, and back."""

from abc import ABC, abstractmethod
from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import cached_property
from typing import Any, ClassVar, Generic, Literal, TypeVar, get_args

from pydantic import BaseModel

from gamekit import markers
from games.duel.rules import cards as duel
from games.duel.rules.effects import FILTERS, GRAMMAR, Ability, Effect
from games.tiny_epic.rules import cards as heroes
from games.tiny_epic.rules import effects
from games.tiny_epic.rules.terms import SPECIALTIES, STATS
from table.library.slots import Plain, Slot, key, slots_of
from table.library.starter import starter_deck, starter_duel

DeckName = Literal["heroes", "duel"]
Card = heroes.HeroCard | duel.DuelCard
C = TypeVar("C", heroes.HeroCard, duel.DuelCard)
_SIDES = ("left_relation", "right_relation")


class DeckFormat(ABC, Generic[C]):
    name: ClassVar[DeckName]
    markers: ClassVar[range]
    own_markers: ClassVar[range]
    part: ClassVar[type[BaseModel]]
    effect: ClassVar[type[BaseModel] | None] = None
    """Its model, where an effect's slots can contradict each other."""

    @property
    @abstractmethod
    def slots(self) -> tuple[Slot, ...]: ...

    @property
    @abstractmethod
    def starters(self) -> dict[int, C]: ...

    @abstractmethod
    def plain(self, card: C) -> Plain:
        """Without what is as usual."""

    @abstractmethod
    def card(self, plain: Plain) -> C: ...

    @abstractmethod
    def clashes(self, cards: Sequence[C]) -> Iterator[tuple[C, C | None, str]]:
        """Cards that can't be in one deck as they are: one, perhaps another, and why."""

    def respell(self, plains: Sequence[Plain], known: Sequence[C]) -> None:
        """Where one card names another, gives the name as the other spells it."""
        return


class Heroes(DeckFormat[heroes.HeroCard]):
    name, markers, own_markers = "heroes", markers.HERO_CARDS, markers.OWN_HERO_CARDS
    part = heroes.Power

    @cached_property
    def slots(self) -> tuple[Slot, ...]:
        verbs = {
            verb: tuple(map(_knowing_specialties, slots_of(model, "do").values()))
            for model in get_args(get_args(effects.Effect)[0])
            for verb in get_args(model.model_fields["do"].annotation)
        }
        power = slots_of(heroes.Power, "effects") | {
            "effects": Slot("effects", "effect", many=8, verbs=verbs)
        }
        order = [
            "name",
            "timing",
            "source",
            "role",
            "text",
            "effects",
            "target",
            "lasts",
            "instant",
            "changes_shape",
        ]
        card = slots_of(heroes.HeroCard, "id", "stats", "powers", "relations")
        return (
            *(card.pop(name) for name in ("marker", "name", "kind")),
            *(Slot(stat, "number") for stat in STATS),
            *card.values(),
            *(Slot(side, "text", most=300) for side in _SIDES),
            Slot("powers", "part", many=6, slots=tuple(power[name] for name in order)),
        )

    @cached_property
    def starters(self) -> dict[int, heroes.HeroCard]:
        return {card.marker: card for card in starter_deck().cards if card.marker}

    def plain(self, card: heroes.HeroCard) -> Plain:
        plain = card.model_dump(mode="json", exclude_defaults=True, exclude={"id", "relations"})
        relations = zip(_SIDES, card.relations or (), strict=False)
        stats: Plain = plain.pop("stats")
        return plain | stats | {side: text for side, text in relations if text}

    def card(self, plain: Plain) -> heroes.HeroCard:
        rest, starter = dict(plain), self.starters.get(plain["marker"])
        stats = {stat: rest.pop(stat) for stat in STATS if stat in rest}
        relations = [rest.pop(side, "") for side in _SIDES]
        rest["id"] = starter.id if starter else f"own-{plain['marker']}"
        rest |= {"stats": stats, "relations": relations if any(relations) else None}
        return heroes.HeroCard.model_validate(rest)

    def clashes(
        self, cards: Sequence[heroes.HeroCard]
    ) -> Iterator[tuple[heroes.HeroCard, heroes.HeroCard | None, str]]:
        for card, other, power in heroes.power_clashes(cards):
            where = "twice" if other is card else f"on both {other.name} and {card.name}"
            yield card, other, f"a hero can't have two Powers of one name, and “{power}” is {where}"


def _knowing_specialties(slot: Slot) -> Slot:
    if slot.name not in ("specialty", "specialties"):
        return slot
    names = sorted(name for names in SPECIALTIES.values() for name in names)
    return replace(slot, type="word", choices=tuple(names), many=slot.many and len(names))


class Duel(DeckFormat[duel.DuelCard]):
    name, markers, own_markers = "duel", markers.DUEL_CARDS, markers.OWN_DUEL_CARDS
    part, effect = Ability, Effect

    @cached_property
    def slots(self) -> tuple[Slot, ...]:
        every = slots_of(Effect, "do")
        for name in ("keyword", "token"):
            every[name] = replace(every[name], required=True)
        verbs: dict[str, tuple[Slot, ...]] = {
            verb: (
                *sorted((every[name] for name in takes), key=lambda slot: not slot.required),
                replace(every["to"], choices=reaches),
                *(every[name] for name in FILTERS if "target" in reaches),
                every["only"],
            )
            for verb, (reaches, takes) in GRAMMAR.items()
        }
        when, *rest = slots_of(Ability, "effects", "otherwise").values()
        sides = [Slot(name, "effect", many=6, verbs=verbs) for name in ("effects", "otherwise")]
        card = slots_of(duel.DuelCard, "abilities")
        card["marker"] = replace(card["marker"], required=False)
        return (*card.values(), Slot("abilities", "part", many=4, slots=(when, *sides, *rest)))

    @cached_property
    def starters(self) -> dict[int, duel.DuelCard]:
        return starter_duel().by_marker

    def plain(self, card: duel.DuelCard) -> Plain:
        return card.model_dump(mode="json", exclude_defaults=True) | {"cost": card.cost}

    def card(self, plain: Plain) -> duel.DuelCard:
        return duel.DuelCard.model_validate(plain)

    def clashes(
        self, cards: Sequence[duel.DuelCard]
    ) -> Iterator[tuple[duel.DuelCard, duel.DuelCard | None, str]]:
        tokens: dict[str, duel.DuelCard] = {}
        looks = {"marker", "motto", "emblem"}
        for card in (card for card in cards if card.kind == "token"):
            first = tokens.setdefault(card.name, card)
            if first.model_dump(exclude=looks) != card.model_dump(exclude=looks):
                pair = f"markers {first.marker} and {card.marker}"
                yield card, first, f"all {card.name} tokens must be alike, and {pair} differ"
        for card in cards:
            for effect in _effects(self.plain(card)):
                if "token" in effect and effect["token"] not in tokens:
                    yield card, None, f"{card.name} needs a token card named “{effect['token']}”"

    def respell(self, plains: Sequence[Plain], known: Sequence[duel.DuelCard]) -> None:
        names = [card.name for card in known if card.kind == "token"]
        names += [plain.get("name", "") for plain in plains if plain.get("kind") == "token"]
        spelling = {key(name): name for name in names}
        for effect in (effect for plain in plains for effect in _effects(plain)):
            if "token" in effect and effect["token"] not in names:
                effect["token"] = spelling.get(key(effect["token"]), effect["token"])


def _effects(plain: Plain) -> Iterator[Plain]:
    for ability in plain.get("abilities", ()):
        yield from (*ability.get("effects", ()), *ability.get("otherwise", ()))


GAMES: dict[DeckName, DeckFormat[Any]] = {"heroes": Heroes(), "duel": Duel()}
