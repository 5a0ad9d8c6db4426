"""Which LEDs are lit at a given moment. A rhythm is a string of beats: `#` lit, `.` dark."""

import math
from collections.abc import Mapping
from dataclasses import dataclass, field

BEAT_S = 0.1


@dataclass(frozen=True)
class _Playing:
    rhythm: str
    since: float
    flash: str = ""
    """Played once, before the rhythm."""

    def at(self, t: float) -> tuple[bool, float]:
        """Whether the LED is lit, and when that may next change."""
        beat = max(0, math.floor((t - self.since) / BEAT_S + 1e-6))
        if beat < len(self.flash):
            ahead = self.flash[beat:] + self.rhythm
        else:
            ahead = (self.rhythm * 2)[(beat - len(self.flash)) % len(self.rhythm) :]
        same = len(ahead) - len(ahead.lstrip(ahead[0]))
        changes = math.inf if same == len(ahead) else self.since + (beat + same) * BEAT_S
        return ahead[0] == "#", changes


@dataclass(frozen=True)
class Rhythms:
    """Replaced whole, so one thread can draw while another shows something new."""

    _playing: Mapping[str, _Playing] = field(default_factory=dict)

    def showing(
        self, rhythms: Mapping[str, str], flashes: Mapping[str, str], t: float
    ) -> "Rhythms":
        """A rhythm that stays keeps its step. A new one starts at once, and ends any flash."""

        def playing(led: str) -> _Playing:
            rhythm, old = rhythms.get(led, "."), self._playing.get(led, _Playing(".", t))
            if old.rhythm == rhythm and led not in flashes:
                return old
            return _Playing(rhythm, t, flashes.get(led, ""))

        return Rhythms({led: playing(led) for led in {*self._playing, *rhythms, *flashes}})

    def at(self, leds: list[str], t: float) -> tuple[dict[str, bool], float]:
        """The levels of `leds`, and when the next of them changes."""
        now = {led: self._playing[led].at(t) for led in leds if led in self._playing}
        levels = {led: led in now and now[led][0] for led in leds}
        return levels, min((changes for _, changes in now.values()), default=math.inf)
