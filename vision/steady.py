"""One reading from several frames of dice at rest."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from statistics import median

from vision.frames import Frame
from vision.lying import apart
from vision.reader import DiceReader
from vision.sightings import Die, Doubt, Reading


def read_steady(reader: DiceReader, frames: Sequence[Frame], die_px: float | None) -> Reading:
    """Reads the last and first frames, and the middle one too if those leave any doubt."""
    last = reader.read(frames[-1].picture, die_px)
    if not (seen := last.dice + last.maybes) or len(frames) == 1:
        return last
    die_px = die_px or median(die.size for die in seen)
    readings = [last, reader.read(frames[0].picture, die_px)]
    if not _agreed(readings).sure and len(frames) > 2:
        readings.append(reader.read(frames[len(frames) // 2].picture, die_px))
    return _agreed(readings)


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
    face, votes = Counter(die.face for die in group).most_common(1)[0]
    doubts = [die.doubt for die in group if die.doubt]
    sure = votes == len(group) and 2 * (votes - len(doubts)) > frames
    return replace(group[0], face=face, doubt=None if sure else next(iter(doubts), Doubt.UNCLEAR))
