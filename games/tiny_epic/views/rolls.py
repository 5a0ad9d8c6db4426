"""Calls and rolls as screens show them."""

from typing import Literal

from gamekit.context import Context
from gamekit.rolls.permissions import owns_call, owns_roll
from gamekit.rolls.views import CallView, RollView, call_fields, roll_fields
from gamekit.rolls.wording import say_faces
from gamekit.viewers import SPECTATOR, Viewer
from gamekit.views import Restricted, View
from games.tiny_epic.permissions import may_cancel, may_specialise
from games.tiny_epic.rules.attacks import Mark, marks
from games.tiny_epic.rules.cards import HeroDeck
from games.tiny_epic.rules.effects import Conditional
from games.tiny_epic.rules.odds import blow_odds, outcome_odds
from games.tiny_epic.rules.pool import Pool, pool_of, title_of
from games.tiny_epic.rules.rolls import can_earn_boon, is_graded, tell_correction
from games.tiny_epic.rules.scoring import (
    BLOW_MEANINGS,
    MEANINGS,
    WORTH,
    Blow,
    outcome,
    say_successes,
    successes,
)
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
    refused: bool
    """It was asked for, and the GM said no."""


class OddsView(View):
    against: Restricted[str] = None
    chances: dict[str, float]


class RpgCallView(CallView):
    costs: list[str]
    to_beat: int | None
    group: str | None
    """Shared by the calls of a roll that everyone makes."""
    by_gm: bool
    """The GM or the rules called it, or the GM has changed it."""
    by_eye: Literal["successes", "six", "sixes"] | None
    """What `count_by_eye` needs: the Successes alone, whether there was a six too, or how many."""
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
    effect: str
    """What a blow did, as in "a Wound" or "falls"."""
    after: str
    """The Defense that a blow was measured against, as it left it."""


class RpgRollView(RollView):
    one_die: bool
    successes: int
    graded: bool
    """Whether `outcome` is worth showing. An attack has its `results` instead."""
    meaning: str
    """What the outcome, or the heaviest blow, means."""
    group: str | None
    results: list[ResultView]
    can_repeat: bool
    can_boon: bool


def _name(game: RpgState, viewer: Viewer, who: str | None) -> str | None:
    creature = game.find(who)
    return creature.name if creature and (viewer.gm or not game.is_hidden(who)) else None


def _sees_verdict(game: RpgState, viewer: Viewer, call: Call | None) -> bool:
    return viewer.gm or not call or call.verdict not in game.secret_rolls


def _by_eye(
    game: RpgState, deck: HeroDeck, call: Call
) -> Literal["successes", "six", "sixes"] | None:
    if call.purpose != "attack":
        return None if call.purpose in ONE_DIE else "successes"
    aimed = marks(game, deck, call, Pool())
    return "sixes" if any(m.ignored and not game.is_hidden(m.target.id) for m in aimed) else "six"


def call_view(context: Context[RpgState, HeroDeck], viewer: Viewer, call: Call) -> RpgCallView:
    """All who neither own the call nor are the GM see the same."""
    game, deck = context.state, context.deck
    seen_by = viewer if owns_call(viewer, game, call) else SPECTATOR
    return context.once(("call", call.id, seen_by), lambda: _call(game, deck, seen_by, call))


def _call(game: RpgState, deck: HeroDeck, viewer: Viewer, call: Call) -> RpgCallView:
    pool = pool_of(game, deck, call)
    view = RpgCallView(
        **call_fields(game, viewer, call),
        name=game.creature(call.who).name,
        title=title_of(game, call),
        dice=pool.dice,
        why=pool.why,
        worth=WORTH,
        costs=[str(cost) for cost in pool.costs],
        to_beat=call.to_beat if _sees_verdict(game, viewer, call) else None,
        group=call.group,
        by_gm=not may_cancel(call),
        by_eye=_by_eye(game, deck, call),
        can_cancel=viewer.gm or may_cancel(call),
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
            if viewer.gm or may_specialise(call)
        ]
        view.switches = [
            SwitchView(
                **switch._asdict(),
                asked=switch.key in call.asked,
                refused=switch.key in call.refused,
            )
            for switch in pool.switches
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
                    pool.dice, mark.to_beat, mark.bonus - mark.ignored, tuple(call.thrown)
                ).items()
            },
        )
        for mark in aimed
    ]


def roll_view(context: Context[RpgState, HeroDeck], viewer: Viewer, roll: Roll) -> RpgRollView:
    """All who neither own the roll nor are the GM see the same."""
    seen_by = viewer if owns_roll(viewer, context.state, roll) else SPECTATOR
    return context.once(("roll", roll.id, seen_by), lambda: _roll(context, seen_by, roll))


def _roll(context: Context[RpgState, HeroDeck], viewer: Viewer, roll: Roll) -> RpgRollView:
    game = context.state
    name, grade = _name(game, viewer, roll.who), outcome(roll.scored)
    graded = is_graded(roll.call or game.waiting(roll.call_id))
    results = [
        ResultView(name=target, **result.model_dump(exclude={"target"}))
        for result in roll.results
        if (target := _name(game, viewer, result.target)) and _sees_verdict(game, viewer, roll.call)
    ]
    blows = [blow for blow in Blow if any(result.blow == blow for result in results)]
    fields = roll_fields(context, viewer, roll, name)
    fields["provenance"][1:] = [tell_correction(roll, change) for change in roll.corrections]
    return RpgRollView(
        **fields,
        worth=WORTH,
        score=roll.scored,
        outcome=grade.value,
        summary=_summary(roll, graded, results),
        graded=graded,
        meaning=MEANINGS[grade] if graded else BLOW_MEANINGS[blows[0]] if blows else "",
        group=roll.call.group if roll.call else None,
        one_die=roll.one_die,
        successes=roll.scored,
        results=results,
        can_repeat=bool(name and roll.call and roll.call.wish),
        can_boon=viewer.gm and bool(name) and can_earn_boon(roll),
    )


def _summary(roll: Roll, graded: bool, results: list[ResultView]) -> str:
    score = say_successes(roll.scored)
    if graded:
        return f"{score}, {outcome(roll.scored).capitalize()}"
    if roll.one_die:
        return results[0].text if results else say_faces(roll.all_faces)
    told = [
        f"{r.blow.capitalize()} on {r.name}" if r.blow else f"{r.name}: {r.text}" for r in results
    ]
    return f"{score}. {'; '.join(told)}" if told else score
