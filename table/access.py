"""Which device is the GM's and which sits where. None of this is undone with the game."""

import hashlib
import secrets
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

from gamekit.errors import Refused
from gamekit.viewers import GM, SPECTATOR, Viewer
from table.storage.database import Database

GM_SEAT = 0
ASKING_S = 120.0
MAX_REQUESTS = 12


def _digest(secret: str) -> str:
    return hashlib.sha256(secret.encode()).hexdigest()


def invite(folder: Path) -> str:
    """A code that makes one device a GM's. It is a file, so the command line can make one too."""
    code = secrets.token_urlsafe(12)
    (folder / "invitation").write_text(_digest(code))
    return code


@dataclass(frozen=True)
class Request:
    id: str
    device: str
    seat: int
    player: str
    since: float


class Access:
    """Changed on the table's thread only. The lists are replaced whole, so any thread may read."""

    def __init__(self, database: Database, folder: Path, clock: Callable[[], float]) -> None:
        self._db, self._folder, self._clock = database, folder, clock
        self._requests: list[Request] = []
        self.standing_code: str | None = None
        """An invitation that is never used up: the demo's printed link."""
        self.reload()

    def reload(self) -> None:
        self._devices: list[tuple[str, int, str]] = self._db.execute(
            "SELECT * FROM devices"
        ).fetchall()

    @property
    def paired(self) -> bool:
        return any(seat == GM_SEAT for _, seat, _ in self._devices)

    @property
    def requests(self) -> list[Request]:
        return [request for request in self._requests if self._clock() - request.since < ASKING_S]

    def is_linked(self, seat: int, player: str) -> bool:
        return any(device[1:] == (seat, player) for device in self._devices)

    def viewer(self, token: str | None, players: dict[int, str]) -> Viewer:
        """A phone's seat holds only while the same player sits there, whichever game is open."""
        digest = _digest(token or "")
        places = [(seat, player) for device, seat, player in self._devices if device == digest]
        if (GM_SEAT, "") in places:
            return GM
        return next((Viewer(seat=at) for at, name in places if players.get(at) == name), SPECTATOR)

    def request_of(self, token: str | None) -> Request | None:
        return next(
            (request for request in self.requests if request.device == _digest(token or "")), None
        )

    def pair(self, token: str, code: str | None) -> None:
        """Makes a GM of the first to ask, or of one with a code. Anyone else waits to be let in."""
        invitation = self._folder / "invitation"
        if code and invitation.exists() and invitation.read_text() == _digest(code):
            invitation.unlink()
        elif code and self.paired and _digest(code) != _digest(self.standing_code or ""):
            raise Refused("That invitation has been used or replaced. Ask for a new one.")
        elif self.paired and not code:
            self._ask(token, GM_SEAT, "")
            return
        self._link(_digest(token), GM_SEAT, "")

    def sit(self, token: str, seat: int, player: str, newly_seated: bool) -> None:
        if newly_seated or not self.is_linked(seat, player):
            self._link(_digest(token), seat, player)
        else:
            self._ask(token, seat, player)

    def _ask(self, token: str, seat: int, player: str) -> None:
        others = [request for request in self.requests if request.device != _digest(token)]
        if len(others) >= MAX_REQUESTS:
            raise Refused("Too many devices are asking at once. Try again in two minutes.")
        self._requests = [
            *others,
            Request(secrets.token_hex(8), _digest(token), seat, player, self._clock()),
        ]

    def answer(self, request_id: str, allow: bool) -> None:
        if not (request := next((r for r in self.requests if r.id == request_id), None)):
            raise Refused("That device is no longer asking.")
        self._requests = [other for other in self._requests if other is not request]
        if allow:
            self._link(request.device, request.seat, request.player)

    def replace_gm(self, request_id: str) -> None:
        """Lets that device in, and puts every other GM's device out: a lost one is anybody's."""
        self._db.execute("DELETE FROM devices WHERE seat = ?", (GM_SEAT,))
        self.answer(request_id, allow=True)

    def _link(self, device: str, seat: int, player: str) -> None:
        if seat != GM_SEAT:  # a new phone replaces the old one
            self._db.execute("DELETE FROM devices WHERE seat = ? AND player = ?", (seat, player))
        self._db.execute("INSERT INTO devices VALUES (?, ?, ?)", (device, seat, player))
        self._requests = [request for request in self._requests if request.device != device]

    def unpair_others(self, token: str) -> None:
        self._db.execute(
            "DELETE FROM devices WHERE seat = ? AND token != ?", (GM_SEAT, _digest(token))
        )
