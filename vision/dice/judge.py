"""Weighs the evidence: for each finding, the chance of each thing that could be true of it.

The judge is a few small networks, fitted to drawn scenes. Each weighs a finding's own evidence,
then lets the other findings have their say, twice. Their answers are averaged.
"""

import math
from collections.abc import Mapping
from dataclasses import dataclass
from enum import IntEnum
from functools import cached_property
from pathlib import Path
from typing import Any

import numpy as np

from vision.arrays import Array
from vision.dice.inputs import chance_of, shares_of


class Truth(IntEnum):
    NO_DIE = 0
    PIPS_AS_COUNTED = 1
    OTHER_PIPS = 2
    NUMBER_AS_READ = 3
    OTHER_NUMBER = 4
    EMBLEM = 5
    """Or a blank."""


class Mishap(IntEnum):
    COCKED = 0
    STACKED = 1
    HIDDEN = 2


MOST_RISK = 0.12
"""How often the kit may be wrong. It asks about a die whose chance of being scored wrongly is above
this, and about anything else that is this likely to be a die that counts."""
ROUNDS = 2


def scores(weights: Mapping[str, Any], own: Any, pairs: Any, others: Any, arrays: Any = np) -> Any:
    """One network's log odds. `others` is 1 for each pair that counts. Training runs this very
    function on batches, with torch as `arrays`."""

    def layer(name: str, values: Any) -> Any:
        return values @ weights[name] + weights[f"{name} bias"]

    state = layer("own", own).clip(min=0)
    for turn in range(ROUNDS):
        sent, awaited = state @ weights[f"sent {turn}"], state @ weights[f"awaited {turn}"]
        said = layer(f"pairs {turn}", pairs) + sent[..., None, :, :] + awaited[..., :, None, :]
        heard = arrays.amax(said.clip(min=0) * others[..., None], -2)
        state = state + (layer(f"heard {turn}", heard) + state @ weights[f"kept {turn}"]).clip(
            min=0
        )
    return layer("answers", state)


@dataclass(frozen=True)
class Verdict:
    truths: Array
    """The chance of each `Truth`."""
    mishaps: Array
    """If it is a die, the chance of each `Mishap`."""

    @cached_property
    def is_die(self) -> float:
        return 1 - float(self.truths[Truth.NO_DIE])

    @cached_property
    def likeliest(self) -> Truth:
        """If it is a die: pips as counted, the number as read, or an emblem. Even a wrong count
        says that the die has pips."""
        kinds = np.add.reduceat(self.truths[1:], [0, 2, 4])
        return (Truth.PIPS_AS_COUNTED, Truth.NUMBER_AS_READ, Truth.EMBLEM)[kinds.argmax()]

    @property
    def counts(self) -> bool:
        """Counting it as it was read is likelier to be right than leaving it out."""
        return bool(self.truths[self.likeliest] > self.truths[Truth.NO_DIE])

    def risk(self, chance: float) -> float:
        """Of scoring it wrongly, if this is the chance that it is there and shows what was read."""
        return 1 - chance * math.prod(1 - float(mishap) for mishap in self.mishaps)


class Judge:
    def __init__(self, model: Path) -> None:
        with np.load(model) as stored:
            stacked = {name: stored[name].astype(np.float32) for name in stored}
        count = len(stacked["own"])
        self._members = [{name: each[at] for name, each in stacked.items()} for at in range(count)]

    def verdicts(self, own: Array, pairs: Array) -> list[Verdict]:
        others = 1 - np.eye(len(own), dtype=np.float32)
        said = np.stack([scores(weights, own, pairs, others) for weights in self._members])
        truths, mishaps = shares_of(said[..., : len(Truth)]), chance_of(said[..., len(Truth) :])
        return list(map(Verdict, truths.mean(axis=0), mishaps.mean(axis=0)))
