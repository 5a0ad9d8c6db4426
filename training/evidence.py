"""The stage that runs the finished networks over drawn tables, and sets the truth beside what they saw."""

import math
from dataclasses import dataclass
from functools import cache, partial
from pathlib import Path

import numpy as np

from training.chance import Chance
from training.labels import FACE, KIND, LEGIBLE, SHOWN, SIZE, STACKED, TIP, DrawnScene
from training.run import Results, Run
from vision.arrays import Array
from vision.dice.examiner import Examiner
from vision.dice.findings import Finding
from vision.dice.inputs import Pyramid
from vision.dice.judge import Truth
from vision.dice.kinds import SHAPE_OF, Kind
from vision.dice.perspective import Leaning

PLANS = ("tables", "lone_dice", "strange_tables")
_ASLANT = 0.35
_ON_IT, _NEAR_IT = 0.3, 0.7
"""In sizes from where a die is."""
_COCKED = (0.3, 0.45)
"""Between these tips, in radians, players would argue."""


@dataclass(frozen=True)
class Case:
    findings: list[Finding]
    earlier: list[Leaning] | None
    """None for a photo."""
    slant: float
    """The camera's, in radians."""
    side: int
    dice: Array
    """As in `DrawnScene`."""

    @property
    def _likelihood(self) -> float:
        """Whoever takes a photo has dice in it, and aims at their tops if they are few."""
        if self.earlier is not None:
            return 1
        is_aslant = len(self.dice) < 3 and self.slant > _ASLANT
        return 0.25 if is_aslant or not len(self.dice) else 1

    def owners(self) -> list[int | None]:
        """For each finding, the row of the die that it is. A die that none lies squarely on still
        claims the nearest, so that the judge learns to ask about it."""
        if not len(self.dice) or not self.findings:
            return [None] * len(self.findings)
        seen = np.array([(one.best.x, one.best.y, one.best.size) for one in self.findings])
        away = np.linalg.norm(seen[:, None, :2] - self.dice[:, :2], axis=2) / self.dice[:, SIZE]
        misfit = np.abs(np.log(seen[:, 2:] / self.dice[:, SIZE]))
        away -= 0.15 * self.dice[:, STACKED]  # it hides the die beneath
        squarely = np.where((away < _ON_IT) & (misfit < 0.4), away, np.inf)
        owners = [int(row.argmin()) if row.min() < np.inf else None for row in squarely]
        for row, die in enumerate(self.dice):
            free = [
                at
                for at, owner in enumerate(owners)
                if owner is None and away[at, row] < _NEAR_IT and misfit[at, row] < 0.6
            ]
            if row not in owners and die[SHOWN] > 0.3 and free:
                owners[max(free, key=lambda at: self.findings[at].belief)] = row
        return owners

    def truths(self) -> tuple[Array, Array, Array]:
        """For each finding: its `Truth`, how far each `Mishap` holds, and how much it counts."""
        weights = np.full(len(self.findings), self._likelihood, float)
        truths, mishaps = np.zeros(len(self.findings), int), np.zeros((len(self.findings), 3))
        for at, row in enumerate(self.owners()):
            if row is not None:
                die = self.dice[row]
                truths[at] = _truth(self.findings[at], die)
                mishaps[at] = np.interp(die[TIP], _COCKED, (0, 1)), die[STACKED], die[SHOWN] < 0.85
                weights[at] *= _weight(die, is_alone=len(self.dice) == 1)
        return truths, mishaps, weights


def _weight(die: Array, is_alone: bool) -> float:
    """Some cases are drawn far more often than they happen, so that there are enough to learn from."""
    weight = 0.5 if is_alone and die[TIP] > _COCKED[0] else 1
    if not die[LEGIBLE] or die[SHOWN] < 0.4:
        return 0.1 * weight
    return 0.25 * weight if die[TIP] and die[KIND] >= Kind.D4 else weight


def _truth(finding: Finding, die: Array) -> Truth:
    if die[KIND] == Kind.PIPS:
        right = finding.pips and finding.pips.face == die[FACE]
        return Truth.PIPS_AS_COUNTED if right else Truth.OTHER_PIPS
    if die[FACE] < 0:
        return Truth.EMBLEM
    number, shape = finding.number, SHAPE_OF[Kind(int(die[KIND]))]
    right = number and number.shape.sides == shape.sides and number.face == die[FACE]
    return Truth.NUMBER_AS_READ if right else Truth.OTHER_NUMBER


def _earlier(chance: Chance, scene: DrawnScene) -> list[Leaning]:
    """What a live camera would remember of other throws."""
    dice = []
    for _ in range(chance.choice([1, 2, 6, 8])):
        place = chance.arrays.uniform(0, scene.side, 2)
        angles = scene.level[:2] + (place - scene.side / 2) * scene.level[2]
        lean = angles * np.sinc(np.hypot(*angles) / np.pi) + chance.arrays.normal(0, 0.05, 2)
        dice.append(Leaning(place[0], place[1], 1, np.array([[*lean, 1]])))
    return dice


_examiner = cache(Examiner)


def _case(models: Path, seeded: tuple[str, DrawnScene]) -> Case:
    """Most are read as photos are, and the rest as a live camera's frames."""
    chance, scene = Chance(seeded[0]), seeded[1]
    die_px, earlier, called = None, None, []
    if chance.maybe(0.45):
        size = float(scene.dice[:, SIZE].mean() if len(scene.dice) else 36)
        earlier = _earlier(chance, scene) if chance.maybe(0.5) else []
        die_px = size * chance.scale(0.85, 1.18) if earlier or chance.maybe(0.7) else None
    if chance.maybe(0.2):
        called = [
            shape.sides
            for kind, shape in SHAPE_OF.items()
            if kind in scene.dice[:, KIND] or chance.maybe(0.1)
        ]
    findings = _examiner(models).findings(Pyramid(scene.picture), die_px, called, earlier or ())
    return Case(findings, earlier, math.hypot(*scene.level[:2]), scene.side, scene.dice)


def gather(run: Run) -> Results:
    _examiner.cache_clear()
    scenes = [scene for plan in PLANS for scene in run.scenes(plan)]
    seeded = [(f"{run.recipe.seed} case {at}", scene) for at, scene in enumerate(scenes)]
    cases = run.on_every_core(partial(_case, run.folder), seeded)
    run.keep("evidence", cases)
    plain = [
        (row, case) for case in cases for row, die in enumerate(case.dice) if die[SHOWN] > 0.85
    ]
    return {"dice in view": len(plain), "found": sum(row in case.owners() for row, case in plain)}
