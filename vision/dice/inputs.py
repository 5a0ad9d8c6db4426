"""Turns pictures into what the networks take, and answers into odds. Training does the same."""

import math

import cv2
import numpy as np

from vision.arrays import Array, Picture

STRIDE = 8
"""Pixels to a cell of the finder's output."""
FINDER_DIE_PX = 23.0
"""The middle of the sizes that the finder knows, which run from about 16 to 33 px."""
CLOSE_UP_PX = 48
CLOSE_UP_DIE_PX = 26.0
KIND_DIE_PX = 28.0
"""A die's side in the close-up that tells its kind: numerals need more than pips."""
STACK_PX = 56
"""A close-up with more around the die, where one beneath would show."""

# On a log scale a dim lamp only shifts the values, which a convolution can ignore.
_LOG_LEVELS = ((np.log(np.arange(256) + 14.0) - 4.5) * 1.6).astype(np.float32)


def finder_input(picture: Picture) -> Array:
    return cv2.LUT(picture, _LOG_LEVELS)


class Pyramid:
    """A picture and its halvings, made as needed, so that any scale is cut without aliasing."""

    def __init__(self, picture: Picture) -> None:
        self._levels = [picture]
        self.height, self.width = picture.shape[:2]
        self.long_side = max(self.height, self.width)

    def _level(self, scale: float) -> tuple[Picture, int]:
        halvings = max(0, int(math.log2(1.2 / scale)))
        while len(self._levels) <= halvings and min(self._levels[-1].shape[:2]) >= 4:
            self._levels.append(
                cv2.resize(self._levels[-1], None, fx=0.5, fy=0.5, interpolation=cv2.INTER_AREA)
            )
        halvings = min(halvings, len(self._levels) - 1)
        return self._levels[halvings], 2**halvings

    def cut(self, x: float, y: float, steps: Array, size: tuple[int, int]) -> Picture:
        """A patch centred on (x, y). `steps` has a column for a step right in it and one for down."""
        level, shrunk = self._level(1 / math.hypot(steps[0, 0], steps[1, 0]))
        across, down = (size[0] - 1) / 2, (size[1] - 1) / 2
        move = [
            (right, below, (middle + 0.5) / shrunk - 0.5 - right * across - below * down)
            for (right, below), middle in zip((steps / shrunk).tolist(), (x, y), strict=True)
        ]
        return cv2.warpAffine(
            level,
            np.array(move),
            size,
            flags=cv2.INTER_LINEAR | cv2.WARP_INVERSE_MAP,
            borderMode=cv2.BORDER_REPLICATE,
        )


def close_up_input(close_ups: Array) -> Array:
    """A stack of close-ups, each brought to the same brightness and contrast about its middle."""
    values = close_ups.astype(np.float32)
    middle = values[:, 8:-8, 8:-8]
    mean = middle.mean(axis=(1, 2, 3), keepdims=True)
    scaled: Array = (values - mean) / (middle.std(axis=(1, 2, 3), keepdims=True) + 4)
    return scaled


def chance_of(score: Array) -> Array:
    chance: Array = 0.5 + 0.5 * np.tanh(score / 2)
    return chance


def shares_of(scores: Array, axis: int = -1) -> Array:
    """The softmax."""
    odds = np.exp(scores - scores.max(axis=axis, keepdims=True))
    shares: Array = odds / odds.sum(axis=axis, keepdims=True)
    return shares


def log_odds(chance: float) -> float:
    return math.log((chance + 1e-3) / (1 - chance + 1e-3))


def facing(lean: Array) -> Array:
    """The shortest rotation that gives this lean to a face that looked at the camera. Its first two
    rows and columns take a step on that face to a step in the picture."""
    x, y = (lean / max(1, math.hypot(*lean) / 0.97)).tolist()
    z = math.sqrt(1 - x * x - y * y)
    across = -x * y / (1 + z)
    return np.array(
        [[1 - x * x / (1 + z), across, -x], [across, 1 - y * y / (1 + z), -y], [x, y, z]]
    )
