"""What the RPG adds to the flow of a roll: pools, Successes, Heroic Effort and boons."""

from typing import Literal

from gamekit.errors import Refused
from gamekit.models import Id
from gamekit.play import Move
from gamekit.rolls.commands import RollMove
from gamekit.rolls.flow import RollFlow
from gamekit.rolls.wording import say_faces
from games.tiny_epic.rules import consequences, wounds
from games.tiny_epic.rules.play import Play
from games.tiny_epic.rules.pool import pool_of, power_of, title_of
from games.tiny_epic.rules.scoring import Outcome, outcome, say_successes, successes
from games.tiny_epic.rules.state import ONE_DIE, Call, Hero, Roll

EFFORT = 3


class RpgRolls(RollFlow[Play, Call, Roll]):
    roll_type = Roll

    def label(self, roll: Roll, call: Call) -> None:
        pool = pool_of(self.play.game, self.play.deck, call)
        roll.title, roll.why = title_of(self.play.game, call), pool.why
        roll.wanted, roll.bonus, roll.one_die = pool.dice, pool.bonus, call.purpose in ONE_DIE

    def unlabel(self, roll: Roll) -> None:
        super().unlabel(roll)
        roll.bonus, roll.one_die = 0, False

    def name_of(self, call: Call) -> str:
        return self.play.game.creature(call.who).name

    def describe(self, roll: Roll) -> str:
        faces = say_faces(roll.all_faces)
        if roll.one_die:
            return faces
        return f"{faces}: {say_successes(roll.scored)}, {outcome(roll.scored).capitalize()}"

    def settle(self, roll: Roll) -> None:
        if self.state.waiting(roll.call_id):
            self.decline_efforts()
        super().settle(roll)

    def score(self, roll: Roll, call: Call) -> None:
        if not self._offers_effort(roll, call):
            self.finish(roll, call)
            return
        roll.status = "effort"
        told = f"{self.name_of(call)} rolls {self.describe(roll)}, and may make a Heroic Effort."
        self.play.say(told, weight="aside")

    def finish(self, roll: Roll, call: Call) -> None:
        super().finish(roll, call)
        roll.call = call
        with self.play.about_roll(roll.id):
            roll.results = consequences.of(self.play, call, roll)

    def without_dice(self, call: Call) -> None:
        """An attack on a Defense that is already at 0."""
        roll = self.add(call_id=call.id, dice=[])
        self.attach(roll, call)
        roll.why, roll.wanted = "No roll: the Defense is already at 0", 0
        self.finish(roll, call)

    def decline_efforts(self) -> None:
        """Playing on answers no to an offer of Heroic Effort, so a forgotten one never stalls."""
        for roll in list(self.state.rolls):
            if roll.status == "effort" and (call := self.state.waiting(roll.call_id)):
                self.finish(roll, call)

    def _offers_effort(self, roll: Roll, call: Call) -> bool:
        play, creature = self.play, self.play.game.creature(call.who)
        power = power_of(play.sheet(creature), call)
        return (
            play.game.standard_powers
            and isinstance(creature, Hero)
            and power is not None
            and power.timing == "Heroic"
            and creature.defenses["WP"] > _wp_due(play, call)
            and roll.scored < EFFORT
            and not roll.secret
        )


def _wp_due(play: Play, call: Call) -> int:
    return sum(cost.defense == "WP" for cost in pool_of(play.game, play.deck, call).costs)


def handle_roll(play: Play, move: RollMove) -> None:
    RpgRolls(play).handle(move)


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
        if hero.defenses["WP"] <= 1 + _wp_due(play, call):
            play.warn_of_wound(f"{hero.name} would spend the last WP on Heroic Effort.")
        roll.effort = EFFORT - (successes(roll.all_faces) + roll.bonus + roll.ruling)
        roll.why += "; Heroic Effort"
    RpgRolls(play).finish(roll, call)
    if move.use:
        wounds.lose(play, hero, "WP", 1, "Heroic Effort")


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
