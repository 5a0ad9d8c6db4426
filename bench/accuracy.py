"""Scores the reader on the labelled benchmark, and fails if it does worse than it has done."""

import argparse
import json
import shlex
import subprocess
import sys
from pathlib import Path

OVERTABLE = [sys.executable, "-m", "overtable"]

# For each kind of picture: the fewest right, the most silently wrong, the most asked about.
FLOORS = {
    "dice-photos": {
        "overhead": (173, 1, 20),
        "low-res": (22, 0, 14),
        "oblique": (29, 0, 5),
        # Eleven of these are other dice: ten must be asked about, and one is read as its numeral.
        "negative": (18, 0, 19),
    },
    "dice-renders": {"overhead": (86, 0, 4), "negative": (9, 0, 1)},
    "dice-faces": {
        "overhead": (12, 0, 4),
        "numeral": (15, 0, 4),
        "picture": (18, 0, 26),
        "not-d6": (24, 0, 24),
        "mixed": (9, 0, 11),
    },
    "dice-hard": {"overhead": (44, 0, 13), "oblique": (2, 0, 1)},
    "dice-shapes --all-shapes": {
        "overhead": (104, 1, 21),
        "awkward": (6, 0, 5),
        "several": (6, 0, 10),
    },
    "dice-faces --taught": {"taught": (9, 0, 5), "picture": (8, 0, 15), "not-d6": (24, 0, 24)},
}


def output_of(*command: object) -> str:
    return subprocess.run(
        list(map(str, command)), stdout=subprocess.PIPE, text=True, check=True
    ).stdout


def pictures_hold(shared: Path, run: str) -> bool:
    folder, *options = run.split()
    reader = shlex.join([*OVERTABLE, "read", "--json"])
    score = (sys.executable, shared / "score-dice", shared / folder, *options)
    table = json.loads(output_of(*score, "--json", "--reader", reader))
    held = True
    for kind, (least_right, most_silent, most_asked) in FLOORS[run].items():
        row = table[kind]
        right, silent, asked = (
            round(row[key] * row["pictures"] / 100) for key in ("right", "silent", "asked")
        )
        fine = right >= least_right and silent <= most_silent and asked <= most_asked
        print(
            f"{run} {kind}: {right} of {row['pictures']} right, {silent} silently wrong, {asked} asked{'' if fine else '  WORSE'}"
        )
        held &= fine
    return held


def clips_hold(folder: Path) -> bool:
    held = True
    for label in map(json.loads, (folder / "labels.jsonl").read_text().splitlines()):
        lines = output_of(*OVERTABLE, "watch", "--json", folder / label["file"]).splitlines()
        throws = [[die["face"] for die in json.loads(line)["dice"]] for line in lines]
        print(f"{label['file']}: {throws}{'' if throws == label['throws'] else '  WRONG'}")
        held &= throws == label["throws"]
    return held


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("shared", type=Path, help="the folder with score-dice and its pictures")
    shared = parser.parse_args().shared
    held = [pictures_hold(shared, run) for run in FLOORS] + [clips_hold(shared / "dice-clips")]
    sys.exit(not all(held))


if __name__ == "__main__":
    main()
