"""Draws the scenes, then trains the finder on one core and the close look on the other."""

import argparse
import multiprocessing
from concurrent.futures import ProcessPoolExecutor
from dataclasses import replace
from multiprocessing.queues import Queue
from pathlib import Path

import cv2
import numpy as np
import torch

from training import networks, samples
from training.chance import Chance
from training.fit import fit
from training.scenes import Scene, decoded, draw_scene
from vision.arrays import Array
from vision.finder import Finder
from vision.inputs import CLOSE_UP_PX, Pyramid

SCENES = 28_000
FINDER_STEPS = 22_000
CLOSE_LOOK_STEPS = 15_000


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
    batches = samples.finder_batches(Chance(f"{options.seed} finder"), scenes)
    steps = max(6, int(FINDER_STEPS * options.share))
    for step in fit("finder", network, networks.finder_loss, batches, steps):
        if step == steps // 6:  # while it still makes mistakes for the close look to learn from
            networks.save(network, samples.FINDER_PX, path)
            finder = Finder(path)
            alarms.put([_false_alarms(finder, scene) for scene in scenes])
    networks.save(network, samples.FINDER_PX, path)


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
    networks.save(network, CLOSE_UP_PX, options.out / "close_look.onnx")


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m training", description=__doc__)
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--share", type=float, default=1, help="0.1 makes a run a tenth as long")
    parser.add_argument("--out", type=Path, default=Path("vision/models"))
    options = parser.parse_args()
    options.out.mkdir(parents=True, exist_ok=True)

    processes = multiprocessing.get_context("spawn")
    seeds = [f"{options.seed} scene {number}" for number in range(int(SCENES * options.share))]
    print(f"drawing {len(seeds)} scenes", flush=True)
    with ProcessPoolExecutor(2, processes, _one_core, (options.seed,)) as pool:
        scenes = list(pool.map(draw_scene, seeds, chunksize=50))
    alarms: Queue[list[Array]] = processes.Queue()
    finder = processes.Process(target=train_finder, args=(scenes, options, alarms), daemon=True)
    finder.start()
    train_close_look(scenes, options, alarms)
    finder.join()
