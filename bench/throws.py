"""Counts the throws that are lost, doubled or misread in simulated evenings."""

import argparse
from collections import Counter

import cv2

from bench.evening import rounds
from vision.dice.reader import DiceReader

PER_EVENING = 20


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--throws", type=int, default=500)
    parser.add_argument("--seed", type=int, default=4000)
    options = parser.parse_args()
    cv2.setNumThreads(1)
    reader, tally = DiceReader(), Counter[str]()
    for seed in range(options.seed, options.seed + options.throws // PER_EVENING):
        earlier: list[str] = []
        for number, one in enumerate(rounds(reader, seed, PER_EVENING)):
            readings = [roll.reading for roll in one.rolls]
            if len(readings) != 1:
                verdict = "doubled" if readings else "lost"
            else:
                verdict = "right" if readings[0].faces == one.faces else "wrong"
                verdict += "" if readings[0].sure else ", asked"
            tally[verdict] += 1
            if not verdict.startswith("right"):
                read = [reading.faces for reading in readings]
                print(
                    f"seed {seed} throw {number}: {verdict}: {one.faces} as {read}; {earlier[-1:]} {one.story}",
                    flush=True,
                )
            earlier = one.story
    print(
        f"{tally.total()} throws:",
        ", ".join(f"{n} {verdict}" for verdict, n in tally.most_common()),
    )
    raise SystemExit(any(tally[verdict] for verdict in ("lost", "doubled", "wrong")))


if __name__ == "__main__":
    main()
