"""A reading as the command line prints it."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

from gamekit.rolls.shapes import PERCENTILE
from gamekit.rolls.wording import say_dice
from games.tiny_epic.rules.scoring import blow, outcome, say_successes, successes
from vision.sightings import Die, Expected, Reading, Throw, UnreadDie


class MarkerReport(NamedTuple):
    marker: int | str
    x: float
    y: float
    angle: float


@dataclass
class Scorer:
    """By the Tiny Epic RPG's rules."""

    bonus: int = 0
    against: int | None = None
    all_shapes: bool = False
    """Every shape is read, and each die is told with its sides. Only a d6 scores by these rules."""

    @property
    def expected(self) -> Expected:
        return Expected(self.all_shapes)

    def follow(self, throw: Throw) -> None:
        """Called with each throw of a recording, before it is scored."""

    def as_json(
        self, reading: Reading, ms: float, cards: Sequence[MarkerReport] = ()
    ) -> dict[str, Any]:
        """With no die read there is no roll to score: `outcome` and `attack` are null."""
        faces = _d6_faces(reading)
        scored = successes(faces, self.bonus) if faces else 0
        attack = (
            {}
            if self.against is None
            else {"attack": blow(faces, self.against, self.bonus) if faces else None}
        )
        return {
            "dice": [self._die(die) for die in _in_order(reading)],
            "unread": [_place(die) for die in sorted(reading.unread, key=lambda die: die.x)],
            "cards": [card._asdict() for card in cards],
            "sure": reading.sure,
            "successes": scored,
            "outcome": outcome(scored) if faces else None,
            **attack,
            "ms": round(ms, 2),
        }

    def as_words(self, reading: Reading) -> str:
        nothing = "no die read" if reading.unread else "no dice"
        words = self._score(reading) if reading.dice else nothing
        doubts = {str(die.doubt) for die in reading.dice if die.doubt} | {
            "a die may be missed" for _ in reading.maybes
        }
        if reading.unread:
            doubts.add(f"{say_dice(len(reading.unread))} seen and not read")
        return f"{words}. Please check: {', '.join(sorted(doubts))}" if doubts else words

    def _score(self, reading: Reading) -> str:
        faces = " ".join(f"{_say(die)}{'' if die.sure else '?'}" for die in _in_order(reading))
        return f"{say_dice(len(reading.dice))}: {faces} = {self.result(reading)}"

    def result(self, reading: Reading) -> str:
        if not (faces := _d6_faces(reading)):
            return "no d6 to score (--rule any-dice adds up every shape)"
        scored = successes(faces, self.bonus)
        words = say_successes(scored)
        words += f" (bonus {self.bonus:+})" if self.bonus else ""
        words += f", {outcome(scored).capitalize()}"
        if self.against is not None:
            landed = blow(faces, self.against, self.bonus)
            words += f", {landed.capitalize()} against {self.against}"
        return words

    def _die(self, die: Die) -> dict[str, Any]:
        sides = {"sides": die.sides} if self.all_shapes else {}
        return {"face": die.face, **sides, **_place(die), "sure": die.sure}


def _d6_faces(reading: Reading) -> list[int]:
    return sorted(die.face for die in reading.dice if die.sides == 6)


def _in_order(reading: Reading) -> list[Die]:
    return sorted(reading.dice, key=lambda die: (die.sides, die.face, die.x))


def _say(die: Die) -> str:
    """As in "d20:17". A d6 is only its face."""
    if die.sides == 6:
        return str(die.face)
    return f"d%:{die.face:02}" if die.sides == PERCENTILE else f"d{die.sides}:{die.face}"


def _place(die: Die | UnreadDie) -> dict[str, float]:
    return {"x": round(die.x, 1), "y": round(die.y, 1)}


def cards_in_words(cards: Sequence[MarkerReport]) -> str:
    seen = ", ".join(f"{card.marker} at {round(card.angle) % 360}°" for card in cards)
    return f". Markers: {seen}" if cards else ""
