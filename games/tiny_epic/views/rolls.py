"""Calls and rolls as screens show them."""

from dataclasses import asdict

from gamekit.viewers import Viewer
from games.tiny_epic.permissions import owns_call, owns_roll
from games.tiny_epic.rules.attacks import Mark, marks
from games.tiny_epic.rules.cards import HeroDeck
from games.tiny_epic.rules.effects import Conditional
from games.tiny_epic.rules.odds import blow_odds, outcome_odds
from games.tiny_epic.rules.pool import Pool, pool_of, title_of
from games.tiny_epic.rules.rolls import can_earn_boon
from games.tiny_epic.rules.scoring import outcome, successes
from games.tiny_epic.rules.sheet import Sheet
from games.tiny_epic.rules.state import ONE_DIE, Call, Roll, RpgState
from table.snapshot import Json


def _name(game: RpgState, viewer: Viewer, who: str | None) -> str | None:
    creature = game.find(who)
    return creature.name if creature and (viewer.gm or not game.is_hidden(who)) else None


def call_view(game: RpgState, deck: HeroDeck, viewer: Viewer, call: Call, current: bool) -> Json:
    pool = pool_of(game, deck, call)
    view: Json = {
        "id": call.id,
        "who": call.who,
        "name": game.creature(call.who).name,
        "title": title_of(game, call),
        "dice": pool.dice,
        "thrown": len(call.thrown),
        "why": pool.why,
        "costs": [f"1 {cost.defense} for {cost.reason}" for cost in pool.costs],
        "to_beat": call.to_beat,
        "current": current,
        "mine": owns_call(viewer, game, call),
        "can_cancel": viewer.gm or call.wish is not None or call.purpose == "aid",
    }
    if view["mine"]:
        helped = {
            name
            for _, effect in Sheet(deck, game.creature(call.who)).effects(Conditional)
            for name in effect.specialties
        }
        view["specialties"] = [
            {"name": name, "on": name == call.specialty, "helps": name in helped}
            for name in call.specialties
        ]
        view["switches"] = [
            asdict(switch)
            | {"asked": switch.key in call.asked}
            | ({} if viewer.gm or switch.key != "surprise" else {"note": ""})
            for switch in pool.switches
        ]
    if viewer.gm:
        aimed = marks(game, deck, call, pool) if call.purpose == "attack" else []
        view |= {"secret": call.secret, "extra_dice": call.dice, "extra_successes": call.successes}
        view |= {"one_die": call.purpose in ONE_DIE, "odds": _odds(call, pool, aimed)}
        view["felled"] = max(
            (mark.felled for mark in aimed if mark.whole_area and mark.is_squad), default=0
        )
    return view


def _odds(call: Call, pool: Pool, aimed: list[Mark]) -> list[Json]:
    if call.purpose in ONE_DIE:
        return []
    if call.purpose != "attack":
        chances = outcome_odds(
            max(0, pool.dice - len(call.thrown)), pool.bonus + successes(call.thrown)
        )
        return [{"chances": {name: float(odds) for name, odds in chances.items()}}]
    return [
        {
            "against": f"{mark.target.name}, {mark.defense} {mark.to_beat}",
            "chances": {"miss": 1.0}
            if mark.immune
            else {
                name: float(odds)
                for name, odds in blow_odds(
                    pool.dice, mark.to_beat, mark.bonus - mark.ignored
                ).items()
            },
        }
        for mark in aimed
    ]


def roll_view(game: RpgState, viewer: Viewer, roll: Roll) -> Json:
    name = _name(game, viewer, roll.who)
    shown = {
        "id",
        "status",
        "title",
        "why",
        "dice",
        "earlier",
        "wanted",
        "photo",
        "ruling",
        "secret",
        "one_die",
    }
    return roll.model_dump(include=shown) | {
        "who": roll.who if name else None,
        "name": name,
        "faces": sorted(roll.earlier + roll.faces),
        "successes": roll.scored,
        "outcome": outcome(roll.scored),
        "results": [
            {"name": target, "blow": result.blow, "text": result.text}
            for result in roll.results
            if (target := _name(game, viewer, result.target))
        ],
        "mine": owns_roll(viewer, game, roll),
        "can_repeat": bool(name and roll.call and roll.call.wish),
        "can_boon": viewer.gm and bool(name) and can_earn_boon(roll),
    }
