"""The stage that fits the judge to the evidence, and checks its chances on cases held out."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
import torch
from torch import Tensor
from torch.nn import functional

from training.chance import Chance
from training.evidence import Case
from training.fit import begin
from training.run import Results, Run
from vision.arrays import Array
from vision.dice.features import CHANCES, MEASURES, NETWORK_COLUMNS, PAIR_FEATURES, features
from vision.dice.judge import MOST_RISK, ROUNDS, Judge, Mishap, Truth, scores
from vision.dice.readings import Judged, distinct

_MEMBERS, _WIDE, _SAID = 3, 48, 20
_BATCH = 32
_FOOLED = 0.03
"""How often one network's answers are mixed with its answers about something else."""
_STACK_EMPHASIS = 10
"""So few findings look stacked that they would hardly be learnt. Those count for this much more,
whether they are or not, which leaves the chances true."""
_HELD_OUT = 5
"""One case in so many is not fitted to."""
_BANDS = (0, 0.003, 0.01, 0.03, MOST_RISK, 0.5, 1)


@dataclass(frozen=True)
class _Example:
    own: Array
    pairs: Array
    truths: Array
    mishaps: Array
    weights: Array
    emphasis: Array
    """For each finding and `Mishap`."""

    @classmethod
    def of(cls, case: Case) -> "_Example":
        emphasis = np.ones((len(case.findings), len(Mishap)), np.float32)
        suspects = [bool(one.pips and one.pips.stacked > 0.5) for one in case.findings]
        emphasis[suspects, Mishap.STACKED] = _STACK_EMPHASIS
        evidence = features(case.findings, case.side, case.side, case.earlier)
        return cls(*evidence, *case.truths(), emphasis)


def _new_weights() -> dict[str, Tensor]:
    shapes = {"own": (CHANCES + MEASURES, _WIDE), "answers": (_WIDE, len(Truth) + len(Mishap))}
    for turn in range(ROUNDS):
        shapes |= {f"pairs {turn}": (PAIR_FEATURES, _SAID), f"heard {turn}": (_SAID, _WIDE)}
    biases = {f"{name} bias": torch.zeros(shape[1]) for name, shape in shapes.items()}
    for turn in range(ROUNDS):
        shapes |= {f"{name} {turn}": (_WIDE, _SAID) for name in ("sent", "awaited")}
        shapes[f"kept {turn}"] = (_WIDE, _WIDE)
    weights = {name: torch.randn(shape) * 0.6 / shape[0] ** 0.5 for name, shape in shapes.items()}
    return {name: values.requires_grad_() for name, values in (weights | biases).items()}


def _shaken(chance: Chance, own: Array, strangers: Array) -> Array:
    """The networks are less sure of real dice than of drawn ones, and wrong in ways that a whole
    picture shares. So the judge must not lean on any one of them, nor on fine differences."""
    own = own.copy()
    for columns in NETWORK_COLUMNS:
        fooled = np.flatnonzero(chance.arrays.random(len(own)) < _FOOLED)
        others = strangers[chance.arrays.integers(len(strangers), size=len(fooled))]
        own[fooled, columns] += (others[:, columns] - own[fooled, columns]) * chance.uniform(
            0.3, 0.8
        )
    rough = chance.random()
    own[:, :CHANCES] *= 1 - rough * chance.arrays.uniform(0, 0.35, CHANCES)
    own[:, :CHANCES] += rough * chance.arrays.normal(0, 0.2, CHANCES)
    own[:, :CHANCES] += rough * chance.arrays.normal(0, 0.2, (len(own), CHANCES))
    return own


def _loss(
    chance: Chance, weights: dict[str, Tensor], batch: Sequence[_Example], strangers: Array
) -> Tensor:
    most = max(len(one.own) for one in batch)
    own = np.zeros((len(batch), most, CHANCES + MEASURES), np.float32)
    pairs = np.zeros((len(batch), most, most, PAIR_FEATURES), np.float32)
    there = np.zeros((len(batch), most), bool)
    for at, one in enumerate(batch):
        count = len(one.own)
        own[at, :count], pairs[at, :count, :count], there[at, :count] = (
            _shaken(chance, one.own, strangers),
            one.pairs,
            True,
        )
    others = (there[:, None] & ~np.eye(most, dtype=bool)).astype(np.float32)
    said = scores(
        weights, torch.from_numpy(own), torch.from_numpy(pairs), torch.from_numpy(others), torch
    )[there]
    truths = torch.from_numpy(np.concatenate([one.truths for one in batch]))
    mishaps = torch.from_numpy(np.vstack([one.mishaps for one in batch]).astype(np.float32))
    flagged = functional.binary_cross_entropy_with_logits(
        said[:, len(Truth) :], mishaps, reduction="none"
    )
    named = functional.cross_entropy(said[:, : len(Truth)], truths, reduction="none")
    flagged = flagged * torch.from_numpy(np.vstack([one.emphasis for one in batch]))
    counts = torch.from_numpy(np.concatenate([one.weights for one in batch]).astype(np.float32))
    return (named + flagged.sum(dim=1) * (truths > 0)) @ counts / (8 * len(batch))


def _fitted(chance: Chance, examples: list[_Example], steps: int) -> dict[str, Array]:
    weights = _new_weights()
    adam = torch.optim.AdamW(weights.values(), weight_decay=0.4)
    # A batch takes cases of about one size, so that little of it is padding.
    examples = sorted(examples, key=lambda one: len(one.own))
    groups = [group for group in np.array_split(np.arange(len(examples)), 5) if len(group)]
    strangers = np.vstack([np.empty((0, CHANCES + MEASURES)), *(one.own for one in examples)])
    for step in range(steps if groups else 0):
        adam.param_groups[0]["lr"] = 6e-3 * min((step + 1) / 50, 1.01 - step / steps)
        adam.zero_grad()
        for group in groups:
            batch = [examples[at] for at in chance.arrays.choice(group, _BATCH // 4)]
            _loss(chance, weights, batch, strangers).backward()
        torch.nn.utils.clip_grad_norm_(weights.values(), 3)
        adam.step()
    return {name: values.detach().numpy() for name, values in weights.items()}


def _outcomes(chance: Chance, judge: Judge, cases: Sequence[Case]) -> Array:
    """A row for each die that would be scored, and each thing that would be passed over: the
    judge's risk, whether that would be wrong, and whether it is a die that is scored."""
    rows = []
    for case in cases:
        one = _Example.of(case)
        for kept in distinct(list(map(Judged, case.findings, judge.verdicts(one.own, one.pairs)))):
            at, verdict = case.findings.index(kept.finding), kept.verdict
            if not chance.maybe(one.weights[at]):
                continue
            if not verdict.counts:
                rows.append((verdict.is_die, one.truths[at] != Truth.NO_DIE, False))
            elif (claim := verdict.likeliest) is not Truth.EMBLEM:
                wrong = one.truths[at] != claim or one.mishaps[at].max() > 0.5
                rows.append((verdict.risk(verdict.truths[claim]), wrong, True))
    return np.array(sorted(rows), float).reshape(-1, 3)


def _calibration(outcomes: Array) -> list[Results]:
    risks, wrong, _ = outcomes.T
    bands = np.digitize(risks, _BANDS[1:-1])
    return [
        {
            "risk up to": top,
            "cases": int(within.sum()),
            "expected wrong": round(float(risks[within].sum()), 1),
            "wrong": int(wrong[within].sum()),
        }
        for band, top in enumerate(_BANDS[1:])
        for within in [bands == band]
    ]


def fit_judge(run: Run) -> Results:
    begin(run.recipe.seed)
    cases: list[Case] = [case for case in run.kept("evidence") if case.findings]
    examples = [_Example.of(case) for at, case in enumerate(cases) if at % _HELD_OUT]
    members = [
        _fitted(run.chance(f"judge {at}"), examples, run.recipe.steps["judge"])
        for at in range(_MEMBERS)
    ]
    weights = {
        name: np.stack([one[name] for one in members]).astype(np.float16) for name in members[0]
    }

    np.savez(run.folder / "judge.npz", allow_pickle=False, **weights)
    outcomes = _outcomes(run.chance("check"), Judge(run.folder / "judge.npz"), cases[::_HELD_OUT])
    risks, wrong, scored = outcomes.T
    sure = risks <= MOST_RISK
    return {
        "held-out dice": int(scored.sum()),
        "called sure": int(scored[sure].sum()),
        "wrong and not asked about": int(wrong[sure].sum()),
        "calibration": _calibration(outcomes),
    }
