"""What thrown dice are worth."""

from collections.abc import Sequence
from enum import StrEnum

from gamekit.wording import count

EPIC = 2
SURPRISE = 2
WORTH = (0, 0, 0, 1, 1, 1)
"""The Successes of each face from 1 to 6."""


class Outcome(StrEnum):
    FAILED = "failed"
    MORTAL = "mortal"
    NOTEWORTHY = "noteworthy"
    LEGENDARY = "legendary"


class Blow(StrEnum):
    HIT = "hit"
    SCRATCH = "scratch"
    MISS = "miss"


def successes(faces: Sequence[int], bonus: int = 0) -> int:
    return max(0, sum(WORTH[face - 1] for face in faces) + bonus)


def outcome(scored: int) -> Outcome:
    if scored >= 5:
        return Outcome.LEGENDARY
    if scored >= 3:
        return Outcome.NOTEWORTHY
    return Outcome.MORTAL if scored else Outcome.FAILED


def blow(faces: Sequence[int], defense: int, bonus: int = 0, ignored: int = 0) -> Blow:
    """Bonus Successes count as sixes, and a resistance ignores sixes first."""
    if successes(faces, bonus - ignored) >= defense:
        return Blow.HIT
    return Blow.SCRATCH if faces.count(6) + bonus - ignored > 0 else Blow.MISS


def say_successes(scored: int) -> str:
    return count(scored, "Success", "Successes")
