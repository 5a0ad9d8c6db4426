"""Commands that wait for another person's yes."""

import itertools
from collections.abc import Callable
from dataclasses import dataclass

from gamekit.errors import NeedsConsent, Refused
from gamekit.models import Model
from gamekit.viewers import Viewer
from table.notices import Notices

WAITING_S = 120.0
MAX_EACH = 3
"""For each asker. One more replaces their oldest."""


@dataclass(frozen=True)
class Consent:
    id: str
    game: int
    command: Model
    asker: Viewer
    approver: int
    """A seat, or `GM_SEAT`."""
    question: str
    granted: frozenset[str]
    """The earlier questions about this command, each of which was answered with yes."""
    since: float

    def may_answer(self, viewer: Viewer) -> bool:
        return viewer != self.asker and (viewer.gm or viewer.seat == self.approver)


class Consents:
    def __init__(self, notices: Notices, clock: Callable[[], float]) -> None:
        self._notices, self._clock = notices, clock
        self.waiting: tuple[Consent, ...] = ()
        self._ids = itertools.count(1)

    def ask(
        self, game: int, command: Model, asker: Viewer, need: NeedsConsent, granted: frozenset[str]
    ) -> None:
        own = [one for one in self.waiting if one.asker == asker]
        for old in [one for one in own if one.command == command] or own[: 1 - MAX_EACH]:
            self.remove(old)
        name, now = f"consent{next(self._ids)}", self._clock()
        self.waiting += (
            Consent(name, game, command, asker, need.approver, str(need), granted, now),
        )

    def find(self, consent_id: str, viewer: Viewer) -> Consent:
        for one in self.waiting:
            if one.id == consent_id and (one.asker == viewer or one.may_answer(viewer)):
                return one
        raise Refused("That is no longer being asked.")

    def remove(self, consent: Consent) -> None:
        self.waiting = tuple(one for one in self.waiting if one is not consent)

    @property
    def needs_expiring(self) -> bool:
        return any(self._clock() - one.since >= WAITING_S for one in self.waiting)

    def expire(self, open_game: int) -> None:
        for one in self.waiting:
            if one.game != open_game or self._clock() - one.since >= WAITING_S:
                self.remove(one)
                self._notices.tell("answer", "Nobody answered, so it was not done.", one.asker)
