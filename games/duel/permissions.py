"""Who may send which command. The GM's device is the tablet that both players share."""

from gamekit.commands import Dismiss, Step
from gamekit.errors import Forbidden
from gamekit.models import Model
from gamekit.viewers import Viewer
from games.duel.commands import IgnoreCard
from games.duel.rules.opening import Rematch, SetRules
from games.duel.rules.play import SeatMove


def check(viewer: Viewer, command: Model) -> None:
    own = isinstance(command, SeatMove) and command.seat == viewer.seat
    shared = isinstance(command, Step | SetRules | Rematch | IgnoreCard | Dismiss)
    if not (viewer.gm or own or (shared and viewer.seat)):
        raise Forbidden("A phone acts for its own seat. The shared tablet acts for both.")
