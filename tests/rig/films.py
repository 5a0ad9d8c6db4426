"""What libcamera's virtual camera shows. It plays a folder in a loop, each picture four times."""

import json
from pathlib import Path

import cv2
import numpy as np

from device.simulated.player import Player, wait
from device.simulated.tray import SimulatedTray

CAMERAS = Path("/usr/share/libcamera/pipeline/virtual/virtual.yaml")
SIZES = [(4608, 2592), (2304, 1296), (768, 432)]


def widened(picture):
    """The tray in the middle of a Camera Module 3's view."""
    picture = cv2.resize(picture, (1728, 1296))
    return cv2.copyMakeBorder(picture, 0, 0, 288, 288, cv2.BORDER_REPLICATE)


def a_throw(faces):
    rng = np.random.default_rng(5)
    player = Player(SimulatedTray(rng), rng)
    for move in (wait(0.6), player.throw(faces), wait(1), player.scoop()):
        for _ in move:
            yield widened(player.tray.picture())


def show(pictures, folder):
    for number, picture in enumerate(pictures):
        cv2.imwrite(str(folder / f"{number}.jpg"), picture)
    formats = [{"width": w, "height": h, "frame_rates": [30]} for w, h in SIZES]
    camera = {"model": "table", "frames": {"path": f"{folder}/"}, "supported_formats": formats}
    CAMERAS.parent.mkdir(parents=True, exist_ok=True)
    CAMERAS.write_text(json.dumps({"table": camera}))
