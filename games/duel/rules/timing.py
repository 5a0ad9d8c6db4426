"""Who may act when, and how the right to act goes back and forth in a battle's windows."""

from gamekit.errors import Refused
from games.duel.rules.play import DuelPlay
from games.duel.rules.state import WINDOWS, DuelState, Phase
from games.duel.rules.terms import other


def why_waiting(game: DuelState) -> str | None:
    """What stops everyone from playing, and can't be waved through."""
    if game.phase == "seating":
        return "The duel needs two players."
    if game.phase == "mulligan":
        return "Both players must first keep their hand or take a mulligan."
    if game.outcome:
        return "The duel is over."
    if question := game.question:
        return f"{game.player(question.seat)} must answer first. {question.text}"
    return None


def require_play(game: DuelState) -> None:
    if reason := why_waiting(game):
        raise Refused(reason)


def may_cut_in(game: DuelState, seat: int) -> bool:
    """A pass that merely stands can be taken back until the other player acts."""
    return game.phase in WINDOWS and seat in game.passing


def why_not_now(game: DuelState, seat: int) -> str | None:
    """For an event, a power, or a champion with Ambush."""
    if game.phase == "blocks":
        return "Nothing is played while blockers are declared: only before and after."
    if game.phase == "damage":
        return "Nothing is played while damage is dealt."
    if seat == game.priority or may_cut_in(game, seat):
        return None
    if game.phase == "main":
        return (
            f"It is {game.player(game.active)}'s turn, and nobody responds to a card. The other"
            " player acts after attackers, after blockers and at the offer to end the turn."
        )
    return f"{game.player(game.priority)} may play now, and has not passed yet."


def note_action(game: DuelState, seat: int) -> None:
    """Something has changed, so both players must pass afresh."""
    if game.phase == "offer" and seat == game.active:
        open_phase(game, "main", seat)
    if may_cut_in(game, seat):
        game.priority = seat
    game.played = game.played or seat == game.priority
    game.passes, game.passing = 0, []


def open_phase(game: DuelState, phase: Phase, first: int) -> None:
    game.phase, game.priority, game.played, game.passes = phase, first, False, 0


def hand_over(play: DuelPlay) -> None:
    """A pass in a window, which closes when both have passed in a row with nothing played."""
    game = play.game
    if game.played or not game.passes:
        game.passes = 0 if game.played else 1
        game.priority, game.played = other(game.priority), False
    elif game.phase == "before_blocks":
        open_phase(game, "blocks", game.defender)
    else:
        open_phase(game, "damage", game.active)
