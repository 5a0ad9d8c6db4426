"""One reading from several frames of dice at rest."""

from collections import Counter, deque
from collections.abc import Sequence
from dataclasses import replace
from statistics import median

from vision.dice.located import apart
from vision.dice.reader import DiceReader
from vision.dice.throws.tracker import shows
from vision.frames import Frame
from vision.landings import NO_FACE, FacelessDie, like_no_other
from vision.printed import without_cards
from vision.sightings import Die, Doubt, Expected, Reading

_REMEMBERED = 8
_Known = tuple[Frame, float | None, Reading]
"""A frame, the size of dice that it was searched for, and what was read."""


class SteadyReader:
    def __init__(self, reader: DiceReader, expected: Expected) -> None:
        self._reader, self.expected = reader, expected
        self._latest: _Known | None = None
        self.earlier: deque[Die] = deque(maxlen=_REMEMBERED)
        """The last dice thrown, or seen at the start. How they leant tells a cocked die from a camera that is aslant."""

    def plain_frame(self, frames: Sequence[Frame], die_px: float | None) -> Frame | None:
        """The one of `frames` that has just been read, if it left no doubt for another to settle."""
        if not self._latest or self._latest[1] != die_px:
            return None
        frame, _, reading = self._latest
        return frame if any(one is frame for one in frames) and reading.sure else None

    def read(self, frames: Sequence[Frame], die_px: float | None) -> Reading:
        """Reads the last and first frames, and the middle one too if those leave any doubt."""
        known = self._latest
        self._latest = (frames[-1], die_px, last := self._read(frames[-1], die_px, known))
        if not (seen := last.dice + last.maybes) or len(frames) == 1:
            return last
        die_px = die_px or median(die.size for die in seen)
        readings = [last, _unlike(self._read(frames[0], die_px, known))]
        if _is_open(_agreed(readings)) and len(frames) > 2:
            readings.append(_unlike(self._read(frames[len(frames) // 2], die_px, known)))
        return _agreed(readings)

    def _read(self, frame: Frame, die_px: float | None, known: _Known | None) -> Reading:
        if known and known[0] is frame and known[1] == die_px:
            return known[2]
        reading = self._reader.read(frame.picture, die_px, self.expected, self.earlier)
        if reading.unread:  # a card passes for a die with a picture on it
            reading = without_cards(reading, frame.printed())
        # What was passed over could be a die: it counts against a roll only if it rolled in with it.
        return Reading(
            (*reading.dice, *map(FacelessDie.of, reading.unread)),
            (*reading.maybes, *map(FacelessDie.of, reading.passed_over)),
        )


def _unlike(reading: Reading) -> Reading:
    return Reading(tuple(map(like_no_other, reading.dice)), reading.maybes)


def _is_open(reading: Reading) -> bool:
    """Another frame might settle it. None would read a spare d20."""
    return any(die.doubt and die.face != NO_FACE for die in reading.dice + reading.maybes)


def _agreed(readings: Sequence[Reading]) -> Reading:
    groups: list[list[Die]] = []
    for die in (die for reading in readings for die in reading.dice + reading.maybes):
        if group := next((group for group in groups if apart(group[0], die) < 0.5), None):
            group.append(die)
        else:
            groups.append([die])
    counted = {die for reading in readings for die in reading.dice}
    dice, maybes = [], []
    for group in groups:
        if 2 * sum(die in counted for die in group) > len(readings):
            dice.append(_voted(group, len(readings)))
        elif 2 * len(group) >= len(readings) or any(die.sure for die in group):
            maybes.append(replace(group[0], doubt=Doubt.MAYBE_NO_DIE))
    return Reading(tuple(dice), tuple(maybes))


def _voted(group: list[Die], frames: int) -> Die:
    winner, votes = Counter(map(shows, group)).most_common(1)[0]
    doubts = [die.doubt for die in group if die.doubt]
    sure = votes == len(group) and 2 * (votes - len(doubts)) > frames
    die = next(die for die in group if shows(die) == winner)
    return replace(die, doubt=None if sure else next(iter(doubts), Doubt.UNCLEAR))
