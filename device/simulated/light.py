"""Lights a traced solid and lays it, with its shadow, on a picture of floats from 0 to 1."""

from dataclasses import dataclass

import cv2
import numpy as np

from device.simulated.solids import F32, Surface, unit
from vision.arrays import Array

Colour = tuple[float, float, float]
"""Blue, green and red, from 0 to 1."""


@dataclass(frozen=True)
class Lamp:
    toward: tuple[float, float, float] = (-0.4, -0.3, -0.87)
    strength: float = 0.5
    softness: float = 0.12


@dataclass(frozen=True)
class Light:
    lamps: tuple[Lamp, ...] = (Lamp(),)
    ambient: float = 0.55


def shade(
    surface: Surface,
    colours: Array,
    light: Light,
    gloss: float | Array,
    polish: float,
    normals: Array | None = None,
) -> Array:
    """The surface as a square sprite: premultiplied colour, then coverage."""
    facing = surface.pose @ (surface.normals if normals is None else normals)
    diffuse = F32(light.ambient) * (0.68 - 0.32 * facing[2])
    glint = np.zeros_like(diffuse)
    for lamp in light.lamps:
        toward = np.array(lamp.toward, F32)
        diffuse += lamp.strength * np.maximum(toward @ facing, 0)
        halfway = unit(toward - np.array([0, 0, 1], F32))
        glint += lamp.strength * np.exp(np.maximum((halfway @ facing - 1) * polish, -20))
    sprite = np.zeros((surface.side**2, 4), F32)
    sprite[surface.pixels, :3] = (colours * diffuse + gloss * glint).T
    sprite[surface.pixels, 3] = 1
    return sprite.reshape(surface.side, surface.side, 4)


def overlap(
    canvas: Array, patch: Array, x: float, y: float
) -> tuple[tuple[slice, slice], tuple[slice, slice]]:
    """The part of each that they share, with the patch's middle at (x, y) on the canvas."""
    top, left = round(y) - patch.shape[0] // 2, round(x) - patch.shape[1] // 2
    y0, x0 = max(top, 0), max(left, 0)
    y1 = max(y0, min(top + patch.shape[0], canvas.shape[0]))
    x1 = max(x0, min(left + patch.shape[1], canvas.shape[1]))
    return np.s_[y0:y1, x0:x1], np.s_[y0 - top : y1 - top, x0 - left : x1 - left]


def paste(canvas: Array, sprite: Array, x: float, y: float) -> None:
    under, over = overlap(canvas, sprite, x, y)
    canvas[under] = canvas[under] * (1 - sprite[over][..., 3:]) + sprite[over][..., :3]


def cast_shadow(
    canvas: Array,
    corners: Array,
    view: Array,
    light: Light,
    at: tuple[float, float],
    unit_px: float,
) -> None:
    """Darkens the ground under a solid centred `at`, whose `corners` are in the table's axes."""
    floor = corners[2].max()
    total = light.ambient + sum(lamp.strength for lamp in light.lamps)
    contact = Lamp((0, 0, -1), 0.45 * total, 0.18)
    for lamp in (contact, *light.lamps):
        toward = view.T @ np.array(lamp.toward, F32)
        fallen = corners + toward[:, None] * (floor - corners[2]) / min(toward[2], -0.3)
        outline = (view[:2] @ fallen).T * unit_px
        middle = (outline.max(axis=0) + outline.min(axis=0)) / 2
        blur = lamp.softness * unit_px + 0.5
        half = (np.ptp(outline, axis=0) / 2 + 3 * blur).astype(int)
        mask = np.zeros((2 * half[1] + 1, 2 * half[0] + 1), F32)
        hull = cv2.convexHull((outline - middle + half).astype(np.int32))
        cv2.fillConvexPoly(mask, hull, (lamp.strength / total,))
        box = (2 * int(blur) + 1,) * 2
        kept = 1 - cv2.blur(cv2.blur(mask, box), box)
        under, over = overlap(canvas, kept, at[0] + middle[0], at[1] + middle[1])
        canvas[under] *= kept[over][..., None]
