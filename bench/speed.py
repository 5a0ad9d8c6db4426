"""Times the reader on one thread beside the textbook blob reader, in the same run."""

import argparse
import json
import os
import sys
import time
from pathlib import Path
from statistics import median

os.environ["OPENBLAS_NUM_THREADS"] = os.environ["OPENCV_FOR_THREADS_NUM"] = "1"

import cv2
import numpy as np

from bench.accuracy import output_of
from device.simulated.player import Player
from device.simulated.tray import DIE_PX, Tray
from vision.arrays import Picture
from vision.pictures import load
from vision.reader import DiceReader


def timed(reader: DiceReader, picture: Picture, die_px: float | None) -> float:
    started = time.perf_counter()
    reader.read(picture, die_px)
    return 1000 * (time.perf_counter() - started)


def beside_baseline(reader: DiceReader, shared: Path, folder: str) -> str:
    labels = [
        json.loads(line) for line in (shared / folder / "labels.jsonl").read_text().splitlines()
    ]
    files = [shared / folder / label["file"] for label in labels]
    lines = output_of(sys.executable, shared / "baseline-reader", *files).splitlines()
    theirs = median(json.loads(line)["ms"] for line in lines)
    ours = median(
        timed(reader, load(file), label.get("die_px"))
        for file, label in zip(files, labels, strict=True)
    )
    return f"{ours:.1f} ms, baseline {theirs:.1f} ms: {ours / theirs:.2f} times"


def tray_of(count: int, seed: int) -> Picture:
    rng = np.random.default_rng(seed)
    tray = Tray(rng)
    list(Player(tray, rng).throw(rng.integers(1, 7, count).tolist()))
    return tray.picture()


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument(
        "shared", type=Path, help="the folder with baseline-reader and the pictures"
    )
    shared = parser.parse_args().shared
    cv2.setNumThreads(1)
    reader = DiceReader()
    print("median render, size known:", beside_baseline(reader, shared, "dice-renders"))
    pairs = [[tray_of(count, seed) for count in (3, 30)] for seed in range(15)]
    few, many = np.median(
        [[timed(reader, tray, DIE_PX) for tray in pair] for pair in pairs], axis=0
    )
    print(f"one tray, 30 dice: {many:.1f} ms, 3 dice {few:.1f} ms: {many / few:.2f} times")
    print("median photo, size unknown:", beside_baseline(reader, shared, "dice-photos"))


if __name__ == "__main__":
    main()
