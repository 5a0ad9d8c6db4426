"""Calls and rolls as screens show them."""

from dataclasses import asdict

from gamekit.context import Context
from gamekit.rolls.views import CallView, RollView, call_fields, roll_fields
from gamekit.viewers import Viewer
from gamekit.views import Restricted, View
from games.tiny_epic.rules.attacks import Mark, marks
from games.tiny_epic.rules.cards import HeroDeck
from games.tiny_epic.rules.effects import Conditional
from games.tiny_epic.rules.odds import blow_odds, outcome_odds
from games.tiny_epic.rules.pool import Pool, pool_of, title_of
from games.tiny_epic.rules.rolls import can_earn_boon
from games.tiny_epic.rules.scoring import WORTH, Blow, outcome, say_successes, successes
from games.tiny_epic.rules.sheet import Sheet
from games.tiny_epic.rules.state import ONE_DIE, Call, Roll, RpgState


class SpecialtyView(View):
    name: str
    on: bool
    helps: bool


class SwitchView(View):
    key: str
    label: str
    on: bool
    needs_gm: bool
    note: str
    asked: bool


class OddsView(View):
    against: Restricted[str] = None
    chances: dict[str, float]


class RpgCallView(CallView):
    costs: list[str]
    to_beat: int | None
    specialties: Restricted[list[SpecialtyView]] = None
    switches: Restricted[list[SwitchView]] = None
    secret: Restricted[bool] = None
    extra_dice: Restricted[int] = None
    extra_successes: Restricted[int] = None
    one_die: Restricted[bool] = None
    odds: Restricted[list[OddsView]] = None
    felled: Restricted[int] = None


class ResultView(View):
    name: str
    blow: Blow | None
    text: str


class RpgRollView(RollView):
    one_die: bool
    successes: int
    results: list[ResultView]
    can_repeat: bool
    can_boon: bool


def _name(game: RpgState, viewer: Viewer, who: str | None) -> str | None:
    creature = game.find(who)
    return creature.name if creature and (viewer.gm or not game.is_hidden(who)) else None


def call_view(game: RpgState, deck: HeroDeck, viewer: Viewer, call: Call) -> RpgCallView:
    pool = pool_of(game, deck, call)
    view = RpgCallView(
        **call_fields(game, viewer, call),
        name=game.creature(call.who).name,
        title=title_of(game, call),
        dice=pool.dice,
        why=pool.why,
        worth=WORTH,
        costs=[f"1 {cost.defense} for {cost.reason}" for cost in pool.costs],
        to_beat=call.to_beat,
        can_cancel=viewer.gm or call.wish is not None or call.purpose == "aid",
    )
    if view.mine:
        helped = {
            name
            for _, effect in Sheet(deck, game.creature(call.who)).effects(Conditional)
            for name in effect.specialties
        }
        view.specialties = [
            SpecialtyView(name=name, on=name == call.specialty, helps=name in helped)
            for name in call.specialties
        ]
        view.switches = [
            SwitchView(**asdict(switch), asked=switch.key in call.asked) for switch in pool.switches
        ]
        for switch in view.switches:
            if switch.key == "surprise" and not viewer.gm:
                switch.note = ""  # it names the target's Senses
    if viewer.gm:
        aimed = marks(game, deck, call, pool) if call.purpose == "attack" else []
        view.secret, view.extra_dice, view.extra_successes = call.secret, call.dice, call.successes
        view.one_die, view.odds = call.purpose in ONE_DIE, _odds(call, pool, aimed)
        view.felled = max(
            (mark.felled for mark in aimed if mark.whole_area and mark.is_squad), default=0
        )
    return view


def _odds(call: Call, pool: Pool, aimed: list[Mark]) -> list[OddsView]:
    if call.purpose in ONE_DIE:
        return []
    if call.purpose != "attack":
        chances = outcome_odds(
            max(0, pool.dice - len(call.thrown)), pool.bonus + successes(call.thrown)
        )
        return [OddsView(chances={name: float(odds) for name, odds in chances.items()})]
    return [
        OddsView(
            against=f"{mark.target.name}, {mark.defense} {mark.to_beat}",
            chances={"miss": 1.0}
            if mark.immune
            else {
                name: float(odds)
                for name, odds in blow_odds(
                    pool.dice, mark.to_beat, mark.bonus - mark.ignored
                ).items()
            },
        )
        for mark in aimed
    ]


def roll_view(context: Context[RpgState, HeroDeck], viewer: Viewer, roll: Roll) -> RpgRollView:
    game = context.state
    name, grade = _name(game, viewer, roll.who), outcome(roll.scored)
    return RpgRollView(
        **roll_fields(context, viewer, roll, name),
        worth=WORTH,
        score=roll.scored,
        outcome=grade.value,
        summary=f"{say_successes(roll.scored)}, {grade.capitalize()}",
        one_die=roll.one_die,
        successes=roll.scored,
        results=[
            ResultView(name=target, blow=result.blow, text=result.text)
            for result in roll.results
            if (target := _name(game, viewer, result.target))
        ],
        can_repeat=bool(name and roll.call and roll.call.wish),
        can_boon=viewer.gm and bool(name) and can_earn_boon(roll),
    )
