"""From thrown dice to a scored roll, with the questions that can come between."""

from typing import Literal

from gamekit.errors import Refused
from gamekit.models import Id
from games.tiny_epic.rules import consequences, wounds
from games.tiny_epic.rules.play import Move, Play
from games.tiny_epic.rules.pool import pool_of, power_of, title_of
from games.tiny_epic.rules.scoring import Outcome, outcome, say_successes, successes
from games.tiny_epic.rules.state import ONE_DIE, Call, Hero, Roll, Thrown

ROLLS_KEPT = 8
EFFORT = 3
UNCOUNTED = ("check", "loose", "over")
"""A roll like this has changed nothing, so its dice can simply be replaced."""


class ThrowDice(Move, Thrown):
    """`call` and `who` are the call and the Turn that were current as the dice left the hand."""

    type: Literal["throw"]
    call: Id | None = None
    who: Id | None = None


def throw(play: Play, move: ThrowDice) -> None:
    roll = Roll(
        id=play.new_id("roll"),
        status="check",
        call_id=move.call,
        who=move.who,
        dice=move.dice,
        photo=move.photo,
        ruling=move.ruling,
    )
    _add(play, roll)
    settle(play, roll)


def without_dice(play: Play, call: Call) -> None:
    """An attack on a Defense that is already at 0."""
    roll = Roll(id=play.new_id("roll"), status="check", call_id=call.id, dice=[])
    _add(play, roll)
    _label(play, roll, call)
    roll.why, roll.wanted = "No roll: the Defense is already at 0", 0
    _finish(play, roll, call)


def _add(play: Play, roll: Roll) -> None:
    rolls = play.game.rolls
    if len(rolls) >= ROLLS_KEPT:  # fidgeting pushes out other fidgeting first
        spare = [r for r in rolls if r.status == "loose" and r is not rolls[-1]]
        rolls.remove((spare or [r for r in rolls if r.status != "effort"] or rolls)[0])
    rolls.append(roll)


def _label(play: Play, roll: Roll, call: Call) -> None:
    pool = pool_of(play.game, play.deck, call)
    roll.who, roll.title, roll.why = call.who, title_of(play.game, call), pool.why
    roll.wanted, roll.bonus, roll.earlier = pool.dice, pool.bonus, list(call.thrown)
    roll.one_die = call.purpose in ONE_DIE
    if call.secret or play.game.is_hidden(call.who):
        _keep_secret(play, roll, secret=True)


def settle(play: Play, roll: Roll) -> None:
    """Takes a roll as far as its dice and its call allow."""
    game = play.game
    if game.waiting(roll.call_id):
        decline_efforts(play)
    if call := game.waiting(roll.call_id):
        _label(play, roll, call)
    else:
        roll.call_id, roll.title, roll.why, roll.earlier, roll.wanted, roll.bonus = (
            None,
            "",
            "",
            [],
            0,
            0,
        )
        roll.one_die = False
    faces = roll.earlier + roll.faces
    with play.telling_of(roll):
        if any(die.doubt for die in roll.dice):
            roll.status = "check"
            play.say("The kit is not sure of a throw, and asks.", weight="aside")
        elif not call:
            roll.status = "loose"
            play.say(f"A throw of {_told(roll)}, not called for.", weight="aside")
        elif len(faces) == roll.wanted:
            _score(play, roll, call)
        else:
            roll.status = "short" if len(faces) < roll.wanted else "over"
            creature = game.creature(call.who)
            play.say(
                f"{creature.name} has thrown {len(faces)} of {roll.wanted}.",
                creature,
                weight="aside",
            )
            if roll.status == "short":
                _supersede(play, roll)
                call.thrown = faces


def _supersede(play: Play, roll: Roll) -> None:
    for other in play.game.rolls:
        if other is not roll and other.call_id == roll.call_id and other.status == "short":
            other.status = "part"


def recount(play: Play, call: Call) -> None:
    """A changed pool may be just what a waiting throw needed."""
    roll = next((r for r in reversed(play.game.rolls) if r.call_id == call.id), None)
    if roll and roll.status in ("short", "over", "check"):
        call.thrown = list(roll.earlier)
        settle(play, roll)


def _told(roll: Roll) -> str:
    faces = ", ".join(map(str, sorted(roll.earlier + roll.faces))) or "no dice"
    if roll.one_die:
        return faces
    return f"{faces}: {say_successes(roll.scored)}, {outcome(roll.scored).capitalize()}"


def _score(play: Play, roll: Roll, call: Call) -> None:
    _supersede(play, roll)
    creature = play.game.creature(call.who)
    power = power_of(play.sheet(creature), call)
    spent_already = sum(cost.defense == "WP" for cost in pool_of(play.game, play.deck, call).costs)
    can_strain = (
        play.game.standard_powers
        and isinstance(creature, Hero)
        and creature.defenses["WP"] > spent_already
    )
    if (
        power
        and power.timing == "Heroic"
        and can_strain
        and roll.scored < EFFORT
        and not roll.secret
    ):
        roll.status = "effort"
        play.say(
            f"{creature.name} rolls {_told(roll)}, and may make a Heroic Effort.", weight="aside"
        )
    else:
        _finish(play, roll, call)


def _finish(play: Play, roll: Roll, call: Call) -> None:
    creature = play.game.creature(call.who)
    play.game.calls.remove(call)
    roll.status, roll.call = "scored", call
    with play.telling_of(roll):
        play.say(f"{creature.name}, {roll.title}: {_told(roll)} ({roll.why}).", creature)
        roll.results = consequences.of(play, call, roll)


def decline_efforts(play: Play) -> None:
    """Playing on answers no to an offer of Heroic Effort, so a forgotten one never stalls."""
    for roll in list(play.game.rolls):
        if roll.status == "effort" and (call := play.game.waiting(roll.call_id)):
            _finish(play, roll, call)


class SetDice(Move, Thrown):
    """Confirms or changes the dice of a roll that has not counted yet."""

    type: Literal["set_dice"]
    roll: Id


def set_dice(play: Play, move: SetDice) -> None:
    roll = play.game.roll(move.roll)
    if roll.status not in UNCOUNTED:
        raise Refused("That roll already counts.")
    roll.dice, roll.photo, roll.ruling = move.dice, move.photo, move.ruling
    settle(play, roll)


class Count(Move):
    """Answers a wrong count: score all the dice so far, only the last throw's, or start again."""

    type: Literal["count"]
    roll: Id
    what: Literal["score", "last_only", "again"]


def answer_count(play: Play, move: Count) -> None:
    roll = play.game.roll(move.roll)
    if roll.status not in ("short", "over") or not (call := play.game.waiting(roll.call_id)):
        raise Refused("That roll's count is already settled.")
    if move.what == "score":
        if roll.status == "over":
            play.object(
                f"That is {len(roll.earlier + roll.faces)} dice, and the pool is {roll.wanted}."
            )
        with play.telling_of(roll):
            _score(play, roll, call)
        return
    _supersede(play, roll)
    call.thrown = []
    if move.what == "again":
        roll.call_id = None
    settle(play, roll)


class Effort(Move):
    type: Literal["heroic_effort"]
    roll: Id
    use: bool


def effort(play: Play, move: Effort) -> None:
    roll = play.game.roll(move.roll)
    if roll.status != "effort" or not (call := play.game.waiting(roll.call_id)):
        raise Refused("That roll offers no Heroic Effort.")
    hero = play.game.creature(call.who)
    if move.use:
        if not hero.defenses["WP"]:
            raise Refused(f"{hero.name} has no WP to spend.")
        if hero.defenses["WP"] <= 1 + sum(
            cost.defense == "WP" for cost in pool_of(play.game, play.deck, call).costs
        ):
            play.warn_of_wound(f"{hero.name} would spend the last WP on Heroic Effort.")
        roll.effort = EFFORT - (successes(roll.earlier + roll.faces) + roll.bonus + roll.ruling)
        roll.why += "; Heroic Effort"
    _finish(play, roll, call)
    if move.use:
        wounds.lose(play, hero, "WP", 1, "Heroic Effort")


def _keep_secret(play: Play, roll: Roll, secret: bool) -> None:
    roll.secret = secret
    play.game.secret_rolls = [other for other in play.game.secret_rolls if other != roll.id] + [
        roll.id
    ] * secret


class Hide(Move):
    type: Literal["hide_roll"]
    roll: Id
    secret: bool


def hide(play: Play, move: Hide) -> None:
    _keep_secret(play, play.game.roll(move.roll), move.secret)
    play.say(
        f"A roll is {'made secret' if move.secret else 'shown to all'}.",
        gm_only=True,
        weight="aside",
    )


class Boon(Move):
    type: Literal["boon"]
    roll: Id


def can_earn_boon(roll: Roll) -> bool:
    return (
        roll.status == "scored"
        and outcome(roll.scored) == Outcome.LEGENDARY
        and not roll.boon_granted
    )


def boon(play: Play, move: Boon) -> None:
    roll = play.game.roll(move.roll)
    if not can_earn_boon(roll) or not roll.who:
        raise Refused("A boon is for a Legendary roll, once.")
    creature = play.game.creature(roll.who)
    roll.boon_granted = creature.boon = True
    play.say(f"{creature.name} earns a Legendary boon: 2 dice on a related roll.", creature)
