"""Counts the throws that are lost, invented, doubled or misread: in simulated evenings, and in
each of the things that real cameras and tables do."""

import argparse
from collections import Counter
from collections.abc import Iterator

import cv2
from rich.console import Console
from rich.table import Table

from tests.vision.evening import rounds
from tests.vision.rough_cases import CASES, verdict
from vision.dice.reader import DiceReader

PER_EVENING = 20
PI_4_READ_S = 0.11
"""One reading of a tray, at the share of a core that stands in for a Pi 4."""
VERDICTS = ("right", "asked", "silent", "lost", "doubled", "invented")


def _evenings(
    reader: DiceReader, seed: int, throws: int, read_s: float = 0
) -> Iterator[tuple[str, str]]:
    for evening in range(seed, seed + throws // PER_EVENING):
        for number, one in enumerate(rounds(reader, evening, PER_EVENING, read_s)):
            story = f"seed {evening} throw {number}: {one.faces}, {one.story}"
            yield verdict([one.faces], one.rolls), story


def _case(reader: DiceReader, name: str, seeds: range) -> Iterator[tuple[str, str]]:
    for seed in seeds:
        wanted, rolls = CASES[name](reader, seed)
        read = [roll.reading.faces for roll in rolls]
        yield verdict(wanted, rolls), f"seed {seed}: {wanted} as {read}"


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m bench.throws", description=__doc__)
    parser.add_argument("--throws", type=int, default=500, help="in the evenings")
    parser.add_argument("--tries", type=int, default=10, help="of each other case")
    parser.add_argument("--only", default="", help="the rows whose names have this in them")
    parser.add_argument("--seed", type=int, default=4000)
    options = parser.parse_args()
    cv2.setNumThreads(1)
    reader, seeds = DiceReader(), range(options.seed, options.seed + options.tries)
    rows = {"evenings": _evenings(reader, options.seed, options.throws)}
    rows["evenings on a slow processor"] = _evenings(
        reader, options.seed + 500, options.throws // 2, PI_4_READ_S
    )
    rows |= {name: _case(reader, name, seeds) for name in CASES}
    table, total = Table("Case", *VERDICTS, box=None), Counter[str]()
    for name in (name for name in rows if options.only in name):
        tally = Counter[str]()
        for result, story in rows[name]:
            tally[result] += 1
            if result != "right":
                print(f"{name}: {result}: {story}", flush=True)
        table.add_row(name, *(str(tally[result]) for result in VERDICTS))
        total += tally
    Console(width=140).print(table)
    raise SystemExit(any(total[result] for result in VERDICTS[2:]))


if __name__ == "__main__":
    main()
