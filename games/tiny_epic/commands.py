"""The RPG's commands: the rules' moves, and two that need the journal or the kit's own dice."""

from typing import Any, Literal

from pydantic import Field

from gamekit.models import Id, Model, Modifier
from games.tiny_epic.rules.engine import ANY_MOVE
from games.tiny_epic.rules.state import MAX_DICE, Face


class Correct(Model):
    """Confirms or changes a roll's dice. `faces` has one value for each of its dice, 0 for "not a
    die", then any that were missed. `photo` says which picture the sender was looking at."""

    type: Literal["correct"]
    roll: Id
    faces: list[Literal[0] | Face] = Field(max_length=MAX_DICE)
    photo: Id | None = None
    ruling: Modifier | None = None
    drop_later: bool = False


class KitRoll(Model):
    type: Literal["kit_roll"]
    call: Id


COMMANDS: Any = ANY_MOVE | Correct | KitRoll
