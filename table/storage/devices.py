"""Which devices are the GM's, and which has each seat in each game. Tokens are stored hashed."""

from collections.abc import Iterable
from typing import NamedTuple

from table.storage.database import Database


class SeatLink(NamedTuple):
    seat: int
    player: str
    device: str


class Devices(NamedTuple):
    gm: list[str]
    seats: list[SeatLink]
    """In one game."""


class DeviceStore:
    def __init__(self, database: Database) -> None:
        self._db = database

    def read(self, game: int) -> Devices:
        gm = self._db.execute("SELECT token FROM gm_devices")
        seats = self._db.execute("SELECT seat, player, token FROM seats WHERE game = ?", (game,))
        return Devices([device for (device,) in gm], [SeatLink(*row) for row in seats])

    def restore(self, game: int, devices: Devices) -> None:
        self.set_gms(devices.gm)
        for link in devices.seats:
            self.link(game, link)

    def add_gm(self, device: str) -> None:
        self._db.execute("DELETE FROM gm_devices WHERE token = ?", (device,))
        self._db.execute("INSERT INTO gm_devices VALUES (?)", (device,))

    def set_gms(self, devices: Iterable[str]) -> None:
        self._db.execute("DELETE FROM gm_devices")
        for device in devices:
            self.add_gm(device)

    def link(self, game: int, link: SeatLink) -> None:
        """A player has one device, and a device one seat."""
        self._db.execute(
            "DELETE FROM seats WHERE game = ? AND (seat = ? AND player = ? OR token = ?)",
            (game, *link),
        )
        self._db.execute("INSERT INTO seats VALUES (?, ?, ?, ?)", (game, *link))

    def free(self, game: int, seat: int) -> None:
        self._db.execute("DELETE FROM seats WHERE game = ? AND seat = ?", (game, seat))

    def copy_seats(self, source: int, target: int) -> None:
        self._db.execute(
            "INSERT INTO seats SELECT ?, seat, player, token FROM seats WHERE game = ?",
            (target, source),
        )
