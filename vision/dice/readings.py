"""Turns the judge's chances into a reading: what is counted, as what, and what is asked about."""

import math
from collections import Counter
from dataclasses import dataclass, replace

from vision.dice.close_look import FaceEstimate
from vision.dice.findings import Finding
from vision.dice.inputs import Pyramid
from vision.dice.judge import MOST_RISK, Mishap, Truth, Verdict
from vision.dice.kinds import KindEstimate
from vision.dice.located import apart
from vision.dice.taught import Recalled, TaughtFaces, likes
from vision.sightings import Die, Doubt, Reading, UnreadDie

_SAME_DIE = 0.55
"""No two dice can lie with their tops nearer than this, unless one is on the other."""
_SAME_BODY = 0.4
_DOUBTS = {Mishap.COCKED: Doubt.COCKED, Mishap.STACKED: Doubt.STACKED, Mishap.HIDDEN: Doubt.HIDDEN}


@dataclass(frozen=True)
class Judged:
    finding: Finding
    verdict: Verdict

    @property
    def look(self) -> FaceEstimate | KindEstimate:
        """The one that suits what it is judged to be."""
        pipped = self.verdict.likeliest is Truth.PIPS_AS_COUNTED
        return (self.finding.pips if pipped else self.finding.kind) or self.finding.best


def _is_same_die(one: FaceEstimate | KindEstimate, other: FaceEstimate | KindEstimate) -> bool:
    """A cocked cube shows two faces, with one body behind them."""
    if (away := apart(one, other)) <= _SAME_DIE:
        return True
    if away > 1 or isinstance(one, KindEstimate) or isinstance(other, KindEstimate):
        return False
    bodies = ((look.x, look.y) - look.lean * look.size / 2 for look in (one, other))
    return math.dist(*bodies) < _SAME_BODY * max(one.size, other.size)


def distinct(judged: list[Judged]) -> list[Judged]:
    """One for each place, the likeliest dice first."""
    kept: list[Judged] = []
    places: list[FaceEstimate | KindEstimate] = []
    for one in sorted(
        judged, key=lambda one: -one.verdict.is_die - one.verdict.truths[1:].max() / 4
    ):
        look = one.look
        if not any(_is_same_die(look, other) for other in places):
            kept.append(one)
            places.append(look)
    return kept


@dataclass(frozen=True)
class Namer:
    pyramid: Pyramid
    taught: TaughtFaces
    all_shapes: bool

    def reading(self, judged: list[Judged]) -> Reading:
        dice, maybes, unread, passed_over = [], [], [], []
        for one in judged:
            chance, look = one.verdict.is_die, one.look
            if chance < 0.5 and self._would_count(one) <= MOST_RISK:
                if chance > MOST_RISK / 3:
                    passed_over.append(UnreadDie(look.x, look.y, look.size))
                continue
            named = self.named(one)
            # To call it unread is right whatever kind of die it is.
            is_listed = named.sure if isinstance(named, Die) else chance > 0.5
            if one.verdict.counts or is_listed:
                dice.append(named) if isinstance(named, Die) else unread.append(look)
            else:
                guess = named if isinstance(named, Die) else Die(1, look.x, look.y, look.size)
                maybes.append(replace(guess, doubt=Doubt.MAYBE_NO_DIE))
        groups = likes(self.pyramid, unread)
        others = (UnreadDie(k.x, k.y, k.size, like) for k, like in zip(unread, groups, strict=True))
        return Reading(tuple(dice), tuple(maybes), tuple(others), tuple(passed_over))

    def _would_count(self, one: Judged) -> float:
        """The chance that it is a die which this game scores."""
        kind, verdict = one.finding.kind, one.verdict
        if self.all_shapes or not kind:
            return verdict.is_die
        pipless = float(verdict.truths[Truth.NUMBER_AS_READ :].sum())
        return verdict.is_die - pipless * kind.polyhedral

    def named(self, one: Judged) -> Die | UnreadDie:
        """By its pips, else by a lesson, else by its numeral."""
        finding, verdict, look = one.finding, one.verdict, one.look
        claim, number = verdict.likeliest, finding.number
        named = None
        # A guess that is mostly wrong would only be in the way.
        worth_saying = verdict.truths[claim] > verdict.is_die / 4
        if claim is Truth.PIPS_AS_COUNTED and finding.pips and worth_saying:
            # Geometry shares no weights with the networks, so it has a veto.
            agrees = finding.fits.argmax() + 1 == finding.pips.face
            named = self._die(one, finding.pips.face, 6, verdict.truths[claim] * agrees)
        elif finding.kind and (recalled := self.taught.recognise(self.pyramid, finding.kind)):
            named = self._recalled(one, recalled)
        elif claim is Truth.NUMBER_AS_READ and number and worth_saying:
            named = self._die(one, number.face, number.shape.sides, verdict.truths[claim])
        if named and (named.sides == 6 or self.all_shapes):
            return named
        return UnreadDie(look.x, look.y, look.size)

    def _recalled(self, one: Judged, recalled: Recalled) -> Die:
        """A clear numeral has a vote too: one slip must not turn every plain 2 into a sure 5."""
        votes, number = Counter(recalled.faces), one.finding.number
        clear = one.verdict.truths[Truth.NUMBER_AS_READ] > 1 - MOST_RISK
        if number and clear and number.shape.sides == recalled.faces[0][1]:
            votes[number.face, number.shape.sides] += 1
        (((face, sides), most),) = votes.most_common(1)
        agreed = recalled.same and most >= 2 * (votes.total() - most)
        return self._die(one, face, sides, float(agreed))

    def _die(self, one: Judged, face: int, sides: int, chance: float) -> Die:
        look, leans = one.look, one.finding.leaning().leans
        doubt = self._doubt(one, chance) if one.verdict.risk(chance) > MOST_RISK else None
        return Die(face, look.x, look.y, look.size, doubt, sides, tuple(map(tuple, leans.tolist())))

    def _doubt(self, one: Judged, chance: float) -> Doubt:
        """The likeliest cause. A mishap is named before the unclear face that it brings."""
        verdict, look, pyramid = one.verdict, one.look, self.pyramid
        worst = Mishap(int(verdict.mishaps.argmax()))
        if verdict.mishaps[worst] < (1 - chance) / 2:
            return (
                Doubt.MAYBE_NO_DIE
                if 1 - verdict.is_die > verdict.is_die - chance
                else Doubt.UNCLEAR
            )
        margin = min(look.x, look.y, pyramid.width - look.x, pyramid.height - look.y)
        return (
            Doubt.AT_EDGE if worst is Mishap.HIDDEN and margin < look.size / 2 else _DOUBTS[worst]
        )
