"""Applies one move."""

from gamekit.history import Line, Stamp
from gamekit.models import NoDeck
from gamekit.play import BasePlay, Handlers, Move
from gamekit.rolls.commands import ThrowDice
from games.dice_table.rules import calls, table_setup, turns
from games.dice_table.rules.rolls import SeatThrow, handle_dice
from games.dice_table.rules.state import DiceTableState, TablePlay

HANDLERS = Handlers[TablePlay](
    handle_dice,
    calls.call_dice,
    calls.cancel,
    calls.throw_again,
    calls.say_kept,
    calls.claim,
    calls.set_modifier,
    turns.sit,
    turns.leave,
    turns.pass_turn,
    turns.fill_box,
    turns.start_over,
    table_setup.set_rule,
    table_setup.set_step,
    table_setup.set_counter,
    table_setup.add_tokens,
)


def apply(
    state: DiceTableState, deck: NoDeck, move: Move, stamp: Stamp
) -> tuple[DiceTableState, list[Line]]:
    if type(move) is ThrowDice:  # the kit's own roll
        move = SeatThrow(**dict(move))
    play = BasePlay(state, deck, stamp, move)
    HANDLERS.handle(play, play.move)
    return play.game, play.lines
