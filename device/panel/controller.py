"""Buttons and LEDs: gestures out and rhythms in, both served by one thread that sleeps between."""

import logging
import math
import threading
import time
from collections import deque
from collections.abc import Callable, Iterable, Mapping
from typing import Any

from device.panel.gestures import Gesture, Gestures
from device.panel.rhythms import Rhythms
from device.panel.settings import PanelSettings, in_words
from device.panel.wiring import Wiring

_RETRY_S = 1.0
_log = logging.getLogger(__name__)


class Panel:
    """Owns `pins`, a gpiozero pin factory. Handlers run on the panel's thread, and must not wait."""

    def __init__(
        self, settings: PanelSettings, pins: Any, clock: Callable[[], float] = time.monotonic
    ) -> None:
        self._clock = clock
        self._edges: deque[tuple[str, bool, float]] = deque()
        self._gestures, self._rhythms = Gestures(), Rhythms()
        self._on_gesture: Callable[[Gesture], None] = lambda _: None
        self._on_troubles: Callable[[list[str]], None] = lambda _: None
        self._wake, self._showing = threading.Event(), threading.Lock()
        self._stepping, self._closed = threading.Condition(), False
        self._thread = threading.Thread(target=self._run, name="panel", daemon=True)
        self.wiring = Wiring(settings, pins, self._edge)
        self.levels = dict.fromkeys(self.wiring.leds, False)
        self.troubles: list[str] = []
        for name, button in self.wiring.buttons.items():
            if button.is_active:
                self._gestures.found_down(name)

    def start(
        self, on_gesture: Callable[[Gesture], None], on_troubles: Callable[[list[str]], None]
    ) -> None:
        self._on_gesture, self._on_troubles = on_gesture, on_troubles
        self._thread.start()

    def close(self) -> None:
        with self._stepping:
            self._closed = True
            self._stepping.notify_all()
            self.wiring.close()
        self._wake.set()

    def show(self, rhythms: Mapping[str, str], flashes: Mapping[str, str] | None = None) -> None:
        """An LED that is not named goes dark. Each of `flashes` is played once."""
        with self._showing:
            self._rhythms = self._rhythms.showing(rhythms, flashes or {}, self._clock())
        # Drawn here if it can be: the panel's thread would wait its turn behind every phone's.
        if self._stepping.acquire(blocking=False):
            try:
                if not self._closed:
                    self._draw()
            finally:
                self._stepping.release()
        self._wake.set()

    def levels_after(self, lit: set[str], seconds: float) -> dict[str, bool]:
        """Waits until the lit LEDs are other than `lit`, or for `seconds`."""

        def changed() -> bool:
            return self._closed or lit != {led for led, level in self.levels.items() if level}

        with self._stepping:
            self._stepping.wait_for(changed, seconds)
            return self.levels

    def _edge(self, button: str, down: bool) -> None:
        # Every button shares the thread that calls this, and one exception would end it.
        self._edges.append((button, down, self._clock()))
        self._wake.set()

    def _run(self) -> None:
        while not self._closed:
            self._wake.clear()
            due = self.step()
            self._wake.wait(None if due == math.inf else due - self._clock())

    def step(self) -> float:
        """Does all that is due, and returns when more will be."""
        with self._stepping:
            if self._closed:
                return math.inf
            now = self._clock()
            while self._edges:
                button, down, t = self._edges.popleft()
                self._tell(self._gestures.time_is(t))
                self._tell((self._gestures.pressed if down else self._gestures.released)(button, t))
            self._tell(self._gestures.time_is(now))
            due, failure = self._draw()
            stuck = [
                f"The {in_words(button)} button is stuck down, or its wires touch. It is ignored until it comes up."
                for button in self._gestures.stuck
            ]
            if (troubles := [*self.wiring.faults, *stuck, *failure]) != self.troubles:
                self.troubles = troubles
                _guarded(self._on_troubles, troubles)
            return min(due, self._gestures.due)

    def _tell(self, gestures: Iterable[Gesture]) -> None:
        for gesture in gestures:
            _guarded(self._on_gesture, gesture)

    def _draw(self) -> tuple[float, list[str]]:
        levels, due = self._rhythms.at(self.wiring.leds, self._clock())
        try:
            self.wiring.write(levels)
        except Exception as error:  # the buttons must outlive a failed LED
            return self._clock() + _RETRY_S, [f"The LEDs can't be set: {error}."]
        if levels != self.levels:
            self.levels = levels
            self._stepping.notify_all()
        return due, []


def _guarded(handler: Callable[[Any], None], news: object) -> None:
    try:
        handler(news)
    except Exception:
        _log.exception("the panel's handler failed on %s", news)
