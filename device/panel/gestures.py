"""Turns the times of button presses and releases into taps and holds. No pins, threads or clock."""

import math
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Literal

HOLD_S = 1.0
DOUBLE_TAP_S = 0.5
BOTH_S = 3.0
STUCK_S = 15.0
BOTH = "both"
"""The GM's two buttons together, which count as a button of their own."""
_PAIR = ("next", "back")


@dataclass(frozen=True)
class Gesture:
    """A press is reported as `down`, perhaps `held`, and then `up`, or `dropped` if it is cancelled."""

    what: Literal["down", "held", "up", "dropped"]
    button: str
    held_s: float | None = None
    """With `up`: how long after `held`. None for a tap."""


@dataclass
class _ButtonState:
    since: float
    state: Literal["tap", "held", "ignored", "stuck"]


class GestureRecognizer:
    def __init__(self) -> None:
        self._down: dict[str, _ButtonState] = {}
        self._released_at: dict[str, float] = {}

    @property
    def stuck(self) -> list[str]:
        return [name for name, down in self._down.items() if down.state == "stuck" and name != BOTH]

    def mark_stuck(self, button: str) -> None:
        """For a button that is already down at start. Its release is ignored."""
        self._down[button] = _ButtonState(-math.inf, "stuck")

    def pressed(self, button: str, t: float) -> Iterator[Gesture]:
        if button in self._down:
            return
        self._down[button] = _ButtonState(t, "ignored")
        if button in _PAIR and all(name in self._down and name not in self.stuck for name in _PAIR):
            for name in (*_PAIR, BOTH):
                yield from self._cancel(name)
            self._down[BOTH] = _ButtonState(t, "tap")
            yield Gesture("down", BOTH)
        elif t - self._released_at.get(button, -math.inf) >= DOUBLE_TAP_S:
            self._down[button].state = "tap"
            yield Gesture("down", button)

    def released(self, button: str, t: float) -> Iterator[Gesture]:
        self._released_at[button] = t
        yield from self._finish(button, t)
        if button in _PAIR and (both := self._down.get(BOTH)):
            if both.state == "tap":
                yield from self._cancel(BOTH)
            # Both must come up, so that something resting on both buttons does not shut the Pi down.
            if not any(name in self._down for name in _PAIR):
                yield from self._finish(BOTH, t)

    def advance_to(self, t: float) -> Iterator[Gesture]:
        for button, down in self._down.items():
            if down.state == "tap" and t >= self._held_at(button, down):
                down.state = "held"
                yield Gesture("held", button)
            if down.state != "stuck" and t >= down.since + STUCK_S:
                yield from self._cancel(button)
                down.state = "stuck"

    @property
    def next_deadline(self) -> float:
        """When a button that is down next becomes held or stuck."""
        return min(
            (
                self._held_at(button, down) if down.state == "tap" else down.since + STUCK_S
                for button, down in self._down.items()
                if down.state != "stuck"
            ),
            default=math.inf,
        )

    @staticmethod
    def _held_at(button: str, down: _ButtonState) -> float:
        return down.since + (BOTH_S if button == BOTH else HOLD_S)

    def _finish(self, button: str, t: float) -> Iterator[Gesture]:
        down = self._down.pop(button, None)
        if down and down.state == "tap":
            yield Gesture("up", button)
        elif down and down.state == "held":
            yield Gesture("up", button, t - self._held_at(button, down))

    def _cancel(self, button: str) -> Iterator[Gesture]:
        if (down := self._down.get(button)) and down.state in ("tap", "held"):
            down.state = "ignored"
            yield Gesture("dropped", button)
