"""Cuts the networks' training samples out of drawn scenes."""

import math
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace

import cv2
import numpy as np

from training.chance import Chance
from training.scenes import (
    FACE,
    KIND,
    LEAN_X,
    LEAN_Y,
    SCENE_PX,
    SHOWN,
    SIZE,
    STACKED,
    DrawnScene,
    decoded,
)
from vision.arrays import Array, Picture
from vision.dice.inputs import (
    CLOSE_UP_DIE_PX,
    CLOSE_UP_PX,
    FINDER_DIE_PX,
    KIND_DIE_PX,
    STACK_PX,
    STRIDE,
    Pyramid,
    close_up_input,
    finder_input,
)
from vision.dice.kinds import NUMERALS, PIPS

FINDER_PX = 96
F32 = np.float32
_CELLS = np.arange(FINDER_PX // STRIDE, dtype=F32) * STRIDE
_MAP_STEPS = (np.arange(0, CLOSE_UP_PX, 8) - 21.5) / CLOSE_UP_DIE_PX
_MAP_CELLS = np.stack(np.meshgrid(_MAP_STEPS, _MAP_STEPS), axis=2).reshape(-1, 2)
"""In sides of a die from the close-up's middle."""

Sample = tuple[Picture, tuple[float, ...] | Array]


def recoloured(chance: Chance, picture: Picture) -> Picture:
    if chance.maybe(0.12):
        return cv2.cvtColor(cv2.cvtColor(picture, cv2.COLOR_BGR2GRAY), cv2.COLOR_GRAY2BGR)
    mixing = np.eye(3)[chance.sample(range(3), 3)] if chance.maybe(0.15) else np.eye(3)
    saturation = chance.uniform(0.7, 1.3)
    picture = cv2.transform(picture, mixing * saturation + (1 - saturation) / 3)
    curve = 255 * np.linspace(0, 1, 256) ** chance.scale(0.65, 1.5)
    return cv2.LUT(picture, curve.astype(np.uint8))


def _turned(chance: Chance, scene: DrawnScene, angle: float, mirror: bool = True) -> Array:
    if scene.upright:
        angle = chance.gauss(0, 0.1)
    cos, sin = math.cos(angle), math.sin(angle)
    return np.multiply([[cos, -sin], [sin, cos]], [chance.choice([-1, 1]) if mirror else 1, 1])


def _finder_sample(chance: Chance, scene: DrawnScene, lure_weight: float) -> tuple[Picture, Array]:
    die_px = scene.dice[:, SIZE].mean() if len(scene.dice) else 33
    wanted = chance.scale(15.5, 34) if chance.maybe(0.92) else chance.scale(45, 130)
    step = min(die_px / wanted, SCENE_PX / FINDER_PX)
    slack = (SCENE_PX - FINDER_PX * step) / 2
    centre = (SCENE_PX - 1) / 2 + chance.arrays.uniform(-slack, slack, 2)
    steps = _turned(chance, scene, chance.randrange(4) * math.pi / 2) * step
    picture = Pyramid(decoded(scene.jpeg)).cut(centre[0], centre[1], steps, (FINDER_PX, FINDER_PX))

    target = np.zeros((6, len(_CELLS), len(_CELLS)), F32)
    target[1] = 1
    for x, y in (scene.lures[:, :2] - centre) @ np.linalg.inv(steps).T + (FINDER_PX - 1) / 2:
        target[1][np.hypot(*np.meshgrid(x - _CELLS, y - _CELLS)) < 12] = lure_weight
    places = (scene.dice[:, :2] - centre) @ np.linalg.inv(steps).T + (FINDER_PX - 1) / 2
    for (x, y), die in zip(places, scene.dice, strict=True):
        size = die[SIZE] / step
        if size > 50 or die[SHOWN] < 0.1 or max(abs(x - 48), abs(y - 48)) > 48 + size / 2:
            continue
        across, down = np.meshgrid(x - _CELLS, y - _CELLS)
        away = np.hypot(across, down)
        target[1][(away < max(0.5 * size, 9)) & (target[0] == 0)] = 0
        if size < 40 and die[SHOWN] > 0.4 and 0 <= min(x, y) <= max(x, y) < FINDER_PX:
            near = away < max(0.3 * size, 6)
            target[:2, near] = 1
            target[2, near], target[3, near] = across[near] / 16, down[near] / 16
            target[4, near], target[5, near] = math.log(size / FINDER_DIE_PX), die[FACE] - 1
    return recoloured(chance, picture), target


def finder_batches(
    chance: Chance, scenes: Sequence[DrawnScene], lure_weight: float = 1
) -> Iterator[tuple[Array, Array]]:
    """A low `lure_weight` leaves it to a closer look to tell tokens from dice with emblems."""
    while True:
        samples = [_finder_sample(chance, chance.choice(scenes), lure_weight) for _ in range(32)]
        yield np.stack([finder_input(p) for p, _ in samples]), np.stack([t for _, t in samples])


def by_kind(scene: DrawnScene) -> DrawnScene:
    """For the finder of other dice, whose six scores are: pips, numeral, picture, blank, shape."""
    dice, kind = scene.dice.copy(), scene.dice[:, KIND]
    dice[:, FACE] = np.where(kind == PIPS, 1, np.maximum(kind - NUMERALS[-1], 0) + 2)
    return replace(scene, dice=dice)


def _no_die_at(scene: DrawnScene, x: float, y: float, size: float) -> bool:
    away = np.hypot(scene.dice[:, 0] - x, scene.dice[:, 1] - y) / scene.dice[:, SIZE]
    other_size = np.abs(np.log(size / scene.dice[:, SIZE])) > 0.62
    return bool(((away > 0.45) | other_size).all())


def _decoys(chance: Chance, scene: DrawnScene) -> Iterator[tuple[float, float, float]]:
    for x, y, size in scene.lures[chance.arrays.random(len(scene.lures)) < 0.7]:
        stray = size * chance.choice([0.06, 0.06, 0.06, 0.25])
        yield chance.gauss(x, stray), chance.gauss(y, stray), size * chance.scale(0.8, 1.2)
    for _ in range(chance.maybe(0.4) if len(scene.dice) else 2):
        yield chance.uniform(0, SCENE_PX), chance.uniform(0, SCENE_PX), chance.scale(16, 70)
    if len(scene.dice):
        x, y, size = chance.choice(list(scene.dice))[:3]
        zoom = chance.choice([chance.scale(0.15, 0.53), chance.scale(1.9, 3), 1, 1])
        bearing, away = chance.angle(), size * chance.uniform(0.45 * (zoom == 1), 0.5 + 0.4 * zoom)
        yield x + away * math.cos(bearing), y + away * math.sin(bearing), size * zoom
    for die in scene.dice[:3] if scene.upright else ():  # the faces toward the camera
        bearing = math.atan2(-die[LEAN_Y], -die[LEAN_X]) + chance.gauss(0, 0.4)
        away = die[SIZE] * chance.uniform(0.55, 0.8)
        yield die[0] + away * math.cos(bearing), die[1] + away * math.sin(bearing), die[SIZE]


def _cut(
    chance: Chance, pyramid: Pyramid, turned: Array, x: float, y: float, size: float
) -> Picture:
    steps = turned * size / CLOSE_UP_DIE_PX * [1, chance.scale(0.93, 1.07)]
    return recoloured(chance, pyramid.cut(x, y, steps, (CLOSE_UP_PX, CLOSE_UP_PX)))


def _close_ups(chance: Chance, scene: DrawnScene) -> Iterator[Sample]:
    pyramid = Pyramid(decoded(scene.jpeg))
    for die in scene.dice:
        if die[SHOWN] < 0.4 or 0.85 < die[SHOWN] < 0.95:
            continue
        size = die[SIZE] * math.exp(chance.gauss(0, 0.11))
        miss = chance.arrays.normal(0, chance.choice([0.04, 0.09]), 2)
        x, y = die[:2] - miss * size
        turned = _turned(chance, scene, chance.angle())
        picture = _cut(chance, pyramid, turned, x, y, size)
        obstructed = die[SHOWN] < 0.9 or die[STACKED] > 0
        lean = die[[LEAN_X, LEAN_Y]] @ turned
        yield (
            picture,
            (die[FACE], obstructed, *(miss @ turned * 2), math.log(die[SIZE] / size), *lean),
        )
    for x, y, size in _decoys(chance, scene):
        if _no_die_at(scene, x, y, size):
            turned = _turned(chance, scene, chance.angle())
            yield _cut(chance, pyramid, turned, x, y, size), (0,) * 7


def _with_reflections(chance: Chance, picture: Picture) -> Picture:
    """A ring lamp, a window or a pearly swirl on a glossy die, none of which is an emblem."""
    if not chance.maybe(0.3):
        return picture
    shine, side = np.zeros(picture.shape[:2], np.uint8), len(picture)
    if chance.maybe(0.5):
        for _ in range(chance.randint(1, 3)):
            centre = chance.arrays.normal(side / 2, 2.5, 2).round().astype(int).tolist()
            axes, arc = (chance.randint(6, 13), chance.randint(6, 13)), chance.uniform(30, 220)
            cv2.ellipse(shine, centre, axes, chance.uniform(0, 360), 0, arc, (255,), 1, cv2.LINE_AA)
        amount = cv2.GaussianBlur(shine, (0, 0), chance.uniform(0.4, 1)) / F32(255)
    else:
        swirl = chance.noise(side, chance.uniform(3, 12), chance.uniform(3, 12))
        cv2.circle(shine, (side // 2,) * 2, chance.randint(9, 14), (255,), -1)
        amount = np.clip(swirl - 0.2, 0, 0.7) * cv2.blur(shine, (4, 4)) / F32(255)
    colour = np.multiply(chance.choice([chance.white, chance.white, chance.colour])(), 255)
    lit: Picture = (
        picture + (colour - picture) * amount[..., None] * chance.uniform(0.3, 0.9)
    ).astype(np.uint8)
    return lit


def _kind_close_ups(chance: Chance, scene: DrawnScene) -> Iterator[Sample]:
    pyramid, nearer = Pyramid(decoded(scene.jpeg)), CLOSE_UP_DIE_PX / KIND_DIE_PX
    for die in scene.dice:
        if die[SHOWN] < 0.4 or 0.85 < die[SHOWN] < 0.95:
            continue
        size = die[SIZE] * math.exp(chance.gauss(0, 0.1))
        miss = chance.arrays.normal(0, chance.choice([0.03, 0.08]), 2)
        x, y = die[:2] - miss * size
        turned = _turned(chance, scene, chance.angle(), mirror=die[KIND] not in NUMERALS)
        obstructed = die[SHOWN] < 0.9 or die[STACKED] > 0
        lean = die[[LEAN_X, LEAN_Y]] @ turned
        yield (
            _with_reflections(chance, _cut(chance, pyramid, turned, x, y, size * nearer)),
            (die[KIND], obstructed, *(miss @ turned * 2), math.log(die[SIZE] / size), *lean),
        )
    for x, y, size in _decoys(chance, scene):
        if chance.maybe(0.6) and _no_die_at(scene, x, y, size):
            turned = _turned(chance, scene, chance.angle())
            yield _cut(chance, pyramid, turned, x, y, size * nearer), (0,) * 7


def _maps(others: Array) -> Array:
    """Where the `others` show in a close-up: those that lie beneath its die, then the rest."""
    beneath = np.hypot(*others.T) < 0.9
    glow = np.exp(-((_MAP_CELLS[:, None] - others) ** 2).sum(axis=2) / 0.18)
    return np.concatenate([glow[:, these].max(axis=1, initial=0) for these in (beneath, ~beneath)])


def _tilts(scene: DrawnScene) -> Array:
    """Of each top face from the line of sight, in radians."""
    tilts: Array = np.arcsin(np.minimum(np.hypot(scene.dice[:, LEAN_X], scene.dice[:, LEAN_Y]), 1))
    return tilts


def _mishap_close_ups(chance: Chance, scene: DrawnScene) -> Iterator[Sample]:
    pyramid, any_way_up = Pyramid(decoded(scene.jpeg)), replace(scene, upright=False)
    angles = _tilts(scene)
    for index, (die, angle) in enumerate(zip(scene.dice, angles, strict=True)):
        if die[STACKED]:
            # Seen aslant, or cut off, a stack looks like a die in front of another.
            wanted = angle < 0.47 and min(*die[:2], *(SCENE_PX - die[:2])) > 0.7 * die[SIZE]
        else:  # past a radian, another face is plainly the top
            wanted = angle < 1 and chance.maybe(0.6)
        if wanted and die[SHOWN] > 0.9:
            steep = min(max((angle - 0.48) / 0.16, 0), 1)
            x, y = chance.arrays.normal(die[:2], (0.04 + steep / 12) * die[SIZE])
            size = die[SIZE] * math.exp(chance.gauss(0, 0.08))
            turned = _turned(chance, any_way_up, chance.angle())
            maps = _maps((np.delete(scene.dice[:, :2], index, axis=0) - (x, y)) @ turned / size)
            yield _cut(chance, pyramid, turned, x, y, size), (1, die[STACKED], steep, *maps)
    tipped = scene.dice[angles > 0.45]
    for x, y, size in _decoys(chance, scene):
        clear = np.hypot(tipped[:, 0] - x, tipped[:, 1] - y) > 1.1 * tipped[:, SIZE]
        if chance.maybe(0.3) and clear.all() and _no_die_at(scene, x, y, size):
            turned = _turned(chance, any_way_up, chance.angle())
            yield _cut(chance, pyramid, turned, x, y, size), (0,) * (3 + 2 * len(_MAP_CELLS))


def _stack_close_ups(chance: Chance, scene: DrawnScene) -> Iterator[Sample]:
    pyramid, any_way_up = Pyramid(decoded(scene.jpeg)), replace(scene, upright=False)
    owners = cv2.imdecode(np.frombuffer(scene.owners, np.uint8), cv2.IMREAD_GRAYSCALE)
    angles = _tilts(scene)
    for index, (die, angle) in enumerate(zip(scene.dice, angles, strict=True)):
        wanted = angle < 0.55 if die[STACKED] else angle < 1 and chance.maybe(0.5)
        if not wanted or die[SHOWN] <= 0.9:
            continue
        if die[STACKED] and min(*die[:2], *(SCENE_PX - die[:2])) < 0.8 * die[SIZE]:
            continue  # the picture's edge is smeared over the die beneath
        x, y = chance.arrays.normal(die[:2], 0.04 * die[SIZE])
        scale = die[SIZE] * math.exp(chance.gauss(0, 0.07)) / CLOSE_UP_DIE_PX
        steps = _turned(chance, any_way_up, chance.angle()) * scale
        parts = _parts_around(scene, index)[_owners_at(owners, x, y, steps)]
        # One that hardly shows can't be learnt, and would only teach doubt of every die.
        if die[STACKED] and parts[..., 1].sum() < 0.08 * CLOSE_UP_DIE_PX**2:
            continue
        maps = cv2.resize(parts, None, fx=0.25, fy=0.25, interpolation=cv2.INTER_AREA)
        picture = recoloured(chance, pyramid.cut(x, y, steps, (STACK_PX, STACK_PX)))
        if not die[STACKED] or picture[12:-12, 12:-12].std(axis=(0, 1)).max() > 14:  # not too dim
            yield picture, np.append(die[STACKED], maps.transpose(2, 0, 1))


def _parts_around(scene: DrawnScene, index: int) -> Array:
    """For each number in `DrawnScene.owners`: is it this die, one beneath it, or another."""
    die = scene.dice[index]
    near = np.hypot(*(scene.dice[:, :2] - die[:2]).T) < 0.85 * die[SIZE]
    kinds = np.where(near & (die[STACKED] > scene.dice[:, STACKED]), 1, 2)
    kinds[index] = 0
    return np.vstack([np.zeros(3, F32), np.eye(3, dtype=F32)[kinds]])


def _owners_at(owners: Array, x: float, y: float, steps: Array) -> Array:
    move = np.column_stack([steps, (x, y) - steps.sum(axis=1) * (STACK_PX - 1) / 2])
    flags = cv2.INTER_NEAREST | cv2.WARP_INVERSE_MAP
    return cv2.warpAffine(owners, move, (STACK_PX, STACK_PX), flags=flags)


def close_look_batches(
    chance: Chance, scenes: Sequence[DrawnScene]
) -> Iterator[tuple[Array, Array]]:
    return _batches(chance, scenes, _close_ups)


def kind_batches(chance: Chance, scenes: Sequence[DrawnScene]) -> Iterator[tuple[Array, Array]]:
    return _batches(chance, scenes, _kind_close_ups)


def mishap_batches(chance: Chance, scenes: Sequence[DrawnScene]) -> Iterator[tuple[Array, Array]]:
    return _batches(chance, scenes, _mishap_close_ups)


def stack_batches(chance: Chance, scenes: Sequence[DrawnScene]) -> Iterator[tuple[Array, Array]]:
    return _batches(chance, scenes, _stack_close_ups)


def _batches(
    chance: Chance,
    scenes: Sequence[DrawnScene],
    samples_of: Callable[[Chance, DrawnScene], Iterator[Sample]],
) -> Iterator[tuple[Array, Array]]:
    while True:
        pool = [sample for _ in range(400) for sample in samples_of(chance, chance.choice(scenes))]
        chance.shuffle(pool)
        for start in range(0, len(pool) - 95, 96):
            pictures, targets = zip(*pool[start : start + 96], strict=True)
            yield close_up_input(np.stack(pictures)), np.array(targets, F32)


def false_alarms(scene: DrawnScene, found: Array) -> Array:
    """Those of the finder's x, y and size rows where the scene has no die."""
    return found[[_no_die_at(scene, *row) for row in found]].reshape(-1, 3)
