"""Runs the buttons and LEDs on one thread: it reports gestures and plays blink patterns."""

import logging
import math
import threading
import time
from collections import deque
from collections.abc import Callable, Iterator, Mapping
from typing import Any, TypeVar

from device.panel.blinking import Blinker
from device.panel.gestures import Gesture, GestureRecognizer
from device.panel.settings import PanelSettings, in_words
from device.panel.wiring import Wiring

T = TypeVar("T")
_RETRY_S = 1.0
_log = logging.getLogger(__name__)


class Panel:
    """Owns `pins`, a gpiozero pin factory.

    Handlers run on the panel's thread, and must not block for long. No other method waits for a
    handler, so a handler may take a lock that is held around `show`, `close` or `levels_after`."""

    def __init__(
        self, settings: PanelSettings, pins: Any, clock: Callable[[], float] = time.monotonic
    ) -> None:
        self._clock = clock
        self._edges: deque[tuple[str, bool, float]] = deque()
        self._recognizer, self._blinker = GestureRecognizer(), Blinker()
        self._on_gesture: Callable[[Gesture], None] = lambda _: None
        self._on_troubles: Callable[[list[str]], None] = lambda _: None
        self._wake, self._blinker_lock = threading.Event(), threading.Lock()
        self._leds_lock, self._closed = threading.Condition(), False
        self._step_lock = threading.Lock()
        """Keeps gestures in order. Only `step` takes it."""
        self._thread = threading.Thread(target=self._run, name="panel", daemon=True)
        self.wiring = Wiring(settings, pins, self._queue_edge)
        self.levels = dict.fromkeys(self.wiring.leds, False)
        self.troubles: list[str] = []
        for name, button in self.wiring.buttons.items():
            if button.is_active:
                self._recognizer.mark_stuck(name)

    def start(
        self, on_gesture: Callable[[Gesture], None], on_troubles: Callable[[list[str]], None]
    ) -> None:
        self._on_gesture, self._on_troubles = on_gesture, on_troubles
        self._thread.start()

    def close(self) -> None:
        with self._leds_lock:
            self._closed = True
            self._leds_lock.notify_all()
            self.wiring.close()
        self._wake.set()

    def show(self, patterns: Mapping[str, str], flashes: Mapping[str, str] | None = None) -> None:
        """An LED that is not named goes dark. Each of `flashes` is played once."""
        with self._blinker_lock:
            self._blinker = self._blinker.with_patterns(patterns, flashes or {}, self._clock())
        # Writing from this thread is quicker than waking the panel's, which competes for the GIL.
        if self._leds_lock.acquire(blocking=False):
            try:
                self._write_leds()
            finally:
                self._leds_lock.release()
        self._wake.set()

    def levels_after(self, lit: set[str], seconds: float) -> dict[str, bool]:
        """Waits until the lit LEDs are other than `lit`, or for `seconds`."""

        def changed() -> bool:
            return self._closed or lit != {led for led, level in self.levels.items() if level}

        with self._leds_lock:
            self._leds_lock.wait_for(changed, seconds)
            return self.levels

    def step(self) -> float:
        """Reports gestures and updates the LEDs. Returns the time of the next step."""
        with self._step_lock:
            return math.inf if self._closed else self._step()

    def _step(self) -> float:
        for gesture in self._new_gestures():
            _call_handler(self._on_gesture, gesture)
        with self._leds_lock:
            next_change, led_faults = self._write_leds()
        stuck = [
            f"The {in_words(button)} button is stuck down, or its wires touch. It is ignored until it comes up."
            for button in self._recognizer.stuck
        ]
        if (troubles := [*self.wiring.faults, *stuck, *led_faults]) != self.troubles:
            self.troubles = troubles
            _call_handler(self._on_troubles, troubles)
        return min(next_change, self._recognizer.next_deadline)

    def _run(self) -> None:
        while not self._closed:
            self._wake.clear()
            next_step = self.step()
            self._wake.wait(None if next_step == math.inf else next_step - self._clock())

    def _queue_edge(self, button: str, down: bool) -> None:
        # Runs on lgpio's one callback thread. An exception here would silence every button.
        self._edges.append((button, down, self._clock()))
        self._wake.set()

    def _new_gestures(self) -> Iterator[Gesture]:
        recognizer, now = self._recognizer, self._clock()
        while self._edges:
            button, down, t = self._edges.popleft()
            yield from recognizer.advance_to(t)
            yield from recognizer.pressed(button, t) if down else recognizer.released(button, t)
        yield from recognizer.advance_to(now)

    def _write_leds(self) -> tuple[float, list[str]]:
        """Returns when a level next changes, and any fault. The caller holds `_leds_lock`."""
        if self._closed:
            return math.inf, []
        levels, next_change = self._blinker.levels_at(self.wiring.leds, self._clock())
        try:
            self.wiring.write(levels)
        except Exception as error:  # the buttons must keep working when an LED fails
            return self._clock() + _RETRY_S, [f"The LEDs can't be set: {error}."]
        if levels != self.levels:
            self.levels = levels
            self._leds_lock.notify_all()
        return next_change, []


def _call_handler(handler: Callable[[T], None], argument: T) -> None:
    try:
        handler(argument)
    except Exception:
        _log.exception("the panel's handler failed on %s", argument)
