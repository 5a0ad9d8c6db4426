"""Every command that the table takes: the rules' moves, and those about the journal itself."""

from functools import cache
from typing import Annotated, Any, Literal

from pydantic import Field, TypeAdapter, ValidationError

from rules.common import Id, Model, Modifier, Name
from rules.tiny_epic.play import Move
from rules.tiny_epic.referee import ANY_MOVE
from rules.tiny_epic.state import MOST_DICE, Face

RowId = Annotated[int, Field(ge=0, lt=2**62)]


class Malformed(Exception):
    """Input that is not what it should be. The message names the field."""


class Step(Model):
    """Names the entry that it undoes or redoes, as the view gives it."""

    type: Literal["undo", "redo"]
    entry: RowId


class Correct(Model):
    """Confirms or changes a roll's dice. `faces` has one value for each of its dice, 0 for "not a
    die", then any that were missed. `photo` says which picture the sender was looking at."""

    type: Literal["correct"]
    roll: Id
    faces: list[Literal[0] | Face] = Field(max_length=MOST_DICE)
    photo: Id | None = None
    ruling: Modifier | None = None
    drop_later: bool = False


class KitRoll(Model):
    type: Literal["kit_roll"]
    call: Id


class NewGame(Model):
    type: Literal["new_game"]
    name: Name


class ChooseGame(Model):
    type: Literal["open_game", "delete_game"]
    game: RowId


class RenameGame(Model):
    type: Literal["rename_game"]
    game: RowId
    name: Name


Command = Move | Step | Correct | KitRoll | NewGame | ChooseGame | RenameGame


@cache
def _adapter() -> TypeAdapter[Any]:
    every = ANY_MOVE | Step | Correct | KitRoll | NewGame | ChooseGame | RenameGame
    tagged: Any = Annotated[every, Field(discriminator="type")]
    return TypeAdapter(tagged)


def parse(data: object) -> Command:
    try:
        command: Command = _adapter().validate_python(data)
    except ValidationError as error:
        raise malformed(error) from error
    return command


def malformed(error: ValidationError) -> Malformed:
    first = error.errors()[0]
    if first["type"] in ("union_tag_invalid", "union_tag_not_found") and not first["loc"]:
        return Malformed("type: not a known command")
    place = ".".join(map(str, first["loc"]))[:100]
    return Malformed(f"{place}: {first['msg']}" if place else first["msg"])
