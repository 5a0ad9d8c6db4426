"""The foes that a party meets in a scene."""

from collections.abc import Collection, Sequence

from games.tiny_epic.adventures.model import SceneFoe, for_party
from games.tiny_epic.deck.starter import starter_deck
from games.tiny_epic.rules.cards import FoeKind
from games.tiny_epic.rules.state import Placed


def foes_met(
    foes: Sequence[SceneFoe], own_kinds: Sequence[FoeKind], heroes: int, deeds: Collection[str]
) -> list[Placed]:
    """An adventure's own foe takes the place of one in the bestiary with its name."""
    kinds = {kind.name: kind for kind in (*starter_deck().foes, *own_kinds)}
    met = []
    for foe in foes:
        if foe.applies(deeds) and (kind := kinds.get(foe.kind)):
            if foe.wounds:
                kind = kind.model_copy(update={"wounds": for_party(foe.wounds, heroes)})
            heads = for_party(foe.heads, heroes) if foe.heads else kind.squad
            placed = Placed(kind=kind, heads=heads, hidden=foe.hidden, area=foe.area)
            met += [placed] * for_party(foe.count, heroes)
    return met
