"""A die that is seen and not read is followed like any other, as one with no face."""

from collections.abc import Collection, Sequence

from vision.sightings import Die, Doubt, Reading, UnreadDie

UNREAD = 0


def with_unread_as_dice(reading: Reading) -> Reading:
    """What was passed over could be a die: it counts against a roll only if it rolled in with it."""
    unread, passed_over = (
        [Die(UNREAD, die.x, die.y, die.size, Doubt.UNCLEAR) for die in dice]
        for dice in (reading.unread, reading.passed_over)
    )
    return Reading((*reading.dice, *unread), (*reading.maybes, *passed_over))


def reading_of(dice: Collection[Die], maybes: Sequence[Die] = ()) -> Reading:
    return Reading(
        tuple(die for die in dice if die.face != UNREAD),
        tuple(die for die in maybes if die.face != UNREAD),
        tuple(UnreadDie(die.x, die.y, die.size) for die in (*dice, *maybes) if die.face == UNREAD),
    )
