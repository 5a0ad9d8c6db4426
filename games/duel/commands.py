"""The duel's commands, and who may send them. The GM's device is the tablet that both share."""

from typing import Any, Literal

from gamekit.errors import Forbidden
from gamekit.models import Model
from gamekit.viewers import Viewer
from games.duel.rules.engine import ANY_MOVE
from games.duel.rules.opening import Rematch, SetRules
from games.duel.rules.play import SeatMove
from games.duel.rules.terms import Marker
from table.commands import Step


class IgnoreCard(Model):
    """The card may lie where it does, and means nothing until it moves."""

    type: Literal["ignore_card"]
    card: Marker


COMMANDS: Any = ANY_MOVE | IgnoreCard


def check(viewer: Viewer, command: Model) -> None:
    own = isinstance(command, SeatMove) and command.seat == viewer.seat
    shared = isinstance(command, Step | SetRules | Rematch | IgnoreCard)
    if not (viewer.gm or own or (shared and viewer.seat)):
        raise Forbidden("A phone acts for its own seat. The shared tablet acts for both.")
