"""The games that the table can run."""

from typing import Any

from games.duel.game import DuelReferee
from games.tiny_epic.game import TinyEpicReferee
from table.referee import Referee

REFEREES: dict[str, type[Referee[Any, Any]]] = {
    referee.kind: referee for referee in (TinyEpicReferee, DuelReferee)
}
