"""Which LEDs are lit at a given time. A pattern is a string of beats: `#` lit, `.` dark."""

import math
from collections.abc import Mapping
from dataclasses import dataclass, field

BEAT_S = 0.1


@dataclass(frozen=True)
class _Playback:
    pattern: str
    since: float
    flash: str = ""
    """Played once, before the pattern."""

    def at(self, t: float) -> tuple[bool, float]:
        """Whether the LED is lit, and when that may next change."""
        beat = max(0, math.floor((t - self.since) / BEAT_S + 1e-6))
        if beat < len(self.flash):
            ahead = self.flash[beat:] + self.pattern
        else:
            ahead = (self.pattern * 2)[(beat - len(self.flash)) % len(self.pattern) :]
        same = len(ahead) - len(ahead.lstrip(ahead[0]))
        changes = math.inf if same == len(ahead) else self.since + (beat + same) * BEAT_S
        return ahead[0] == "#", changes


@dataclass(frozen=True)
class Blinker:
    """Each LED's pattern. Immutable, so one thread can read it while another replaces it."""

    _playbacks: Mapping[str, _Playback] = field(default_factory=dict)

    def with_patterns(
        self, patterns: Mapping[str, str], flashes: Mapping[str, str], t: float
    ) -> "Blinker":
        """An unchanged pattern keeps its phase. A new one starts at once, and ends any flash."""

        def playback(led: str) -> _Playback:
            pattern, old = patterns.get(led, "."), self._playbacks.get(led, _Playback(".", t))
            if old.pattern == pattern and led not in flashes:
                return old
            return _Playback(pattern, t, flashes.get(led, ""))

        return Blinker({led: playback(led) for led in {*self._playbacks, *patterns, *flashes}})

    def levels_at(self, leds: list[str], t: float) -> tuple[dict[str, bool], float]:
        """The levels of `leds`, and when the next of them changes."""
        now = {led: self._playbacks[led].at(t) for led in leds if led in self._playbacks}
        levels = {led: led in now and now[led][0] for led in leds}
        return levels, min((changes for _, changes in now.values()), default=math.inf)
