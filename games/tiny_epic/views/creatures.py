"""Heroes and foes as screens show them. The whole sheet is for the GM and the hero's player."""

from typing import Any, Literal

from pydantic import Field

from gamekit.context import Context
from gamekit.viewers import Viewer
from gamekit.views import Restricted, View
from games.tiny_epic.deck import FORMAT
from games.tiny_epic.deck.pictures import foe_picture
from games.tiny_epic.rules.cards import FoeKind, HeroDeck, Kind
from games.tiny_epic.rules.pool import attack_pool, relations
from games.tiny_epic.rules.sheet import Sheet, explained
from games.tiny_epic.rules.state import Foe, Hero, RpgState
from games.tiny_epic.rules.terms import (
    ATTACK_STATS,
    SETBACKS,
    STATS,
    AttackKind,
    Defense,
    Sense,
    Setback,
    Size,
    Stat,
)
from games.tiny_epic.rules.wounds import DEFENSES
from games.tiny_epic.views.cards import HeroCardView, PowerView, card_fields, power_fields
from games.tiny_epic.views.sheet_cache import cached_sheet
from games.tiny_epic.views.tactics import TacticsView, tactics_view


class DefenseView(View):
    now: int
    max: int
    source: Stat | None = Field(serialization_alias="from")


class SetbackView(View):
    name: Setback
    potent: bool
    turns: int | None
    meaning: str
    can_retry: bool


class StatView(View):
    value: int
    why: str


class HeldPower(PowerView):
    spent: bool
    lasting: bool
    kept: bool
    blocked: str | None
    """Why it can't be used now."""


class HeldCard(View):
    id: str
    kind: Kind
    name: str
    emblem: str
    flipped: bool


class WholeHeldCard(HeroCardView):
    flipped: bool


class CreatureView(View):
    id: str
    name: str
    area: str | None
    boon: bool
    granted_dice: int
    standing: bool
    size: Size
    defenses: dict[Defense, DefenseView]
    states: list[str]
    setbacks: list[SetbackView]
    stats: Restricted[dict[Stat, StatView]] = None
    stat_rulings: Restricted[dict[Stat, int]] = None
    attacks: Restricted[dict[AttackKind, int]] = None
    usual_attack: Restricted[AttackKind] = None
    move: Restricted[int] = None
    senses: Restricted[list[Sense]] = None
    powers: Restricted[list[HeldPower]] = None
    tactics: Restricted[TacticsView] = None
    """A foe has it on its own Turn, or when play is free."""


class HeroView(CreatureView):
    seat: int
    player: str
    owed_wounds: int
    owed_healing: int
    tended: bool
    dead: bool
    hand_raised: bool
    introduced: bool
    heroics: list[bool]
    totals: dict[Stat, int]
    """Each Stat from the cards that are face up."""
    cards: list[HeldCard | WholeHeldCard]
    offered: Restricted[list[str]] = None
    relations: Restricted[list[str]] = None
    dp_from: Restricted[Literal["AGI", "STR"]] = None
    wp_from: Restricted[Literal["CHA", "INT"]] = None


class FoeView(CreatureView):
    heads: int
    wounds: int
    wounds_to_fall: int
    emblem: str
    miniature: int | None
    """The number on its miniature's marker."""
    hidden: Restricted[bool] = None
    kind: Restricted[FoeKind] = None


def held_cards(deck: HeroDeck, hero: Hero) -> list[HeldCard]:
    return [
        HeldCard(
            id=c.id,
            kind=c.kind,
            name=c.name,
            emblem=FORMAT.picture(c),
            flipped=c.id in hero.flipped,
        )
        for c in Sheet(deck, hero).cards
    ]


def hero_view(context: Context[RpgState, HeroDeck], viewer: Viewer, hero: Hero) -> HeroView:
    whole = viewer.gm or viewer.seat == hero.seat
    return context.once((hero.id, whole), lambda: _hero(context.state, context.deck, hero, whole))


def foe_view(context: Context[RpgState, HeroDeck], viewer: Viewer, foe: Foe) -> FoeView:
    whole = viewer.gm
    return context.once((foe.id, whole), lambda: _foe(context.state, context.deck, foe, whole))


def _hero(game: RpgState, deck: HeroDeck, hero: Hero, whole: bool) -> HeroView:
    sheet = cached_sheet(deck, hero)
    fields = sheet.once(("fields", whole), lambda: _hero_fields(game, sheet, hero, whole))
    if whole:
        fields = fields | {
            "tactics": tactics_view(game, sheet),
            "relations": relations(game, sheet),
        }
    return HeroView(
        **fields, player=game.seat(hero.seat).player, introduced=hero.id in game.story.introduced
    )


def _hero_fields(game: RpgState, sheet: Sheet, hero: Hero, whole: bool) -> dict[str, Any]:
    public = ("seat", "owed_wounds", "owed_healing", "tended", "dead", "hand_raised")
    fields = _public(sheet) | {name: getattr(hero, name) for name in public}
    fields |= {"heroics": sheet.heroics_ready, "totals": {stat: sheet.stat(stat) for stat in STATS}}
    if not whole:
        return fields | {"cards": held_cards(sheet.deck, hero)}
    cards = [WholeHeldCard(**card_fields(c), flipped=c.id in hero.flipped) for c in sheet.cards]
    own = {name: getattr(hero, name) for name in ("offered", "dp_from", "wp_from")}
    return fields | _whole_sheet(game, sheet) | own | {"cards": cards}


def _foe(game: RpgState, deck: HeroDeck, foe: Foe, whole: bool) -> FoeView:
    sheet = cached_sheet(deck, foe)
    fields = sheet.once(("fields", whole), lambda: _foe_fields(game, sheet, foe, whole))
    may_act = whole and game.whose_turn() in (None, foe.id)
    return FoeView(**fields, tactics=tactics_view(game, sheet) if may_act else None)


def _foe_fields(game: RpgState, sheet: Sheet, foe: Foe, whole: bool) -> dict[str, Any]:
    fields = _public(sheet) | {"emblem": foe_picture(foe.kind), "miniature": foe.miniature}
    fields |= {"heads": foe.heads, "wounds": foe.wounds, "wounds_to_fall": foe.kind.wounds}
    if whole:
        fields |= _whole_sheet(game, sheet) | {"hidden": foe.hidden, "kind": foe.kind}
    return fields


def _public(sheet: Sheet) -> dict[str, Any]:
    creature = sheet.creature
    states = {
        "Invisible": creature.invisible,
        "Defend Others": creature.defending,
        "Last Shot": creature.out_of_shots,
        "Intangible": sheet.intangible,
    }
    plain = ("id", "name", "area", "boon", "granted_dice", "standing")
    return {name: getattr(creature, name) for name in plain} | {
        "size": sheet.size,
        "defenses": {
            defense: DefenseView(
                now=creature.defenses[defense],
                max=sheet.maximum(defense),
                source=sheet.source_of(defense),
            )
            for defense in DEFENSES
        },
        "states": [word for word, holds in states.items() if holds],
        "setbacks": [
            SetbackView(
                name=s.setback,
                potent=s.potent,
                turns=s.turns,
                meaning=SETBACKS[s.setback].meaning,
                can_retry=bool(SETBACKS[s.setback].clear),
            )
            for s in creature.setbacks
        ],
    }


def _whole_sheet(game: RpgState, sheet: Sheet) -> dict[str, Any]:
    """With no target and no switch, an attack's dice depend on the sheet alone."""
    creature = sheet.creature
    attacks = {kind: attack_pool(game, sheet, kind).dice for kind in ATTACK_STATS}
    return {
        "stats": {
            stat: StatView(value=sheet.stat(stat), why=explained(sheet.stat_parts(stat)))
            for stat in STATS
        },
        "stat_rulings": creature.stat_rulings,
        "attacks": attacks,
        "usual_attack": creature.kind.attack
        if isinstance(creature, Foe)
        else max(attacks, key=attacks.__getitem__),
        "move": sheet.move,
        "senses": sheet.senses,
        "powers": [
            HeldPower(
                **power_fields(power),
                spent=power.name in creature.spent,
                lasting=power.name in creature.lasting,
                kept=power.name in creature.kept,
                blocked=sheet.unusable(power),
            )
            for power in sheet.powers
        ],
    }
