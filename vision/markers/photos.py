"""One photo that may show printed cards as well as dice."""

import math
from collections.abc import Sequence
from dataclasses import replace

from vision.arrays import Picture
from vision.dice.reader import DiceReader
from vision.markers.codes import Marker, without_print
from vision.quality import is_burnt_out
from vision.sightings import Die, Doubt, Reading, UnreadDie


def dice_beside(
    printed: Sequence[Marker], reader: DiceReader, picture: Picture, die_px: float | None = None
) -> Reading:
    """Six cards on a sheet can look like one huge die, but no die has a marker on its face."""

    def is_clear(die: Die | UnreadDie) -> bool:
        return not any(
            marker.side < die.size / 2 and math.dist((die.x, die.y), marker.middle) < die.size * 0.7
            for marker in printed
        )

    reading = reader.read(without_print(picture, printed), die_px)
    doubt = Doubt.TOO_BRIGHT if is_burnt_out(picture) else None
    return Reading(
        tuple(replace(die, doubt=die.doubt or doubt) for die in reading.dice if is_clear(die)),
        tuple(filter(is_clear, reading.maybes)),
        tuple(filter(is_clear, reading.unread)),
    )
