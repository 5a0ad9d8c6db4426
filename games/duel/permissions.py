"""Who may send which command, and when the other player has to agree.

A GM's device with no seat is the tablet that both players share, or a script: it acts for both.
"""

from typing import NoReturn

from gamekit.commands import AnswerConsent, Dismiss, Step
from gamekit.context import Context
from gamekit.errors import Forbidden, NeedsConsent
from gamekit.history import Stamp
from gamekit.models import Model
from gamekit.play import Move
from gamekit.viewers import Viewer
from games.duel.commands import IgnoreCard
from games.duel.inputs.card_tracker import tracking_of
from games.duel.rules.answers import Choose
from games.duel.rules.by_hand import ByHand
from games.duel.rules.cards import DuelDeck
from games.duel.rules.engine import played
from games.duel.rules.entered import with_entered
from games.duel.rules.entering import EnterCard
from games.duel.rules.opening import JoinDuel, SetRules
from games.duel.rules.play import DuelPlay, SeatMove
from games.duel.rules.state import DuelState
from games.duel.rules.terms import other

DuelContext = Context[DuelState, DuelDeck]
_OWN_SEAT = "A phone acts for its own seat. The shared tablet acts for both."


def check(context: DuelContext, viewer: Viewer, command: Model) -> None:
    if not (seat := viewer.seat):
        if not viewer.gm:
            raise Forbidden(_OWN_SEAT)
    elif isinstance(command, Step):
        _check_step(context, seat, command)
    elif isinstance(command, Dismiss):
        if context.objection and context.objection.seat == other(seat):
            raise Forbidden("That message is for the other player.")
    elif isinstance(command, IgnoreCard):
        track = tracking_of(context).tracks.get(command.card)
        if track and track.at.seat != seat:
            _ask(context, seat, "the kit to ignore a card on your side.")
    elif isinstance(command, JoinDuel):
        if not viewer.gm:
            raise Forbidden(_OWN_SEAT)
    elif isinstance(command, Move):
        _check_move(context, seat, command)
    elif not (viewer.gm or isinstance(command, AnswerConsent)):
        raise Forbidden("Only the device that runs the kit can do that.")


def _ask(context: DuelContext, seat: int, what: str) -> NoReturn:
    raise NeedsConsent(other(seat), f"{context.state.player(seat)} asks {what}")


def _has_opponent(context: DuelContext) -> bool:
    return len(context.state.seats) > 1


def _check_step(context: DuelContext, seat: int, command: Step) -> None:
    """A stale entry is left for the journal to refuse."""
    step = context.undo if command.type == "undo" else context.redo
    if not step or step.entry != command.entry or step.move.get("seat") == seat:
        return
    if _has_opponent(context):
        verb = "take back" if command.type == "undo" else "redo"
        _ask(context, seat, f"to {verb}: {' '.join(line.text for line in step.lines[:2])}")


def _check_move(context: DuelContext, seat: int, move: Move) -> None:
    if isinstance(move, SeatMove) and move.seat != seat:
        raise Forbidden(_OWN_SEAT)
    game = context.state
    by_tool = isinstance(move, ByHand) or (
        isinstance(move, Choose) and bool(game.tasks) and game.tasks[0].card is None
    )
    may_touch_both = by_tool or move.overrule or isinstance(move, SetRules | EnterCard)
    if not (may_touch_both and _has_opponent(context)):
        return
    trial = played(game, context.deck, move, Stamp(0))  # so nobody is asked about a refused move
    result = _result(trial)
    if trial.allowed:
        _ask(context, seat, f"you to allow this: {result} The rule: {' '.join(trial.allowed)}")
    if isinstance(move, SetRules):
        if game.turn and not game.outcome and trial.game.settings != game.settings:
            _ask(context, seat, f"to change the rules: {trial.lines[0].text}")
    elif by_tool and _side(game, other(seat)) != _side(trial.game, other(seat)):
        _ask(context, seat, f"to do this by hand: {result}")
    elif (
        isinstance(move, EnterCard)
        and move.card in with_entered(context.deck, game.entered).by_marker
    ):
        _ask(context, seat, f"to correct a card: {trial.lines[-1].text}")


def _result(trial: DuelPlay) -> str:
    lines = [line for line in trial.lines if not line.text.endswith(tuple(trial.allowed))]
    told = [line.text for line in lines if line.weight != "aside"] or [line.text for line in lines]
    return " ".join(told[:6])


def _side(game: DuelState, seat: int) -> object:
    """All that is one player's, and the outcome, which is both players'."""
    champions = [one for one in game.champions if seat in (one.seat, one.owner)]
    own = [one.model_dump(exclude={"shown_by"}) for one in champions]
    return game.seat(seat), own, game.outcome
