"""Who may send which command."""

from gamekit.errors import Forbidden
from gamekit.models import Model
from gamekit.viewers import Viewer
from games.tiny_epic.commands import Correct, KitRoll
from games.tiny_epic.rules import (
    aid,
    areas,
    calls,
    draft,
    line_up,
    powers,
    rolls,
    signals,
    turns,
    wounds,
)
from games.tiny_epic.rules.play import Move
from games.tiny_epic.rules.state import Call, Roll, RollRequest, RpgState


def sees_call(viewer: Viewer, game: RpgState, call: Call) -> bool:
    return viewer.gm or not (call.secret or game.is_hidden(call.who))


def owns_call(viewer: Viewer, game: RpgState, call: Call) -> bool:
    return viewer.gm or (sees_call(viewer, game, call) and _is_own(viewer, game, call.who))


def owns_roll(viewer: Viewer, game: RpgState, roll: Roll) -> bool:
    """A throw that nobody called belongs to any player until it is claimed."""
    mine = _is_own(viewer, game, roll.who) if roll.call_id else viewer.seat is not None
    return viewer.gm or (mine and not roll.secret)


def _is_own(viewer: Viewer, game: RpgState, who: str | None) -> bool:
    return any(hero.id == who and hero.seat == viewer.seat for hero in game.heroes)


def check(viewer: Viewer, game: RpgState, command: Model) -> None:
    if viewer.gm:
        return
    if (
        not viewer.seat
        or (isinstance(command, Move) and command.overrule)
        or not _allowed(viewer, game, command)
    ):
        raise Forbidden("Only the GM can do that. Players act for their own seat.")


def _allowed(viewer: Viewer, game: RpgState, command: Model) -> bool:
    def own(who: str | None, *others: str) -> bool:
        for other in others:  # a hidden foe is refused in the same words as one that isn't there
            game.creature("" if game.is_hidden(other) else other)
        return _is_own(viewer, game, who)

    def call(call_id: str) -> bool:
        return owns_call(viewer, game, game.call(call_id))

    def roll(roll_id: str) -> bool:
        return owns_roll(viewer, game, game.roll(roll_id))

    def wish(wish: RollRequest) -> bool:
        plain = (
            not (wish.switches or wish.dice or wish.successes or wish.secret)
            and len(wish.targets) <= 1
        )
        return plain and own(wish.who, *wish.targets)

    match command:
        case draft.Keep() | draft.Redeal():
            return command.seat == viewer.seat
        case draft.NewHero():
            return command.seat == viewer.seat and not command.cards
        case draft.Describe() | wounds.Flip() | powers.Sustain() | aid.Defend() | areas.Walk():
            return own(command.who)
        case signals.RaiseHand() | signals.Offer() | line_up.StepUp():
            return own(command.who)
        case signals.OwnThrow():
            return roll(command.roll) and own(command.who)
        case powers.UsePower():
            return own(command.who, *command.targets)
        case aid.Aid():
            return own(command.who, command.ally)
        case calls.MakeCall():
            return wish(command)
        case calls.Repeat():
            again = game.roll(command.roll).call
            return roll(command.roll) and again is not None and own(again.who, *again.targets)
        case calls.Claim():
            return roll(command.roll) and (
                wish(command.wish) if command.wish else call(command.call or "")
            )
        case calls.SetSwitch():
            return (
                call(command.call)
                and not command.by_gm
                and (command.on or command.key not in ("range", "visibility", "cover"))
            )
        case calls.Cancel():
            return call(command.call) and (
                game.call(command.call).wish is not None or game.call(command.call).purpose == "aid"
            )
        case KitRoll() | calls.Specialise():
            return call(command.call)
        case rolls.ThrowDice():
            return (
                not command.ruling
                and not command.photo
                and (call(command.call) if command.call else own(command.who))
            )
        case rolls.Count() | rolls.Effort():
            return roll(command.roll)
        case Correct():
            return roll(command.roll) and command.ruling is None and not command.drop_later
        case turns.EndTurn():
            turn = game.turn  # one that is over is left to the rules to refuse
            return not command.to and (not turn or turn.id != command.turn or own(turn.who))
    return False
