"""The random draws that every drawn picture is made from."""

import colorsys
import math
import random

import cv2
import numpy as np

from device.simulated.light import Colour
from vision.arrays import Array


class Chance(random.Random):
    def __init__(self, seed: str) -> None:
        super().__init__(seed)
        self.arrays = np.random.default_rng(self.getrandbits(64))

    def maybe(self, odds: float) -> bool:
        return self.random() < odds

    def scale(self, low: float, high: float) -> float:
        """Uniform on a log scale."""
        return math.exp(self.uniform(math.log(low), math.log(high)))

    def angle(self) -> float:
        return self.uniform(0, math.tau)

    def hsv(
        self,
        hue: tuple[float, float] = (0, 1),
        saturation: tuple[float, float] = (0, 1),
        value: tuple[float, float] = (0.05, 1),
    ) -> Colour:
        red, green, blue = colorsys.hsv_to_rgb(
            self.uniform(*hue) % 1, self.uniform(*saturation), self.uniform(*value)
        )
        return blue, green, red

    def white(self) -> Colour:
        return self.hsv((0.08, 0.17), (0, self.choice([0.08, 0.35])), (0.78, 1))

    def black(self) -> Colour:
        return self.hsv(saturation=(0, 0.3), value=(0.02, 0.2))

    def vivid(self) -> Colour:
        return self.hsv(saturation=(0.5, 1), value=(0.3, 1))

    def gold(self) -> Colour:
        return self.hsv((0.07, 0.14), (0.35, 0.8), (0.55, 0.95))

    def skin(self) -> Colour:
        return self.hsv((0.0, 0.09), (0.2, 0.55), (0.3, 0.95))

    def colour(self) -> Colour:
        return self.choice([self.white, self.black, self.vivid, self.hsv])()

    def noise(self, side: int, across: float, down: float | None = None) -> Array:
        """Smooth noise whose features are `across` by `down` pixels."""
        shape = (int(side / (down or across)) + 2, int(side / across) + 2)
        coarse = self.arrays.standard_normal(shape, dtype=np.float32)
        return cv2.resize(coarse, (side, side), interpolation=cv2.INTER_CUBIC)
