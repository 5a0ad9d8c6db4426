"""The commands that every game shares, and the parsing of any command."""

from functools import cache
from typing import Annotated, Any, Literal

from pydantic import Field, TypeAdapter, ValidationError

from gamekit.errors import Malformed
from gamekit.models import Id, Model, Name

RowId = Annotated[int, Field(ge=0, lt=2**62)]
GameKind = Literal["tiny-epic", "duel"]


class Step(Model):
    """Names the entry that it undoes or redoes, as the view gives it."""

    type: Literal["undo", "redo"]
    entry: RowId


class NewGame(Model):
    type: Literal["new_game"]
    name: Name
    kind: GameKind = "tiny-epic"


class ChooseGame(Model):
    type: Literal["open_game", "delete_game"]
    game: RowId


class RenameGame(Model):
    type: Literal["rename_game"]
    game: RowId
    name: Name


class Dismiss(Model):
    """Takes an objection off the screens."""

    type: Literal["dismiss"]
    objection: Id


TableCommand = Step | NewGame | ChooseGame | RenameGame | Dismiss


@cache
def _adapter(commands: Any) -> TypeAdapter[Any]:
    tagged: Any = Annotated[commands | TableCommand, Field(discriminator="type")]
    return TypeAdapter(tagged)


def parse(data: object, commands: Any) -> Model:
    """`commands` is the union of one game's own."""
    try:
        command: Model = _adapter(commands).validate_python(data)
    except ValidationError as error:
        raise malformed(error) from error
    return command


def malformed(error: ValidationError) -> Malformed:
    first = error.errors(include_url=False, include_context=False, include_input=False)[0]
    if first["type"] in ("union_tag_invalid", "union_tag_not_found") and not first["loc"]:
        return Malformed("type: not a known command in this game")
    place = ".".join(map(str, first["loc"]))[:100]
    return Malformed(f"{place}: {first['msg']}" if place else first["msg"])
