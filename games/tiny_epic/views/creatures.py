"""Heroes and foes as screens show them. The whole sheet is for the GM and the hero's player."""

from typing import Any, Literal

from pydantic import Field

from gamekit.context import Context
from gamekit.viewers import Viewer
from gamekit.views import Restricted, View
from games.tiny_epic.deck import FORMAT
from games.tiny_epic.deck.pictures import foe_picture
from games.tiny_epic.rules.cards import FoeKind, HeroDeck, Kind
from games.tiny_epic.rules.pool import pool_of, relations
from games.tiny_epic.rules.sheet import Sheet, explained
from games.tiny_epic.rules.state import Call, Foe, Hero, RpgState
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
from games.tiny_epic.views.tactics import TacticsView, tactics_view


class DefenseView(View):
    now: int
    max: int
    source: Stat | None = Field(alias="from")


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
    sheet = Sheet(deck, hero)
    public = ("seat", "owed_wounds", "owed_healing", "tended", "dead", "hand_raised")
    fields = _public(sheet) | {name: getattr(hero, name) for name in public}
    fields |= {"player": game.seat(hero.seat).player, "heroics": sheet.heroics_ready}
    fields["introduced"] = hero.id in game.story.introduced
    fields["totals"] = {stat: sheet.stat(stat) for stat in STATS}
    if not whole:
        return HeroView(**fields, cards=[*held_cards(deck, hero)])
    return HeroView(
        **fields,
        **_whole_sheet(game, sheet),
        cards=[WholeHeldCard(**card_fields(c), flipped=c.id in hero.flipped) for c in sheet.cards],
        tactics=tactics_view(game, sheet),
        offered=hero.offered,
        relations=relations(game, sheet),
        dp_from=hero.dp_from,
        wp_from=hero.wp_from,
    )


def _foe(game: RpgState, deck: HeroDeck, foe: Foe, whole: bool) -> FoeView:
    sheet = Sheet(deck, foe)
    fields = _public(sheet)
    if whole:
        fields |= _whole_sheet(game, sheet) | {"hidden": foe.hidden, "kind": foe.kind}
        if game.whose_turn() in (None, foe.id):
            fields["tactics"] = tactics_view(game, sheet)
    fields |= {"emblem": foe_picture(foe.kind), "miniature": foe.miniature}
    return FoeView(**fields, heads=foe.heads, wounds=foe.wounds, wounds_to_fall=foe.kind.wounds)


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
            defense: {
                "now": creature.defenses[defense],
                "max": sheet.maximum(defense),
                "from": sheet.source_of(defense),
            }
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
    creature = sheet.creature
    attacks = {
        kind: pool_of(
            game, sheet.deck, Call(id="-", who=creature.id, purpose="attack", attack=kind)
        ).dice
        for kind in ATTACK_STATS
    }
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
