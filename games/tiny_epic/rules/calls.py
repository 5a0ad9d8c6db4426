"""Calling for rolls, and adjusting them while they wait for dice."""

from typing import Annotated, Literal

from pydantic import Field

from gamekit.errors import Refused
from gamekit.models import Id, Modifier, Name
from gamekit.play import Move
from gamekit.wording import listed
from games.tiny_epic.rules import attacks, powers, setbacks, turns
from games.tiny_epic.rules.effects import Attack, Feat
from games.tiny_epic.rules.play import Play
from games.tiny_epic.rules.pool import pool_of, title_of
from games.tiny_epic.rules.rolls import RpgRolls
from games.tiny_epic.rules.state import ONE_DIE, Call, Purpose, RollRequest
from games.tiny_epic.rules.terms import SPECIALTIES, Stat
from games.tiny_epic.rules.wounds import DEFENSES


def open_call(play: Play, wish: RollRequest) -> Call:
    """Checks a wish against the rules and queues it, in place of that creature's last."""
    game, creature = play.game, play.game.creature(wish.who)
    power = play.sheet(creature).power(wish.power) if wish.power else None
    attack, feat = (power.effect(Attack), power.effect(Feat)) if power else (None, None)
    if sum(map(bool, (wish.stat, wish.attack, wish.power, wish.full_defense))) != 1:
        raise Refused("A roll is one of these: a Stat, an attack, a Power or Full Defense.")
    if power:
        powers.check_usable(play, creature, power)
        if not power.is_rolled:
            raise Refused(f"{power.name} needs no roll.")
        powers.take_up(creature)
    if wish.specialty and not (wish.stat and wish.specialty in SPECIALTIES[wish.stat]):
        raise Refused(f"{wish.specialty} is not a Specialty of {wish.stat or 'that roll'}.")
    purpose: Purpose = (
        "attack" if attack or wish.attack else "full_defense" if wish.full_defense else "feat"
    )

    replaced = next(
        (c for c in game.calls if c.who == wish.who and c.wish and not c.thrown and not c.secret),
        None,
    )
    call = play.call_for(creature, purpose, feat.stat if feat else wish.stat)
    if replaced:
        game.calls[game.calls.index(replaced)] = game.calls.pop()
    call.wish, call.power, call.targets = (
        wish,
        wish.power,
        [game.creature(t).id for t in dict.fromkeys(wish.targets)],
    )
    call.attack = attack.attack if attack else wish.attack
    call.specialty = feat.specialty if feat else wish.specialty
    call.stands = play.move.overrule
    call.dice, call.successes, call.secret = wish.dice, wish.successes, wish.secret

    turns.check_able(
        play, creature, psychic=attack.psychic if attack else call.stat in ("CHA", "INT")
    )
    if action := call.action:
        turns.check_action(play, creature, action, instant=bool(power and power.instant))
    if purpose == "attack":
        attacks.check_attack(play, creature, call)
    elif power:
        powers.affected(play, creature, power, call.targets)
    for key in wish.switches:
        _set_switch(play, call, key, on=True, by_gm=True)
    _check_costs(play, call)
    return call


def _check_costs(play: Play, call: Call) -> None:
    creature, costs = play.game.creature(call.who), pool_of(play.game, play.deck, call).costs
    for defense in DEFENSES:
        due = [cost for cost in costs if cost.defense == defense]
        chosen, has = [cost.reason for cost in due if cost.voluntary], creature.defenses[defense]
        if chosen and len(chosen) > has:
            play.object(f"{creature.name} has no {defense} to spend on {chosen[-1]}.")
        elif chosen and len(due) >= has:
            play.warn_of_wound(
                f"{creature.name} would spend the last {defense} on {listed(chosen)}."
            )


def _announce(play: Play, call: Call) -> None:
    pool = pool_of(play.game, play.deck, call)
    marks = attacks.marks(play.game, play.deck, call, pool) if call.purpose == "attack" else []
    if marks and all(not mark.to_beat and not mark.immune for mark in marks):
        RpgRolls(play).without_dice(call)
    else:
        _say_called(play, call)


def _say_called(play: Play, call: Call) -> None:
    creature = play.game.creature(call.who)
    play.say(
        f"{creature.name} is to roll: {title_of(play.game, call)}.",
        creature,
        gm_only=call.secret,
        weight="aside",
    )


class MakeCall(Move, RollRequest):
    type: Literal["call"]


def make_call(play: Play, move: MakeCall) -> None:
    _announce(
        play, open_call(play, RollRequest(**move.model_dump(include=set(RollRequest.model_fields))))
    )


class Repeat(Move):
    type: Literal["repeat"]
    roll: Id


def repeat(play: Play, move: Repeat) -> None:
    call = play.game.roll(move.roll).call
    if not call or not call.wish:
        raise Refused("Only a roll that somebody called can be repeated.")
    kept = [
        key for key in call.switches if key.startswith(("trait:", "relation:", "power:", "stat:"))
    ]
    again = open_call(play, call.wish.model_copy(update={"switches": [], "secret": call.secret}))
    again.switches, again.dice, again.successes = kept, call.dice, call.successes
    _announce(play, again)


class Claim(Move):
    """Makes a throw that nobody called count: for the `call` that waits, or as a new `wish`."""

    type: Literal["claim"]
    roll: Id
    call: Id | None = None
    wish: RollRequest | None = None


def claim(play: Play, move: Claim) -> None:
    roll = play.game.roll(move.roll)
    if roll.status != "loose":
        raise Refused(
            "Check the dice first." if roll.status == "check" else "That throw already counts."
        )
    if not (call := open_call(play, move.wish) if move.wish else play.game.waiting(move.call)):
        raise Refused("Say whose roll it is, and what for.")
    roll.call_id = call.id
    RpgRolls(play).settle(roll)


class CallEveryone(Move):
    type: Literal["call_everyone"]
    stat: Stat
    specialty: Name | None = None
    secret: bool = False


def call_everyone(play: Play, move: CallEveryone) -> None:
    if not (heroes := [hero for hero in play.game.heroes if hero.standing]):
        raise Refused("No hero is able to roll.")
    play.move.overrule = True  # one Frozen hero doesn't stop the round
    for hero in heroes:
        open_call(
            play,
            RollRequest(who=hero.id, stat=move.stat, specialty=move.specialty, secret=move.secret),
        )
    play.say(f"Everyone is to roll {move.stat}.", gm_only=move.secret, weight="aside")


class CallOpposed(Move):
    type: Literal["call_opposed"]
    who: Id
    stat: Stat
    rival: Id
    rival_stat: Stat
    secret: bool = False


def call_opposed(play: Play, move: CallOpposed) -> None:
    one, other = play.game.creature(move.who), play.game.creature(move.rival)
    if one is other:
        raise Refused("An Opposed Feat takes two.")
    contest = play.new_id("contest")
    for creature, stat, rival in ((one, move.stat, other), (other, move.rival_stat, one)):
        turns.check_able(play, creature, psychic=stat in ("CHA", "INT"))
        call = play.call_for(creature, "opposed", stat)
        call.contest, call.targets, call.secret = contest, [rival.id], move.secret
    play.say(
        f"{one.name}'s {move.stat} against {other.name}'s {move.rival_stat}.",
        one,
        other,
        gm_only=move.secret,
    )


def _set_switch(play: Play, call: Call, key: str, on: bool, by_gm: bool) -> None:
    creature = play.game.creature(call.who)
    switch = next((s for s in pool_of(play.game, play.deck, call).switches if s.key == key), None)
    if not switch:
        raise Refused("That does not apply to this roll.")
    standing_leave = play.game.always_grant and key.startswith(("trait:", "relation:"))
    asks = on and switch.needs_gm and not by_gm and not standing_leave and not switch.on
    rivals = "stat:" if key.startswith("stat:") else None
    call.asked = [other for other in call.asked if other != key]
    call.switches = [
        other
        for other in call.switches
        if other != key and not (rivals and other.startswith(rivals))
    ]
    if on:
        (call.asked if asks else call.switches).append(key)
    does = "asks for" if asks else "has" if on else "goes without"
    play.say(
        f"{creature.name} {does} “{switch.label}”.", creature, gm_only=call.secret, weight="aside"
    )


class SetSwitch(Move):
    """Turns one of a call's switches. Without `by_gm`, one that needs the GM's word is a request."""

    type: Literal["switch"]
    call: Id
    key: Id
    on: bool
    by_gm: bool = False


def set_switch(play: Play, move: SetSwitch) -> None:
    call = play.game.call(move.call)
    before = pool_of(play.game, play.deck, call).costs
    _set_switch(play, call, move.key, move.on, move.by_gm)
    if len(pool_of(play.game, play.deck, call).costs) > len(before):
        _check_costs(play, call)
    RpgRolls(play).recount(call)


class Specialise(Move):
    type: Literal["specialty"]
    call: Id
    specialty: Name | None


def specialise(play: Play, move: Specialise) -> None:
    call = play.game.call(move.call)
    if move.specialty and move.specialty not in call.specialties:
        raise Refused(f"{move.specialty} is not a Specialty of that roll.")
    if call.power:
        raise Refused(f"{call.power} sets its own Specialty.")
    call.specialty = move.specialty
    if call.wish:
        call.wish.specialty = move.specialty
    _say_called(play, call)
    RpgRolls(play).recount(call)


class AdjustCall(Move):
    type: Literal["adjust_call"]
    call: Id
    dice: Modifier | None = None
    successes: Modifier | None = None
    secret: bool | None = None
    most_felled: Annotated[int, Field(ge=1, le=999)] | None = None
    first: bool = False
    """Moves it to the head of the queue."""


def adjust_call(play: Play, move: AdjustCall) -> None:
    call = play.game.call(move.call)
    if call.purpose in ONE_DIE and (move.dice or move.successes):
        raise Refused("That roll is always one die.")
    for field in ("dice", "successes", "secret", "most_felled"):
        if (value := getattr(move, field)) is not None:
            setattr(call, field, value)
    if move.first:
        play.game.calls.sort(key=lambda other: other is not call)
    creature = play.game.creature(call.who)
    play.say(
        f"{creature.name} is to roll {pool_of(play.game, play.deck, call).why}.",
        creature,
        gm_only=call.secret,
        weight="aside",
    )
    RpgRolls(play).recount(call)


class Cancel(Move):
    type: Literal["cancel"]
    call: Id


def cancel(play: Play, move: Cancel) -> None:
    game, call = play.game, play.game.call(move.call)
    creature = game.creature(call.who)
    if call.purpose == "dying":
        play.object(f"This die says how long {creature.name} has left.")
    play.say(
        f"{creature.name} does not roll: {title_of(game, call)}.",
        creature,
        gm_only=call.secret,
        weight="aside",
    )
    game.calls = [
        c for c in game.calls if c is not call and not (call.contest and c.contest == call.contest)
    ]
    if call.purpose == "clear" and call.setback:
        setbacks.try_clearing(play, creature, call.setback, 0)
