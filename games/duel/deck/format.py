"""Champions, events and tokens in their plain form."""

import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from functools import cached_property

from gamekit import markers
from gamekit.cards.deck_format import DeckFormat
from gamekit.cards.slots import Plain, Slot, key, slots_of
from games.duel.deck.starter import starter_duel
from games.duel.rules.cards import DuelCard, DuelDeck
from games.duel.rules.effects import FILTERS, GRAMMAR, Ability, Effect
from games.duel.rules.state import DuelState
from games.duel.rules.wording import rules_text


class DuelDeckFormat(DeckFormat[DuelDeck]):
    name, markers, own_markers = "duel", markers.DUEL_CARDS, markers.OWN_DUEL_CARDS
    title, card_type, part, effect = "Duel", DuelCard, Ability, Effect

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
        card = slots_of(DuelCard, "abilities")
        card["marker"] = replace(card["marker"], required=False)
        return (*card.values(), Slot("abilities", "part", many=4, slots=(when, *sides, *rest)))

    @property
    def starter(self) -> DuelDeck:
        return starter_duel()

    def plain(self, card: DuelCard) -> Plain:
        return card.model_dump(mode="json", exclude_defaults=True) | {"cost": card.cost}

    def card(self, plain: Plain) -> DuelCard:
        return DuelCard.model_validate(plain)

    def clashes(self, cards: Sequence[DuelCard]) -> Iterator[tuple[DuelCard, DuelCard | None, str]]:
        tokens: dict[str, DuelCard] = {}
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

    def respell(self, plains: Sequence[Plain], known: Sequence[DuelCard]) -> None:
        names = [card.name for card in known if card.kind == "token"]
        names += [plain.get("name", "") for plain in plains if plain.get("kind") == "token"]
        spelling = {key(name): name for name in names}
        for effect in (effect for plain in plains for effect in _effects(plain)):
            if "token" in effect and effect["token"] not in names:
                effect["token"] = spelling.get(key(effect["token"]), effect["token"])

    def required(self, plain: Plain) -> Sequence[str]:
        return ("defense",) if plain.get("kind") in ("champion", "token") else ()

    def reads(self, card: DuelCard) -> Sequence[str]:
        return rules_text(card)

    def in_play(self, state: DuelState) -> Iterable[str]:
        """Any number that could be a marker counts, so that no field of the state is missed."""
        return re.findall(r"[\[:,]([5-9][0-9]{2})(?=[\],}])", state.model_dump_json())

    def takes_nothing_away(self, old: DuelCard, new: DuelCard) -> bool:
        same_script = old.abilities == new.abilities and bool(old.text) == bool(new.text)
        return same_script and new.defense >= old.defense and old.kind != "token"


def _effects(plain: Plain) -> Iterator[Plain]:
    for ability in plain.get("abilities", ()):
        yield from (*ability.get("effects", ()), *ability.get("otherwise", ()))


FORMAT = DuelDeckFormat()
