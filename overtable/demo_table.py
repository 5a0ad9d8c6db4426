"""The demo's hands on the simulated table: they throw dice, and move and turn the printed pieces."""

import random
import threading
from collections.abc import Callable, Mapping
from dataclasses import dataclass, replace
from typing import Any, Literal

from device.camera.messages import Act, Lay, SimulatedPiece
from device.camera.process import CameraProcess
from gamekit import markers
from gamekit.errors import Refused
from table.snapshot import Snapshot
from webui.services import PieceMove

TABLE_MM = (900.0, 506.25)


@dataclass(frozen=True)
class Movable:
    """A piece, on the table or beside it. The place of its middle is in millimetres."""

    name: str
    face: int | str
    x: float
    y: float
    angle: float = 0
    back: int | None = None
    face_up: bool = True
    on_table: bool = True
    """If not, `x` and `y` are where it goes when it is brought on."""
    group: str = ""
    """What it is listed under while it is off the table."""
    size: tuple[float, float] = markers.CARD_MM


Layer = Callable[[Snapshot[Any, Any]], list[Movable]]
"""Lays the table for a game."""
Tender = Callable[[Snapshot[Any, Any], list[Movable]], list[Movable]]
"""Moves the pieces after the game has moved on."""


class DemoHands:
    def __init__(
        self, camera: CameraProcess, layers: Mapping[str, Layer], tenders: Mapping[str, Tender]
    ) -> None:
        self._camera, self._layers, self._tenders = camera, layers, tenders
        self._state: object = None
        self._moving = threading.Lock()
        self._game: int | None = None
        self._has_tray = True
        self._pieces: dict[str, Movable] = {}
        """By name, the lowest first."""

    def follow(self, snapshot: Snapshot[Any, Any]) -> None:
        """Lays the table again when another game is opened."""
        with self._moving:
            if self._game != (game := snapshot.games[0]).id:
                self._game, self._has_tray = game.id, snapshot.referee.has_dice
                self._pieces = {piece.name: piece for piece in self._layers[game.kind](snapshot)}
                self._lay(afresh=True)
            elif snapshot.game is not self._state and (tend := self._tenders.get(game.kind)):
                self._pieces = {p.name: p for p in tend(snapshot, list(self._pieces.values()))}
                self._lay()
            self._state = snapshot.game

    def act(self, what: Literal["throw", "cock", "nudge", "scoop"], dice: int) -> list[int]:
        """The faces go to the simulated player only: the game learns them from the pictures."""
        faces = random.choices(range(1, 7), k=dice)
        self._camera.send(Act(what, tuple(faces)))
        return faces

    def pieces(self) -> list[dict[str, Any]]:
        width, height = TABLE_MM
        with self._moving:
            return [
                {
                    "name": piece.name, "group": piece.group, "on_table": piece.on_table,
                    "x": piece.x / width, "y": piece.y / height, "angle": piece.angle,
                    "width": piece.size[0] / width, "height": piece.size[1] / height,
                    "face_up": piece.face_up, "has_back": piece.back is not None,
                }
                for piece in self._pieces.values()
            ]  # fmt: skip

    def move(self, move: PieceMove) -> None:
        with self._moving:
            if not (piece := self._pieces.pop(move.name, None)):
                raise Refused("The demo has no such piece.")
            x, y = move.x * TABLE_MM[0], move.y * TABLE_MM[1]
            face_up = move.face_up or piece.back is None
            self._pieces[piece.name] = replace(
                piece, x=x, y=y, angle=move.angle, face_up=face_up, on_table=move.on_table
            )
            self._lay()

    def _lay(self, afresh: bool = False) -> None:
        lying = tuple(
            SimulatedPiece(p.face if p.face_up or p.back is None else p.back, p.x, p.y, p.angle)
            for p in self._pieces.values()
            if p.on_table
        )
        self._camera.send(Lay(lying, self._has_tray))
        if afresh:
            self._camera.look_afresh()
