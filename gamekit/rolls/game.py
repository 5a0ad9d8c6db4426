"""What a game with dice has beyond any other."""

from abc import abstractmethod
from collections.abc import Iterable, Sequence
from typing import Any, TypeVar

from gamekit.actions import Action, AmendRoll, Reaction
from gamekit.context import Context, InputContext
from gamekit.errors import Forbidden
from gamekit.game import Game
from gamekit.history import Line, Stamp
from gamekit.models import D, Model
from gamekit.play import Move
from gamekit.rolls.commands import SetDice, ThrowDice
from gamekit.rolls.cues import call_cues, roll_cues
from gamekit.rolls.permissions import player_may_roll
from gamekit.rolls.state import RollState
from gamekit.rolls.throws import DiceThrown, throw_move
from gamekit.viewers import Viewer
from gamekit.views import Cue, Sound

T = TypeVar("T", bound=RollState[Any, Any])


class DiceGame(Game[T, D]):
    """Its commands include `RollMove` and `RollCommand`, its rules hand each `RollMove` to a
    `RollFlow`, and its view is a `DiceView`."""

    @abstractmethod
    def dice_wanted(self, state: T, deck: D, call: Any) -> int:
        """The size of a call's whole pool."""

    def usual_pool(self, state: T) -> int:
        """How many dice the demo throws when none are called for."""
        return 6

    def reapply(self, state: T, deck: D, move: Any, stamp: Stamp) -> tuple[T, list[Line]]:
        """Makes a move again after an earlier roll was corrected. A refusal drops it."""
        return self.apply(state, deck, move, stamp)

    def roll_set_by(self, move: Model, state: T) -> str | None:
        """The roll whose dice a move set, given the state after it."""
        if isinstance(move, ThrowDice):
            return str(state.rolls[-1].id)
        return move.roll if isinstance(move, SetDice) else None

    def keeps_redo(self, move: Model) -> bool:
        return isinstance(move, ThrowDice) and not move.call

    def imported(self, state: T) -> T:
        rolls = [
            roll.model_copy(update={"photo": None, "source": roll.came_from})
            if roll.photo
            else roll
            for roll in state.rolls
        ]
        return state.model_copy(update={"rolls": rolls})

    def allows(self, context: Context[T, D], viewer: Viewer, command: Model) -> None:
        if viewer.gm:
            return
        name = self.seats(context.state).get(viewer.seat or 0)
        if (
            not name
            or (isinstance(command, Move) and command.overrule)
            or not (
                player_may_roll(viewer, context.state, command, name)
                or self.player_may(context, viewer, command)
            )
        ):
            raise Forbidden("Only the GM can do that. Players act for their own seat.")

    def player_may(self, context: Context[T, D], viewer: Viewer, command: Model) -> bool:
        """Whether a seated player may send one of the game's own commands."""
        return False

    def visible_lines(self, lines: Iterable[Line], state: T, viewer: Viewer) -> list[Line]:
        secret = set() if viewer.gm else set(state.secret_rolls)
        return [
            one for one in super().visible_lines(lines, state, viewer) if one.roll not in secret
        ]

    def sees_photo(self, state: T, viewer: Viewer, photo: str) -> bool:
        return viewer.gm or any(roll.photo == photo and not roll.secret for roll in state.rolls)

    def announce(self, roll: Any) -> tuple[str, Sound]:
        """The sentence and the sound for a scored `RollView`."""
        return f"{roll.summary}.", "read"

    def cues(self, before: Any, after: Any) -> list[Cue]:
        return [*roll_cues(before, after, self.announce), *call_cues(before, after)]

    def move_for(self, event: DiceThrown) -> ThrowDice:
        return throw_move(event)

    def on_input(self, context: InputContext[T, D], event: object) -> Sequence[Action]:
        if not isinstance(event, DiceThrown):
            return []
        reaction, move = Reaction(context, self.apply), self.move_for(event)
        if event.amends is not None:
            # An undone roll is not brought back.
            if roll := context.state.find_roll(event.amends):
                question = {"call": None, "who": roll.who, "doubt": "changed after it was scored"}
                return [AmendRoll(roll.id, event.thrown, move.model_copy(update=question))]
        elif not event.placed:
            reaction.play(move)
        elif move.call:
            reaction.play(move.model_copy(update={"doubt": "set down by hand, not thrown"}))
        return reaction.actions
