"""Draws a hand and forearm, seen from above."""

import cv2
import numpy as np

from device.simulated.light import Colour
from device.simulated.solids import F32
from vision.arrays import Array


def rounded(mask: Array, colour: Colour, depth_px: float) -> Array:
    """A sprite of the mask's shape that darkens toward its edges, as a round thing does."""
    height = np.minimum(cv2.distanceTransform(mask, cv2.DIST_L2, 3) / depth_px, 1)
    cover = cv2.blur(mask.astype(F32) / 255, (3, 3))
    lit = (0.5 + 0.5 * np.sqrt(height)) * cover
    return np.dstack([lit[..., None] * np.array(colour, F32), cover])


def draw_hand(die_px: float, heading: float, spread: float, skin: Colour, arm: float = 7) -> Array:
    """A sprite centred on the palm, fingers toward `heading` (radians), at the scale of the dice."""
    half = int(die_px * (arm + 2))
    mask = np.zeros((2 * half + 1, 2 * half + 1), np.uint8)

    def point(angle: float, length: float) -> tuple[int, int]:
        reach = length * die_px
        return int(half + reach * np.cos(heading + angle)), int(
            half + reach * np.sin(heading + angle)
        )

    cv2.line(mask, point(0, 0), point(np.pi, arm), (255,), int(die_px * 3.4))
    cv2.circle(mask, point(0, 0), int(die_px * 2.3), (255,), -1)
    fingers = [(-0.45, 5.2), (-0.15, 6.0), (0.15, 6.3), (0.45, 5.8), (1.25, 4.2)]
    for angle, length in fingers:
        cv2.line(mask, point(angle * 1.7, 1.8), point(angle * spread, length), (255,), int(die_px))
    sprite = rounded(mask, skin, die_px * 0.5)
    nail = (*(min(1.0, channel * 1.1 + 0.06) for channel in skin), 1.0)
    for angle, length in fingers:
        cv2.circle(sprite, point(angle * spread, length), int(die_px * 0.3), nail, -1)
    return sprite
