"""Simulated trays with a stacked or a cocked die."""

import math
from collections.abc import Callable

import numpy as np

from device.simulated.dice import lying
from device.simulated.player import DICE_BAG, Player
from device.simulated.solids import turn
from device.simulated.tray import DIE_PX, FELTS, SimulatedTray, ToyDie

Mishap = Callable[[SimulatedTray, np.random.Generator], None]


def _way(rng: np.random.Generator) -> tuple[float, float]:
    bearing = rng.uniform(0, math.tau)
    return math.cos(bearing), math.sin(bearing)


def stack(tray: SimulatedTray, rng: np.random.Generator) -> None:
    """Sets another die on the first, up to half a side off its middle."""
    place = tray.dice[0].place + np.multiply(_way(rng), rng.uniform(0.15, 0.5) * DIE_PX)
    face, style = int(rng.integers(1, 7)), DICE_BAG[rng.integers(len(DICE_BAG))]
    tray.dice.append(ToyDie(style, face, place, lying(face, rng.uniform(0, math.tau))))


def cock(tray: SimulatedTray, rng: np.random.Generator) -> None:
    """Tips the first die by 26 to 54 degrees."""
    x, y = np.multiply(_way(rng), rng.uniform(0.45, 0.95))
    tray.dice[0].pose = turn(x, y, 0) @ tray.dice[0].pose


def tray_after(mishap: Mishap | None, seed: int, count: int = 4) -> SimulatedTray:
    rng = np.random.default_rng(seed)
    tray = SimulatedTray(rng, FELTS[seed % len(FELTS)])
    list(Player(tray, rng).throw(rng.integers(1, 7, count).tolist()))
    if mishap:
        mishap(tray, rng)
    return tray
