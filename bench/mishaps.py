"""Counts how many stacked and cocked dice in simulated trays are flagged, against their bars."""

import argparse
import sys

import cv2

from device.simulated.tray import DIE_PX
from tests.vision.mishaps import cock, stack, tray_after
from vision.dice.reader import DiceReader

# Each kind of tray: its mishap, its dice, and the least and greatest share to be asked about.
TRAYS = {
    "a stack among 5 dice": (stack, 4, 0.95, 1),
    "a cocked die among 4": (cock, 4, 0.95, 1),
    "a cocked die alone": (cock, 1, 0.75, 1),
    "12 flat dice": (None, 12, 0, 0.02),
}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--trays", type=int, default=100)
    parser.add_argument("--seed", type=int, default=1000)
    options = parser.parse_args()
    cv2.setNumThreads(1)
    reader, seeds = DiceReader(), range(options.seed, options.seed + options.trays)
    held = True
    for name, (mishap, count, least, most) in TRAYS.items():
        pictures = (tray_after(mishap, seed, count).picture() for seed in seeds)
        asked = sum(not reader.read(picture, DIE_PX).sure for picture in pictures)
        fine = least <= asked / len(seeds) <= most
        print(
            f"{name}: asked about {asked} of {len(seeds)}{'' if fine else '  MISSED'}", flush=True
        )
        held &= fine
    sys.exit(not held)


if __name__ == "__main__":
    main()
