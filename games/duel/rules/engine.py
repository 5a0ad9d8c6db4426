"""The rules as one function: a duel and a move give the next duel and its history."""

from gamekit.errors import Refused
from gamekit.history import Line, Stamp
from gamekit.play import Handlers, Move
from games.duel.rules import (
    answers,
    battle,
    by_hand,
    counter,
    damage,
    entering,
    opening,
    playing,
    tasks,
    timing,
    tokens,
    turns,
)
from games.duel.rules.cards import DuelDeck
from games.duel.rules.latest import note_latest
from games.duel.rules.play import DuelPlay, SeatMove, TimedMove
from games.duel.rules.state import DuelState

HANDLERS = Handlers[DuelPlay](
    opening.sit, opening.mulligan, opening.set_rules, opening.concede, opening.rematch,
    playing.play_card, playing.activate, turns.pass_, turns.hold,
    battle.attack, battle.block, damage.divide,
    answers.choose, answers.reveal, answers.discard, by_hand.by_hand, tokens.lay_token,
    entering.enter_card, counter.adjust, counter.spend, counter.open_battle,
)  # fmt: skip
_MAX_STEPS = 2000
_NEED_CARDS = (
    playing.PlayCard, playing.Activate, battle.DeclareAttack, battle.Block, answers.Discard,
    by_hand.ByHand, tokens.LayToken, entering.EnterCard,
)  # fmt: skip


def apply(
    game: DuelState, deck: DuelDeck, move: Move, stamp: Stamp
) -> tuple[DuelState, list[Line]]:
    """Leaves `game` as it was. Raises `Refused`, naming the rule, for a move that can't be made."""
    play = played(game, deck, move, stamp)
    return play.game, play.lines


def played(game: DuelState, deck: DuelDeck, move: Move, stamp: Stamp) -> DuelPlay:
    if game.settings.counter and isinstance(move, _NEED_CARDS):
        raise Refused("In counter mode the kit follows no cards. Change health and gold by hand.")
    if isinstance(move, TimedMove) and move.moment != game.moment:
        raise Refused("The duel has moved on since. Look again.")
    play = DuelPlay(game, deck, stamp, move)
    HANDLERS.handle(play, move)
    _go_on(play)
    tokens.restack(play.game)
    if not isinstance(move, tokens.LayToken | turns.Hold | counter.Adjust):
        play.game.moment = play.new_id("m")
    if isinstance(move, SeatMove) and not isinstance(move, tokens.LayToken | turns.Hold):
        note_latest(play, move.seat)
    return play


def _go_on(play: DuelPlay) -> None:
    """Does all that needs no player."""
    game = play.game
    for _ in range(_MAX_STEPS):
        if game.outcome:
            _close(game)
            return
        if game.question or not (tasks.work(play) or _next_phase(play)):
            return
    raise Refused("These cards set each other off without end. Change one, or play it by hand.")


def _next_phase(play: DuelPlay) -> bool:
    game = play.game
    if timing.may_cut_in(game, game.priority):
        timing.hand_over(play)
    elif game.phase == "blocks":
        return battle.await_blockers(play)
    elif game.phase == "damage" and game.battle and not game.settings.counter:
        damage.deal(play, game.battle)
    elif game.phase == "ending":
        turns.end_turn(play)
    else:
        return False
    return True


def _close(game: DuelState) -> None:
    if game.event:
        game.seat(game.event.owner).discard.append(game.event.card)
    for seat in game.seats:
        seat.owes = 0
    game.phase, game.battle, game.event, game.question = "over", None, None, None
    game.tasks, game.triggers, game.chores, game.passing = [], [], [], []
