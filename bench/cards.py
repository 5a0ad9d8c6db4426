"""How many cards are read, and what following them costs beside a plain pass over the frame."""

import argparse
import math
import statistics
import sys
import time
from collections.abc import Iterator
from dataclasses import dataclass, field, replace

import cv2
import numpy as np
from pyzbar.pyzbar import ZBarSymbol, decode

from bench.scenes import (
    HERO_MARKERS,
    in_picture,
    poor_table,
    scattered,
    sleeve_glare,
    tilt_at_random,
)
from device.camera.messages import SimulatedPiece
from device.simulated.table import SimulatedTable
from gamekit import markers
from overtable.plan import PLAN
from vision.frames import Frame
from vision.markers.codes import angle_of
from vision.markers.tracker import MarkerTracker

FPS = 15
_SURROUND = markers.MARKER_MM / 2 + 2.2


@dataclass
class Tally:
    in_view: int = 0
    read: int = 0
    wrong: int = 0
    angle_errors: list[float] = field(default_factory=list)
    """Of each card against the table, with the perspective taken out."""

    @property
    def passes(self) -> bool:
        return self.read >= 0.999 * self.in_view and not self.wrong and max(self.angle_errors) <= 5


def score(table: SimulatedTable, follower: MarkerTracker, tally: Tally) -> None:
    found, turns = follower.in_view, []
    for piece in table.pieces:
        square = [(x, y) for x in (-_SURROUND, _SURROUND) for y in (-_SURROUND, _SURROUND)]
        corners = in_picture(table, piece, square)
        here = [m for m in found if math.dist(m.middle, corners.mean(axis=0)) < m.side / 3]
        right = [marker for marker in here if marker.code == piece.code]
        found = [marker for marker in found if marker not in right[:1]]
        if (corners >= 0).all() and (corners < table.size).all():
            tally.in_view += 1
            if right and not follower.plane.is_held(right[0], PLAN):
                tally.read += 1
                turns.append(angle_of(follower.plane.on_table(right[0].corners)) - piece.angle)
    tally.wrong += len(found)
    errors = (np.array(turns) + 180) % 360 - 180
    tally.angle_errors += np.abs(errors - np.median(errors)).tolist()


def read_cards(count: int, seed: int) -> Tally:
    """Each picture has 24 cards, and is read once, with nothing known beforehand."""
    rng, tally = np.random.default_rng(seed), Tally()
    table, room = poor_table(rng)
    codes = [*HERO_MARKERS, *markers.BACKS.values()]
    while tally.in_view < count:
        tilt_at_random(table, rng)
        table.pieces = scattered(rng, rng.choice(codes, 24, replace=False).tolist())
        room.glare = sleeve_glare(table, rng)
        score(table, MarkerTracker(PLAN, Frame.of(0, room.seen(table.picture()))), tally)
    return tally


def _game(table: SimulatedTable, rng: np.random.Generator, moves: int) -> Iterator[None]:
    """A brisk game: every three seconds an arm comes in, turns a card, and leaves."""
    for _ in range(moves):
        pieces: list[SimulatedPiece] = list(table.pieces)
        piece = pieces[at := int(rng.integers(len(pieces)))]
        for step, reach in enumerate([0.2, 0.5, 0.8, 0.95, 1, 1, 1, 1, 0.9, 0.6, 0.3]):
            table.arms = [(piece.x, 700 + (piece.y + 50 - 700) * reach, -90)]
            if step == 6:
                pieces[at] = replace(piece, angle=piece.angle + 90)
                table.pieces = pieces
            yield
        table.arms = []
        yield from (None for _ in range(3 * FPS - 11))


def follow_cards(moves: int, seed: int) -> tuple[float, float, Tally]:
    """CPU milliseconds a frame for following and for a plain pass, and the layout at the end."""
    rng = np.random.default_rng(seed)
    table, room = poor_table(rng)
    table.pieces = scattered(rng, HERO_MARKERS[:24])
    plain = cv2.aruco.ArucoDetector(cv2.aruco.getPredefinedDictionary(cv2.aruco.DICT_5X5_1000))
    follower = MarkerTracker(PLAN, Frame.of(0, room.seen(table.picture())))
    ours, theirs = [], []
    for number, _ in enumerate(_game(table, rng, moves), start=1):
        frame = Frame.of(number / FPS, room.seen(table.picture()))
        grey, started = frame.grey, time.process_time()
        follower.see(frame)
        ours.append(time.process_time() - started)
        if number % 40 == 0:
            started = time.process_time()
            plain.detectMarkers(grey)
            decode(grey, symbols=[ZBarSymbol.QRCODE])
            theirs.append(time.process_time() - started)
    score(table, follower, tally := Tally())
    return 1000 * statistics.mean(ours), 1000 * statistics.mean(theirs), tally


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m bench.cards", description=__doc__)
    parser.add_argument("--cards", type=int, default=5000)
    parser.add_argument("--moves", type=int, default=12)
    parser.add_argument("--seed", type=int, default=1)
    options = parser.parse_args()
    cv2.setNumThreads(1)
    tally = read_cards(options.cards, options.seed)
    print(
        f"read {tally.read} of {tally.in_view} cards ({tally.read / tally.in_view:.2%}; bar 99.9%),"
        f" {tally.wrong} wrong, angles within {max(tally.angle_errors):.1f} degrees (bar 5)"
    )
    ours, plain, end = follow_cards(options.moves, options.seed)
    print(
        f"following 24 cards: {ours:.2f} ms a frame, {ours / plain:.1%} of a plain pass's {plain:.0f} ms"
        f" (bar 25%); {end.read} of {end.in_view} right at the end"
    )
    sys.exit(not (tally.passes and end.passes and ours <= plain / 4))


if __name__ == "__main__":
    main()
