"""The rules as one function: a game and a move give the next game and its history."""

from gamekit.history import Line, Stamp
from gamekit.play import Handlers, Move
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
from games.tiny_epic.rules.play import Play
from games.tiny_epic.rules.state import RpgState

HANDLERS: Handlers[Play] = Handlers(
    draft.sit, draft.leave, draft.keep, draft.redeal, draft.new_hero, draft.describe,
    calls.make_call, calls.repeat, calls.claim, calls.call_everyone, calls.call_opposed,
    calls.set_switch, calls.specialise, calls.adjust_call, calls.cancel,
    rolls.handle_roll, rolls.effort, rolls.boon,
    powers.use_power, powers.sustain, aid.aid, aid.defend, areas.walk, areas.set_areas,
    turns.end_turn, turns.reorder, turns.take_turns, line_up.line_up, line_up.step_up,
    signals.hand, signals.offer, signals.own_throw,
    fights.add_foe, fights.remove_foe, fights.split, fights.save_encounter,
    fights.delete_encounter, fights.start_fight, fights.end_fight,
    wounds.flip, wounds.fate, wounds.rest,
    setbacks.afflict, setbacks.relieve, setbacks.step_time,
    overrule.set_values, overrule.options,
)  # fmt: skip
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


def apply(game: RpgState, deck: HeroDeck, move: Move, stamp: Stamp) -> tuple[RpgState, list[Line]]:
    """Leaves `game` as it was. Raises `Refused`, in the game's words, for a move that can't be made."""
    play = Play(game, deck, stamp, move)
    if isinstance(move, _PLAYING_ON):
        rolls.RpgRolls(play).decline_efforts()
    HANDLERS.handle(play, play.move)
    upkeep.tidy(play)
    return play.game, play.lines
