"""Hero cards and Powers as screens show them."""

from typing import Any, Literal

from gamekit.views import View
from games.tiny_epic.deck import FORMAT
from games.tiny_epic.rules.cards import HeroCard, Kind, Power
from games.tiny_epic.rules.effects import Attack
from games.tiny_epic.rules.terms import Sense, Size, Stat


class PowerView(View):
    name: str
    timing: Literal["Passive", "Active", "Heroic"]
    source: Literal["Talent", "Skill", "Magic"]
    role: Literal["attack", "defence", "utility"]
    text: str
    instant: bool
    lasts: Literal["turn", "fight", "recharged"] | None
    rolled: bool
    attack: bool
    target: Literal["self", "ally", "allies", "party", "enemy", "enemies"]


class HeroCardView(View):
    id: str
    kind: Kind
    name: str
    emblem: str
    motto: str
    stats: dict[Stat, int]
    size: Size
    traits: tuple[str, ...]
    senses: tuple[Sense, ...]
    gear: tuple[str, ...]
    relations: tuple[str, str] | None
    powers: list[PowerView]


_POWER_FIELDS = PowerView.model_fields.keys() & Power.model_fields.keys()
_CARD_FIELDS = HeroCardView.model_fields.keys() & HeroCard.model_fields.keys()


def power_fields(power: Power) -> dict[str, Any]:
    attacks = bool(power.effect(Attack))
    shown = {name: getattr(power, name) for name in _POWER_FIELDS}
    target = "enemy" if attacks else power.target
    return shown | {"rolled": power.is_rolled, "attack": attacks, "target": target}


def card_fields(card: HeroCard) -> dict[str, Any]:
    shown = {name: getattr(card, name) for name in _CARD_FIELDS}
    return shown | {
        "emblem": FORMAT.picture(card),
        "powers": [power_fields(power) for power in card.powers],
    }
