"""A roll that somebody counted for themselves: only its Successes, and whether it had a six."""

from typing import Literal

from gamekit.commands import InputCommand
from gamekit.errors import Refused
from gamekit.models import Amount, Id
from gamekit.rolls.commands import ThrowDice
from gamekit.rolls.state import RolledDie
from gamekit.rolls.wording import say_dice
from games.tiny_epic.rules.cards import HeroDeck
from games.tiny_epic.rules.pool import pool_of
from games.tiny_epic.rules.scoring import say_successes
from games.tiny_epic.rules.state import ONE_DIE, RpgState


class CountByEye(InputCommand):
    """Scores a call's whole pool. `successes` are the dice that show 4 or more, without any bonus.
    `sixes` matter only to an attack, and more than one only against a target that resists."""

    type: Literal["count_by_eye"]
    call: Id
    successes: Amount
    sixes: Amount = 0


def throw_for(game: RpgState, deck: HeroDeck, count: CountByEye) -> ThrowDice:
    call = game.call(count.call)
    dice = pool_of(game, deck, call).dice
    if call.purpose in ONE_DIE:
        raise Refused("That roll is one die. Key in its face.")
    if count.successes > dice:
        raise Refused(f"{say_dice(dice)} can't show {say_successes(count.successes)}.")
    if count.sixes > count.successes:
        raise Refused("A six is a Success, so there can't be more sixes than Successes.")
    faces = [1] * (dice - count.successes) + [4] * (count.successes - count.sixes)
    stand_ins = [RolledDie(face=face) for face in faces + [6] * count.sixes]
    return ThrowDice(type="throw", call=call.id, dice=stand_ins, earlier=[], by_eye=True)
