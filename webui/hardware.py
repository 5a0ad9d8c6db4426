"""What the routes need of the buttons, the LEDs and the doctor."""

from collections.abc import Sequence
from typing import Any, Literal, Protocol

Examination = Literal["machine", "camera", "panel", "reader"]


class PanelService(Protocol):
    def try_out(self, lit: Sequence[str] | None) -> dict[str, Any]:
        """Keeps presses from the game for a few seconds more, and lights only `lit`. None stops."""

    def push(self, button: str, down: bool | None) -> None:
        """Works a simulated button. None is a tap."""

    def levels_after(self, lit: set[str], seconds: float) -> dict[str, bool]: ...


class DoctorService(Protocol):
    def examine(self, what: Examination) -> Sequence[Any]:
        """Findings, as dataclasses."""

    def report(self) -> bytes:
        """A zip file."""
