"""Draws the scenes, and trains the finder on one core and the close look on the other. Then it
teaches the close look about stacked and cocked dice, and trains the check for stacks."""

import argparse
import multiprocessing
from concurrent.futures import ProcessPoolExecutor
from dataclasses import replace
from functools import partial
from multiprocessing.queues import Queue
from pathlib import Path

import cv2
import numpy as np
import torch

from training import graphs, networks, samples
from training.chance import Chance
from training.fit import echoed, fit
from training.scenes import Scene, decoded, draw_scene
from vision.arrays import Array
from vision.dice.finder import Finder
from vision.dice.inputs import CLOSE_UP_PX, STACK_PX, Pyramid

SCENES = 28_000
FINDER_STEPS = 22_000
CLOSE_LOOK_STEPS = 15_000
MISHAP_SCENES = 9_000
MISHAP_STEPS = 7_000
STACK_SCENES = 24_000
STACK_STEPS = 12_000

_PROCESSES = multiprocessing.get_context("spawn")


def _one_core(seed: int) -> None:
    cv2.setNumThreads(1)
    torch.set_num_threads(1)
    torch.set_flush_denormal(True)
    torch.manual_seed(seed)


def train_finder(
    scenes: list[Scene], options: argparse.Namespace, alarms: "Queue[list[Array]]"
) -> None:
    _one_core(options.seed)
    network, path = networks.finder(), options.out / "finder.onnx"
    shape = (3, samples.FINDER_PX, samples.FINDER_PX)
    batches = samples.finder_batches(Chance(f"{options.seed} finder"), scenes)
    steps = max(6, int(FINDER_STEPS * options.share))
    for step in fit("finder", network, networks.finder_loss, batches, steps):
        if step == steps // 6:  # while it still makes mistakes for the close look to learn from
            networks.save(network, shape, path)
            finder = Finder(path)
            alarms.put([_false_alarms(finder, scene) for scene in scenes])
    networks.save(network, shape, path)


def _false_alarms(finder: Finder, scene: Scene) -> Array:
    found = finder.find(Pyramid(decoded(scene.jpeg)), [34.0] if len(scene.dice) else [20.0, 36.0])
    return samples.false_alarms(scene, np.array([(c.x, c.y, c.size) for c in found]))[
        : 3 if len(scene.dice) else 10
    ]


def train_close_look(
    scenes: list[Scene], options: argparse.Namespace, alarms: "Queue[list[Array]]"
) -> None:
    _one_core(options.seed)
    network = networks.close_look()
    batches = samples.close_look_batches(Chance(f"{options.seed} close look"), scenes)
    steps = max(6, int(CLOSE_LOOK_STEPS * options.share))
    for step in fit("close look", network, networks.close_look_loss, batches, steps):
        if step == steps // 3:
            for index, found in enumerate(alarms.get()):
                scenes[index] = replace(
                    scenes[index], lures=np.vstack([scenes[index].lures, found])
                )
    networks.save(network, (3, CLOSE_UP_PX, CLOSE_UP_PX), options.out / "close_look.onnx")


def train_mishaps(scenes: list[Scene], options: argparse.Namespace) -> None:
    """Trains a branch off the finished close look, whose other answers stay as they are."""
    _one_core(options.seed)
    close_look, branch = options.out / "close_look.onnx", options.out / "mishaps.onnx"
    trunk = cv2.dnn.readNetFromONNX(np.frombuffer(graphs.trunk(close_look), np.uint8))

    def features(close_ups: Array) -> Array:
        trunk.setInput(close_ups.transpose(0, 3, 1, 2).copy())
        return trunk.forward().transpose(0, 2, 3, 1).copy()

    network = networks.Mishaps()
    chance = Chance(f"{options.seed} mishaps")
    drawn = samples.mishap_batches(chance, scenes)
    batches = echoed(chance, ((features(close_ups), targets) for close_ups, targets in drawn), 3)
    steps = max(6, int(MISHAP_STEPS * options.share))
    for _ in fit("mishaps", network, networks.mishaps_loss, batches, steps):
        pass
    networks.save(network, networks.TRUNK_SHAPE, branch)
    graphs.graft(close_look, branch)
    graphs.store_in_16_bits(close_look)
    branch.unlink()


def train_stacks(scenes: list[Scene], options: argparse.Namespace) -> None:
    _one_core(options.seed)
    network, path = networks.Stacks(), options.out / "stacks.onnx"
    batches = samples.stack_batches(Chance(f"{options.seed} stacks"), scenes)
    steps = max(6, int(STACK_STEPS * options.share))
    for _ in fit("stacks", network, networks.stacks_loss, batches, steps):
        pass
    networks.save(network, (3, STACK_PX, STACK_PX), path)
    graphs.store_in_16_bits(path)


def _drawn(options: argparse.Namespace, count: int, mishaps: bool = False) -> list[Scene]:
    kind = "mishap" if mishaps else "scene"
    seeds = [f"{options.seed} {kind} {number}" for number in range(int(count * options.share))]
    print(f"drawing {len(seeds)} scenes", flush=True)
    with ProcessPoolExecutor(2, _PROCESSES, _one_core, (options.seed,)) as pool:
        return list(pool.map(partial(draw_scene, mishaps=mishaps), seeds, chunksize=50))


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m training", description=__doc__)
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--share", type=float, default=1, help="0.1 makes a run a tenth as long")
    parser.add_argument("--out", type=Path, default=Path("vision/dice/models"))
    options = parser.parse_args()
    options.out.mkdir(parents=True, exist_ok=True)

    scenes = _drawn(options, SCENES)
    alarms: Queue[list[Array]] = _PROCESSES.Queue()
    finder = _PROCESSES.Process(target=train_finder, args=(scenes, options, alarms), daemon=True)
    finder.start()
    train_close_look(scenes, options, alarms)
    finder.join()
    scenes = _drawn(options, STACK_SCENES, mishaps=True)
    train_mishaps(scenes[: int(MISHAP_SCENES * options.share)], options)
    train_stacks(scenes, options)
