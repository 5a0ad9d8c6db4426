"""Dice reach the game: from the tray, from a photo, from the kit itself, or corrected."""

from collections import deque
from typing import TYPE_CHECKING

from gamekit.errors import Refused
from gamekit.viewers import Viewer
from games.tiny_epic import corrections
from games.tiny_epic.commands import Correct
from games.tiny_epic.permissions import owns_call
from games.tiny_epic.rules import rolls
from games.tiny_epic.rules.pool import pool_of
from games.tiny_epic.rules.state import RolledDie, RpgState, Thrown
from vision.sightings import Photo, Reading, Throw

if TYPE_CHECKING:
    from table.session import Table


class Throws:
    def __init__(self, table: "Table") -> None:
        self._table = table
        self._last_rolls: dict[int, str] = {}
        """By tray."""
        self._moments: deque[tuple[float, str | None, str | None]] = deque(maxlen=200)

    @property
    def _game(self) -> RpgState:
        game: RpgState = self._table.journal.head.state
        return game

    def note_moment(self, game: RpgState) -> None:
        call, turn = game.current_call, game.turn
        self._moments.append(
            (self._table.clock(), call.id if call else None, turn.who if turn else None)
        )

    def _current_at(self, t: float) -> tuple[str | None, str | None]:
        """The call that was waiting at time `t`, and whose Turn it was."""
        _, call, who = next(
            (moment for moment in reversed(self._moments) if moment[0] <= t), self._moments[0]
        )
        return call, who

    def seen(self, throw: Throw) -> None:
        if throw.amends:
            self._amend(throw)
            return
        self._last_rolls.pop(throw.tray, None)
        thrown = self._table.photos.keep(throw.reading, throw.photo)
        self._last_rolls[throw.tray] = self._play(thrown, *self._current_at(throw.began))

    def _play(self, thrown: Thrown, call: str | None, who: str | None) -> str:
        move = rolls.ThrowDice(type="throw", call=call, who=who, **dict(thrown))
        return self._table.play(move).roll or ""

    def _amend(self, throw: Throw) -> None:
        # Refused if the roll was undone: the camera never brings that back.
        roll = self._game.roll(self._last_rolls.get(throw.tray, ""))
        thrown = self._table.photos.keep(throw.reading, throw.photo, replaces=roll.photo)
        try:
            self._change_dice(
                roll.id, thrown, "The throw was amended: a die came late or was thrown again."
            )
        except Refused:
            doubted = [
                die.model_copy(update={"doubt": "changed after it was scored"})
                for die in thrown.dice
            ]
            self._last_rolls[throw.tray] = self._play(
                Thrown(dice=doubted, photo=thrown.photo), None, roll.who
            )

    def uploaded(self, viewer: Viewer, t: float, reading: Reading, photo: Photo) -> None:
        """A photo that began to arrive at `t`. It answers the waiting call only if that is the sender's."""
        if not reading.dice and not reading.maybes:
            raise Refused(
                "No dice were found in that photo. Take it from above, with the pips in focus."
            )
        game, (call, who) = self._game, self._current_at(t)
        if not viewer.gm:
            hero = game.hero_at(viewer.seat or 0)
            call = next((own.id for own in game.calls if owns_call(viewer, game, own)), None)
            who = hero.id if hero else None
        self._play(self._table.photos.keep(reading, photo), call, who)

    def roll_for(self, call_id: str) -> None:
        game, table = self._game, self._table
        call = game.call(call_id)
        wanted = pool_of(game, table.journal.deck, call).dice - len(call.thrown)
        faces = sorted(table.luck.randint(1, 6) for _ in range(wanted))
        self._play(Thrown(dice=[RolledDie(face=face) for face in faces]), call.id, None)

    def correct(self, command: Correct) -> None:
        thrown = corrections.corrected(self._game.roll(command.roll), command)
        self._table.photos.note_answer(thrown)
        self._change_dice(command.roll, thrown, "The dice were corrected.", command.drop_later)

    def _change_dice(self, roll: str, thrown: Thrown, why: str, drop_later: bool = False) -> None:
        if self._game.roll(roll).status in rolls.UNCOUNTED:
            self._table.play(rolls.SetDice(type="set_dice", roll=roll, **dict(thrown)))
        else:
            corrections.replay(self._table.journal, roll, thrown, drop_later, why)
