"""What dice lie on: felt, wood, cloth, carpet, print, and the walls of trays."""

import string

import cv2
import numpy as np

from training import glyphs
from training.chance import Chance
from vision.arrays import Array

F32 = np.float32


def _blend(ground: Array, chance: Chance, amount: Array) -> Array:
    other = np.array(chance.colour(), F32)
    blended: Array = ground + (other - ground) * np.clip(amount, 0, 1)[..., None]
    return blended


def _felt(chance: Chance, ground: Array) -> Array:
    side, tone = len(ground), np.ones(ground.shape[:2], F32)
    for grain in (chance.uniform(1, 3), chance.uniform(4, 14), chance.uniform(20, 90)):
        tone += chance.noise(side, grain) * chance.scale(0.005, 0.12)
    return ground * tone[..., None]


def _wood(chance: Chance, ground: Array) -> Array:
    side = len(ground)
    rings = np.sin(chance.noise(side, chance.scale(15, 60), 300) * chance.uniform(2, 9))
    pores = np.maximum(chance.noise(side, chance.uniform(1.5, 4), chance.scale(8, 80)), 0)
    tone = 1 + rings * chance.uniform(0.02, 0.16) - pores * chance.uniform(0.02, 0.25)
    wood: Array = np.array(chance.hsv((0.03, 0.12), (0.1, 0.8), (0.25, 0.9)), F32) * tone[..., None]
    return wood


def _carpet(chance: Chance, ground: Array) -> Array:
    grain = chance.scale(1.5, 14)
    if chance.maybe(0.5):  # flecked with every colour
        flecks = np.dstack([chance.noise(len(ground), grain) for _ in range(3)]) * chance.uniform(
            0, 0.25
        )
        pile = (
            chance.noise(len(ground), grain)
            + chance.noise(len(ground), grain * 3) * chance.random()
        )
        flecked: Array = ground * (1 + flecks + pile[..., None] * chance.uniform(0.1, 0.35))
        return flecked
    for _ in range(chance.randint(1, 3)):
        tufts = chance.noise(len(ground), grain * chance.uniform(0.7, 1.4))
        ground = _blend(ground, chance, (tufts - chance.uniform(0, 1.5)) * chance.scale(0.2, 3))
    return ground


def _rough(chance: Chance, ground: Array) -> Array:
    """Leather, stone or looped pile: bumps lit from one side, some of them glinting."""
    side, grain = len(ground), chance.scale(3, 22)
    height = chance.noise(side, grain, grain * chance.scale(0.5, 2))
    height = np.abs(height) if chance.maybe(0.5) else height
    height = height + chance.noise(side, grain / 2.3) * chance.uniform(0.1, 0.6)
    slope = cv2.Sobel(height, -1, 1, 0) * (grain / 12) if chance.maybe(0.6) else height
    glints = np.maximum(slope - chance.uniform(0.3, 2), 0) * chance.scale(0.02, 0.6)
    rough: Array = ground * (1 + slope * chance.scale(0.04, 0.35))[..., None] + glints[..., None]
    return rough


def _specked(chance: Chance, ground: Array) -> Array:
    """Crumbs, dust and rows of stitches."""
    side, ink, largest = len(ground), chance.colour(), chance.uniform(1.5, 6)
    for _ in range(int(chance.scale(8, 500))):
        axes = (int(chance.uniform(1, largest)), int(chance.uniform(1, largest)))
        centre = (chance.randrange(side), chance.randrange(side))
        cv2.ellipse(ground, centre, axes, chance.uniform(0, 180), 0, 360, ink, -1)
    for _ in range(chance.choice([0, 3, 8])):
        start, step = chance.arrays.uniform(0, side, 2), chance.arrays.normal(0, 3 * largest, 2)
        for stitch in range(-20, 20):
            cv2.circle(
                ground, (start + step * stitch).astype(int).tolist(), int(largest * 0.7), ink, -1
            )
    return _felt(chance, ground)


def _weave(chance: Chance, ground: Array) -> Array:
    """Woven cloth, checks, tiles and polka dots."""
    side, pitch = len(ground), chance.scale(4, 70)
    steps = np.arange(side, dtype=F32) * (2 * np.pi / pitch)
    wobble = chance.noise(side, pitch * 2) * chance.uniform(0, 0.7)
    across, down = (
        np.sin(steps + wobble),
        np.sin(steps[:, None] * chance.uniform(0.7, 1.4) + wobble),
    )
    pattern = chance.choice([across * down, (across + down) / 2, np.maximum(across, down)])
    amount = np.clip((pattern - chance.uniform(-0.3, 0.7)) * chance.scale(1, 12), 0, 1)
    return _felt(chance, _blend(ground, chance, amount * chance.uniform(0.2, 1)))


def _mosaic(chance: Chance, ground: Array) -> Array:
    count = chance.randint(5, 16)
    tiles = chance.arrays.random((count, count, chance.choice([1, 3])), dtype=F32)
    big = cv2.resize(tiles, ground.shape[:2], interpolation=cv2.INTER_NEAREST)
    return _felt(chance, ground * 0.4 + 0.6 * np.atleast_3d(big))


def _doodles(chance: Chance, ground: Array) -> Array:
    """Discs, boxes and strokes of every size, piled up as in a printed cloth or a busy room."""
    side, palette = len(ground), [chance.colour() for _ in range(chance.randint(1, 6))]
    largest = chance.scale(8, 70)
    for _ in range(int(chance.scale(8, 160))):
        x, y, size = chance.randrange(side), chance.randrange(side), int(chance.scale(2, largest))
        ink, width = chance.choice(palette), chance.choice([-1, -1, 1, 2, 4])
        if chance.maybe(0.5):
            axes = (size, int(size * chance.choice([1, chance.uniform(0.2, 1)])))
            cv2.ellipse(ground, (x, y), axes, chance.uniform(0, 180), 0, 360, ink, width)
        elif chance.maybe(0.5):
            cv2.rectangle(
                ground, (x, y), (x + size, y + int(size * chance.scale(0.5, 2))), ink, width
            )
        else:
            end = (x + chance.randint(-90, 90), y + chance.randint(-90, 90))
            cv2.line(ground, (x, y), end, ink, abs(width))
    return _felt(chance, ground)


def _writing(chance: Chance, ground: Array) -> Array:
    size, ink, font = chance.scale(0.35, 2.6), chance.colour(), chance.randrange(8)
    for y in range(chance.randrange(60), len(ground), int(size * chance.uniform(28, 70))):
        words = "".join(
            chance.choices(string.ascii_letters + string.digits * 2 + "..::oO   ", k=40)
        )
        cv2.putText(ground, words, (-9, y), font, size, ink, int(size * chance.uniform(1, 3)) + 1)
    return ground


def _map(chance: Chance, ground: Array) -> Array:
    """Tinted regions with borders and names, as on a game's board."""
    side, across, line = len(ground), chance.scale(30, 90), chance.colour()
    for _ in range(3):
        height = chance.noise(side, across) + chance.noise(side, across / 5) * 0.15
        tint = np.subtract(chance.colour(), ground[0, 0]) * chance.uniform(0.2, 0.8)
        ground += (height > 0)[..., None] * tint.astype(F32)
        ground[np.abs(height) < chance.uniform(0, 0.05)] = line
    for _ in range(chance.randint(5, 40)):
        name = "".join(
            chance.choices(string.ascii_uppercase + string.digits, k=chance.randint(1, 9))
        )
        at, size = chance.arrays.integers(0, side, 2).tolist(), chance.scale(0.2, 0.9)
        cv2.putText(ground, name, at, 0, size, chance.black(), 1 + (size > 0.5))
    return np.clip(ground, 0, 1)


def _print(chance: Chance, ground: Array) -> Array:
    """Figures in several inks, as on a tablecloth, a play mat or a card's art."""
    palette, side = [chance.colour() for _ in range(chance.randint(2, 6))], len(ground)
    for _ in range(chance.choice([8, 20, 45])):
        size = int(chance.scale(25, 150))
        ink = cv2.resize(glyphs.random_emblem(chance), (size, size), interpolation=cv2.INTER_AREA)
        x, y = chance.arrays.integers(0, side - size, 2)
        patch = ground[y : y + size, x : x + size]
        for layer in (glyphs.bolder(ink, chance.choice([0, 3, 9])), ink):
            patch += (np.array(chance.choice(palette), F32) - patch) * (layer / F32(255))[..., None]
    threads = 1 + chance.noise(side, chance.uniform(1.5, 4)) * chance.scale(0.01, 0.3)
    return ground * threads[..., None]


def _texture(chance: Chance, side: int, calm: float) -> Array:
    larger = side * 3 // 2
    plain = np.empty((larger, larger, 3), F32)
    plain[:] = chance.choice([chance.colour, chance.hsv])()
    kind = chance.choices(
        [
            _felt,
            _wood,
            _carpet,
            _rough,
            _specked,
            _weave,
            _mosaic,
            _doodles,
            _writing,
            _map,
            _print,
        ],
        [calm, 14, 15, 13, 8, 8, 3, 12, 7, 10, 16],
    )[0]
    spin: Array = cv2.getRotationMatrix2D((larger / 2, larger / 2), chance.uniform(0, 360), 1)
    spin[:, 2] -= side / 4
    turned = cv2.warpAffine(kind(chance, plain).astype(F32), spin, (side, side))
    if kind in (_felt, _wood) or chance.maybe(0.6):
        return turned
    # Folds and curved things bend any pattern.
    reach, fold = chance.scale(2, 16), chance.uniform(20, 70)
    x, y = np.meshgrid(np.arange(side, dtype=F32), np.arange(side, dtype=F32))
    x += chance.noise(side, fold) * reach
    y += chance.noise(side, fold) * reach
    return cv2.remap(turned, x, y, cv2.INTER_LINEAR, borderMode=cv2.BORDER_REFLECT)


def random_ground(chance: Chance, side: int, calm: float) -> Array:
    """`calm` weighs plain felt and paper against about 100 for everything else."""
    ground = _texture(chance, side, calm)
    if chance.maybe(0.35):  # the edge or corner of a tray, a bowl or a sheet of paper
        floor = np.zeros((side, side), np.uint8)
        span = chance.uniform(0.7, 2) * side
        shape = (
            (side * chance.uniform(0, 1), side * chance.uniform(0, 1)),
            (span, span * chance.uniform(0.7, 1.3)),
            chance.uniform(0, 90),
        )
        if chance.maybe(0.3):
            cv2.ellipse(floor, shape, (1,), -1)
        else:
            cv2.fillConvexPoly(floor, cv2.boxPoints(shape).astype(np.int32), (1,))
        beyond = cv2.distanceTransform(1 - floor, cv2.DIST_L2, 3)
        np.copyto(ground, _texture(chance, side, calm), where=floor[..., None] == 0)
        wall = (beyond > 0) & (beyond < chance.scale(2, 40))
        ground[wall] = ground[wall] * chance.uniform(0.2, 1.2) + chance.choice([0, 0, 0.3])
    return ground
