"""Times the dice reader on simulated throws. The doctor runs it as a process of its own, which
keeps OpenCV out of the game's."""

import json
import time
from statistics import median

import cv2
import numpy as np

from device.simulated.player import Player
from device.simulated.tray import DIE_PX, SimulatedTray
from vision.dice.reader import DiceReader

_FACES = [1, 2, 3, 4, 4, 5, 6, 6]
_READINGS = 5


def main() -> None:
    cv2.setNumThreads(1)
    rng = np.random.default_rng(1)
    tray, reader = SimulatedTray(rng), DiceReader()
    list(Player(tray, rng).throw(_FACES))
    picture, times = tray.picture(), []
    for _ in range(_READINGS):
        started = time.perf_counter()
        reading = reader.read(picture, DIE_PX)
        times.append(1000 * (time.perf_counter() - started))
    print(json.dumps({"ms": median(times), "thrown": _FACES, "read": reading.faces}))


if __name__ == "__main__":
    main()
