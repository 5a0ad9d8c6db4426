"""The rules as one function: a game and a move give the next game and its history."""

import operator
from collections.abc import Callable
from functools import reduce
from typing import Any, get_type_hints

from gamekit.history import Line, Stamp
from games.tiny_epic.rules import (
    aid,
    areas,
    calls,
    draft,
    fights,
    line_up,
    overrule,
    powers,
    rolls,
    setbacks,
    signals,
    turns,
    upkeep,
    wounds,
)
from games.tiny_epic.rules.cards import HeroDeck
from games.tiny_epic.rules.play import Move, Play
from games.tiny_epic.rules.state import RpgState

_HANDLERS: tuple[Callable[[Play, Any], None], ...] = (
    draft.sit, draft.leave, draft.keep, draft.redeal, draft.new_hero, draft.describe,
    calls.make_call, calls.repeat, calls.claim, calls.call_everyone, calls.call_opposed,
    calls.flick, calls.specialise, calls.adjust_call, calls.cancel,
    rolls.throw, rolls.set_dice, rolls.answer_count, rolls.effort, rolls.hide, rolls.boon,
    powers.use_power, powers.sustain, aid.aid, aid.defend, areas.walk, areas.set_areas,
    turns.end_turn, turns.reorder, turns.take_turns, line_up.line_up, line_up.step_up,
    signals.hand, signals.offer, signals.own_throw,
    fights.add_foe, fights.remove_foe, fights.split, fights.save_encounter,
    fights.delete_encounter, fights.start_fight, fights.end_fight,
    wounds.flip, wounds.fate, wounds.rest,
    setbacks.afflict, setbacks.relieve, setbacks.step_time,
    overrule.set_values, overrule.options,
)  # fmt: skip
_BY_MOVE = {get_type_hints(handler)["move"]: handler for handler in _HANDLERS}
_PLAYING_ON = (
    turns.EndTurn,
    calls.MakeCall,
    calls.Repeat,
    calls.Claim,
    calls.CallEveryone,
    calls.CallOpposed,
    fights.EndFight,
    wounds.Rest,
)

ANY_MOVE: Any = reduce(operator.or_, _BY_MOVE)
"""The union of every kind of move, for parsing."""


def apply(game: RpgState, deck: HeroDeck, move: Move, stamp: Stamp) -> tuple[RpgState, list[Line]]:
    """Leaves `game` as it was. Raises `Refused`, in the game's words, for a move that can't be made."""
    play = Play(
        RpgState.model_validate_json(game.model_dump_json()),
        deck,
        stamp,
        move.model_copy(deep=True),
    )
    if isinstance(move, _PLAYING_ON):
        rolls.decline_efforts(play)
    _BY_MOVE[type(move)](play, play.move)
    upkeep.tidy(play)
    return play.game, play.lines
