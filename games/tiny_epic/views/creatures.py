"""Heroes, foes and cards as screens show them."""

from gamekit.viewers import Viewer
from games.tiny_epic.rules.cards import HeroCard, HeroDeck, Power
from games.tiny_epic.rules.effects import Attack
from games.tiny_epic.rules.pool import pool_of, relations
from games.tiny_epic.rules.sheet import Sheet, explained
from games.tiny_epic.rules.state import Anyone, Call, Foe, Hero, RpgState
from games.tiny_epic.rules.terms import ATTACK_STATS, SETBACKS, STATS
from games.tiny_epic.rules.wounds import DEFENSES
from table.snapshot import Json

_STATES = {"invisible": "Invisible", "defending": "Defend Others", "out_of_shots": "Last Shot"}


def _power_view(power: Power) -> Json:
    aims = "enemy" if power.effect(Attack) else power.target
    shown = power.model_dump(
        include={"name", "timing", "source", "role", "text", "instant", "lasts"}
    )
    return shown | {"rolled": power.is_rolled, "attack": bool(power.effect(Attack)), "target": aims}


def card_view(card: HeroCard) -> Json:
    return card.model_dump(exclude={"powers", "marker"}) | {
        "powers": [_power_view(power) for power in card.powers]
    }


def creature_view(game: RpgState, deck: HeroDeck, viewer: Viewer, creature: Anyone) -> Json:
    sheet = Sheet(deck, creature)
    view = creature.model_dump(include={"id", "name", "area", "boon", "granted_dice"})
    view |= {
        "standing": creature.standing,
        "size": sheet.size,
        "defenses": {
            defense: {
                "now": creature.defenses[defense],
                "max": sheet.maximum(defense),
                "from": sheet.source_of(defense),
            }
            for defense in DEFENSES
        },
        "states": [word for field, word in _STATES.items() if getattr(creature, field)]
        + ["Intangible"] * sheet.intangible,
        "setbacks": [
            {
                "name": s.setback,
                "potent": s.potent,
                "turns": s.turns,
                "meaning": SETBACKS[s.setback].meaning,
                "can_retry": bool(SETBACKS[s.setback].clear),
            }
            for s in creature.setbacks
        ],
    }
    if isinstance(creature, Hero):
        view |= creature.model_dump(
            include={"seat", "owed_wounds", "owed_healing", "tended", "dead", "hand_raised"}
        )
        view["player"] = game.seat(creature.seat).player
        view["heroics"] = sheet.heroics_ready
        view["cards"] = [
            {"id": c.id, "kind": c.kind, "name": c.name, "flipped": c.id in creature.flipped}
            for c in sheet.cards
        ]
    else:
        view |= {
            "heads": creature.heads,
            "wounds": creature.wounds,
            "wounds_to_fall": creature.kind.wounds,
        }
    if viewer.gm:
        view |= _whole_sheet(game, sheet, view.get("cards", []))
    return view


def _whole_sheet(game: RpgState, sheet: Sheet, cards: list[Json]) -> Json:
    creature = sheet.creature
    attacks = {
        kind: pool_of(
            game, sheet.deck, Call(id="-", who=creature.id, purpose="attack", attack=kind)
        ).dice
        for kind in ATTACK_STATS
    }
    view: Json = {
        "stats": {
            stat: {"value": sheet.stat(stat), "why": explained(sheet.stat_parts(stat))}
            for stat in STATS
        },
        "stat_rulings": creature.stat_rulings,
        "attacks": attacks,
        "usual_attack": creature.kind.attack
        if isinstance(creature, Foe)
        else ("ranged" if attacks["ranged"] > attacks["melee"] else "melee"),
        "move": sheet.move,
        "senses": sheet.senses,
        "powers": [
            _power_view(power)
            | {
                state: power.name in getattr(creature, state)
                for state in ("spent", "lasting", "kept")
            }
            | {"blocked": sheet.unusable(power)}
            for power in sheet.powers
        ],
    }
    if isinstance(creature, Foe):
        return view | {"hidden": creature.hidden, "kind": creature.kind.model_dump(mode="json")}
    return view | {
        "cards": [card_view(card) | brief for card, brief in zip(sheet.cards, cards, strict=True)],
        "offered": creature.offered,
        "relations": relations(game, sheet),
        "dp_from": creature.dp_from,
        "wp_from": creature.wp_from,
    }
