"""Which dice make up the latest roll, and whether newly thrown ones amend it or start the next."""

from collections.abc import Collection
from dataclasses import dataclass

from vision.dice.throws.hands import Cover
from vision.dice.throws.tracker import DiceChange, TrackedDie
from vision.sightings import Die, Doubt

LATE_S = 1.25
"""A straggler that starts to move this soon after a roll came to rest is part of it."""
_SAME_HANDFUL_S = 0.35
"""This soon, any number of dice are."""
_RESUMED_S = 3.0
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
    had_arm: bool = True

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


def _lies_well(die: Die) -> bool:
    """Nobody would throw it again: if there is any doubt, it is of the picture."""
    return die.doubt in (None, Doubt.BLURRED, Doubt.TOO_BRIGHT, Doubt.TOO_DARK)


class LastRoll:
    def __init__(self, landing: Landing) -> None:
        self.dice = landing.thrown
        """Each die of the roll, as it was reported."""
        self.began, self._t = landing.began, landing.t
        self.late: list[tuple[float, set[TrackedDie]]] = []
        """For each later throw into the roll: when it began, and the dice that came before it."""
        self.disturbed = False
        """A die that lay well has been picked up, so the roll is over."""
        self._hand = landing.hand
        """What covered the tray when the roll was read, for as long as that hand stays."""
        self._to_throw_again = landing.missing

    def replace(self, old: Collection[TrackedDie], landing: Landing) -> None:
        """The landing's dice are a better look at `old`."""
        self.dice = {one: die for one, die in self.dice.items() if one not in old} | landing.thrown
        self._hand, self._to_throw_again = landing.hand, landing.missing

    def was_hidden(self, landing: Landing) -> bool:
        """The landing's dice lay under the hand that was there when the roll was read."""
        hand, dice = self._hand, landing.thrown.values()
        return hand is not None and not landing.rolled and all(map(hand.hides, dice))

    def takes_in(self, landing: Landing, lying_now: list[TrackedDie]) -> bool:
        """Amends the roll if the landing belongs to it, and says whether it did."""
        if self._rolled_on(landing):
            self.replace(landing.change.gone, landing)
            self._t = landing.t
            return True
        self.disturbed |= any(
            _lies_well(die) and lying not in lying_now for lying, die in self.dice.items()
        )
        uncovered = self.was_hidden(landing)
        self._hand = self._hand if landing.hand else None
        if self.disturbed or landing.t - self._t > RETHROW_S:
            return False
        doubted = [lying for lying, die in self.dice.items() if not _lies_well(die)]
        taken = [lying for lying in doubted if lying not in lying_now or not lying.in_view]
        thrown, room = landing.thrown, len(taken) + self._to_throw_again
        righted = any(lying in doubted and lying.die.sure for lying in landing.change.shifted)
        belongs = self._is_late(landing) or uncovered or len(thrown) <= room
        if not (righted or (thrown and belongs)):
            return False
        if thrown and not uncovered:
            self.late.append((landing.began, set(self.dice)))
        self.dice = {lying: lying.die for lying in self.dice if lying not in taken} | thrown
        self._to_throw_again = max(0, room - len(thrown)) + landing.missing
        self._t, self._hand = landing.t, landing.hand
        return True

    def _is_late(self, landing: Landing) -> bool:
        """A handful that follows the roll is somebody else's. Stragglers are few."""
        whole = all(lying.in_view for lying, die in self.dice.items() if _lies_well(die))
        few = len(landing.thrown) <= max(1, len(self.dice) // 2)
        return whole and landing.began - self._t < (LATE_S if few else _SAME_HANDFUL_S)

    def _rolled_on(self, landing: Landing) -> bool:
        """Dice of the roll moved again, and nothing touched them: they had not been at rest."""
        gone = landing.change.gone
        return (
            not (self.disturbed or landing.had_arm)
            and landing.began - self._t < _RESUMED_S
            and 0 < len(landing.thrown) <= len(gone)
            and all(lying in self.dice for lying in gone)
        )
