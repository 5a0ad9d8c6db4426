"""The stages that train networks on pictures.

The finder, the kinds and the numerals learn common dice first, and then unusual ones beside them.
"""

import shutil
import subprocess
from collections.abc import Callable
from pathlib import Path
from statistics import fmean

import cv2
import numpy as np
from torch import Tensor, nn

from training import graphs, networks
from training.fit import begin, echoed, fit
from training.labels import DrawnScene
from training.run import Results, Run
from training.samples import finder, kinds, numerals, pips
from training.samples.cutting import Batches, batches_of
from vision.arrays import Array
from vision.dice.finder import Finder
from vision.dice.inputs import CLOSE_UP_PX, STACK_PX
from vision.dice.numerals import FACE_PX

Scenes = list[DrawnScene]

PIP_FILES = {
    "close_look.onnx": "close_look.onnx",
    "stacks.onnx": "stacks.onnx",
    "first_finder.onnx": "other_finder.onnx",
    "first_kinds.onnx": "kinds.onnx",
}
"""What the stage `pips` makes, and each one's name in the commit that can stand in for it."""


def file_of(network: str) -> str:
    return f"{network.replace(' ', '_')}.onnx"


def _train(
    run: Run,
    name: str,
    network: nn.Module,
    loss_of: Callable[[Tensor, Tensor], Tensor],
    batches: Batches,
    shape: tuple[int, int, int],
    top_pace: float = 1,
) -> Results:
    losses = list(fit(name, network, loss_of, batches, run.recipe.steps[name], top_pace))
    networks.save(network, shape, run.folder / file_of(name))
    return {f"{name}, last loss": round(fmean(losses[-200:]), 4)}


def _square(side: int) -> tuple[int, int, int]:
    return 3, side, side


def _train_mishaps(run: Run) -> Results:
    """Trains a branch off the finished close look, whose other answers stay as they are."""
    close_look, branch = run.folder / "close_look.onnx", run.folder / "mishaps.onnx"
    trunk = cv2.dnn.readNetFromONNX(np.frombuffer(graphs.trunk(close_look), np.uint8))

    def features(close_ups: Array) -> Array:
        trunk.setInput(close_ups.transpose(0, 3, 1, 2).copy())
        return trunk.forward().transpose(0, 2, 3, 1).copy()

    chance = run.chance("mishaps")
    drawn = batches_of(chance, run.scenes("mishaps"), pips.mishap_close_ups)
    batches = echoed(chance, ((features(close_ups), targets) for close_ups, targets in drawn), 3)
    loss = _train(
        run, "mishaps", networks.Mishaps(), networks.mishaps_loss, batches, networks.TRUNK_SHAPE
    )
    graphs.graft(close_look, branch)
    branch.unlink()
    return loss


def train_pips(run: Run) -> Results:
    """The networks that know only pipped dice, and from which the finder and the kinds start."""
    begin(run.recipe.seed)
    scenes, folder = run.scenes("pips"), run.folder
    batches = finder.batches(run.chance("first finder"), scenes)
    losses = _train(
        run,
        "first finder",
        networks.finder(),
        networks.finder_loss,
        batches,
        _square(finder.FINDER_PX),
    )
    first = Finder(folder / "first_finder.onnx")
    scenes = [finder.with_false_alarms(scene, first) for scene in scenes]
    batches = batches_of(run.chance("close look"), scenes, pips.close_ups)
    losses |= _train(
        run,
        "close look",
        networks.close_look(),
        networks.close_look_loss,
        batches,
        _square(CLOSE_UP_PX),
    )
    shutil.copyfile(folder / "close_look.onnx", folder / "first_kinds.onnx")
    losses |= _train_mishaps(run)
    scenes = run.scenes("mishaps") + 3 * run.scenes("trays")
    batches = batches_of(run.chance("stacks"), scenes, pips.stack_close_ups)
    losses |= _train(
        run, "stacks", networks.Stacks(), networks.stacks_loss, batches, _square(STACK_PX)
    )
    graphs.store_in_8_bits(folder / "close_look.onnx")
    graphs.store_in_8_bits(folder / "stacks.onnx")
    return losses


def take_pips(run: Run) -> Results:
    for file, name in PIP_FILES.items():
        with (run.folder / file).open("wb") as kept:
            show = ["git", "show", f"{run.recipe.start}:vision/dice/models/{name}"]
            subprocess.run(show, cwd=Path(__file__).parent, stdout=kept, check=True)
    return {}


def _finder(run: Run, name: str, seed: str, start: str, scenes: Scenes, pace: float) -> Results:
    """It is left to a closer look to tell tokens from dice with emblems."""
    begin(run.recipe.seed)
    network, batches = networks.finder(), finder.batches(run.chance(seed), scenes, lure_weight=0.4)
    networks.start_from(network, run.folder / start, next(batches)[0])
    shape = _square(finder.FINDER_PX)
    loss = _train(run, name, network, networks.finder_loss, batches, shape, pace)
    graphs.store_in_16_bits(run.folder / file_of(name))
    return loss


def _kinds(run: Run, name: str, seed: str, start: str, scenes: Scenes) -> Results:
    begin(run.recipe.seed)
    network, batches = networks.Kinds(), batches_of(run.chance(seed), scenes, kinds.close_ups)
    networks.start_from(network, run.folder / start, next(batches)[0])
    loss = _train(run, name, network, networks.kinds_loss, batches, _square(CLOSE_UP_PX), 0.6)
    graphs.store_in_8_bits(run.folder / file_of(name))
    return loss


def _numerals(run: Run, name: str, seed: str, start: str | None, scenes: Scenes) -> Results:
    begin(run.recipe.seed)
    network, batches = networks.numerals(), numerals.batches(run.chance(seed), scenes)
    if start:
        networks.start_from(network, run.folder / start, next(batches)[0])
    pace = 0.7 if start else 1
    loss = _train(run, name, network, networks.numerals_loss, batches, _square(FACE_PX), pace)
    graphs.store_in_8_bits(run.folder / file_of(name))
    return loss


def _with_false_alarms(run: Run, scenes: Scenes, model: str) -> Scenes:
    found_by = Finder(run.folder / model)
    return [finder.with_false_alarms(scene, found_by) for scene in scenes]


def _a_quarter(scenes: Scenes) -> Scenes:
    return scenes[: len(scenes) // 4]


def general_finder(run: Run) -> Results:
    scenes = run.scenes("any_dice") + _a_quarter(run.scenes("numerals"))
    pace = 0.3 if run.recipe.start else 1
    return _finder(run, "general finder", "finder", "first_finder.onnx", scenes, pace)


def general_kinds(run: Run) -> Results:
    scenes = _with_false_alarms(run, run.scenes("any_dice"), "first_finder.onnx")
    return _kinds(
        run, "general kinds", "kinds", "first_kinds.onnx", scenes + run.scenes("numerals")
    )


def general_numerals(run: Run) -> Results:
    scenes = run.scenes("any_dice") + 3 * run.scenes("numerals")
    return _numerals(run, "general numerals", "numerals", None, scenes)


def _far(run: Run) -> Scenes:
    return run.scenes("any_dice") + run.scenes("unusual_dice")


def _near(run: Run) -> Scenes:
    return run.scenes("unusual_numerals") + run.scenes("numerals")


def final_finder(run: Run) -> Results:
    scenes = _far(run) + _a_quarter(_near(run))
    loss = _finder(run, "finder", "final finder", "general_finder.onnx", scenes, 0.3)
    # Halfway back, it keeps most of what it has learnt, and misses fewer real dice.
    final = run.folder / "finder.onnx"
    graphs.average(final, run.folder / "general_finder.onnx", final)
    return loss


def final_kinds(run: Run) -> Results:
    scenes = _with_false_alarms(run, _far(run), "general_finder.onnx") + _near(run)
    return _kinds(run, "kinds", "final kinds", "general_kinds.onnx", scenes)


def final_numerals(run: Run) -> Results:
    scenes = _far(run) + 4 * _near(run)
    return _numerals(run, "numerals", "final numerals", "general_numerals.onnx", scenes)
