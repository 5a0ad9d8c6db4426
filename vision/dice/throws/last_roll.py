"""Which dice make up the latest roll, and whether newly thrown ones amend it or start the next."""

from dataclasses import dataclass

from vision.dice.throws.hands import Cover
from vision.dice.throws.tracker import DiceChange, TrackedDie
from vision.sightings import Die, Doubt

LATE_S = 1.25
"""A die that starts to move this soon after a roll came to rest is part of it."""
RETHROW_S = 30.0


@dataclass(frozen=True)
class Landing:
    """One coming to rest, and what it changed."""

    began: float
    t: float
    change: DiceChange
    maybes: int
    rolled: bool
    cover: Cover

    @property
    def hand(self) -> Cover | None:
        return self.cover if self.cover.has_hand else None

    @property
    def missing(self) -> int:
        """Dice that may have landed too, but were not counted."""
        return self.maybes + sum(die.doubt is Doubt.STACKED for die in self.thrown.values())

    @property
    def thrown(self) -> dict[TrackedDie, Die]:
        return {lying: lying.die for lying in self.change.thrown}


class LastRoll:
    def __init__(self, landing: Landing) -> None:
        self.dice = landing.thrown
        """Each die of the roll, as it was reported."""
        self.began, self._t = landing.began, landing.t
        self.disturbed = False
        """A die that was sure has been picked up, so the roll is over."""
        self._hand = landing.hand
        """What covered the tray when the roll was read, for as long as that hand stays."""
        self._to_throw_again = landing.missing

    def takes_in(self, landing: Landing, lying_now: list[TrackedDie]) -> bool:
        """Amends the roll if the landing belongs to it, and says whether it did."""
        self.disturbed |= any(
            die.sure and lying not in lying_now for lying, die in self.dice.items()
        )
        hand, self._hand = self._hand, self._hand if landing.hand else None
        if self.disturbed or landing.t - self._t > RETHROW_S:
            return False
        doubted = [lying for lying, die in self.dice.items() if not die.sure]
        taken = [lying for lying in doubted if lying not in lying_now or not lying.in_view]
        thrown, room = landing.thrown, len(taken) + self._to_throw_again
        whole = all(lying.in_view for lying, die in self.dice.items() if die.sure)
        late = whole and landing.began - self._t < LATE_S
        uncovered = hand and not landing.rolled and all(map(hand.hides, thrown.values()))
        righted = any(lying in doubted and lying.die.sure for lying in landing.change.shifted)
        if not (righted or (thrown and (late or uncovered or len(thrown) <= room))):
            return False
        self.dice = {lying: lying.die for lying in self.dice if lying not in taken} | thrown
        self._to_throw_again = max(0, room - len(thrown)) + landing.missing
        self._t, self._hand = landing.t, landing.hand
        return True
