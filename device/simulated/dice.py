"""Draws one pipped die, in any pose and any of the finishes that dice are sold in."""

import itertools
from dataclasses import dataclass
from functools import cache

import cv2
import numpy as np

from device.simulated.light import Colour, Light, shade
from device.simulated.solids import F32, Surface, nonzero, trace_box, turn, unit
from vision.arrays import Array
from vision.dice.pips import LAYOUTS

CORNERS = np.array(list(itertools.product((-1, 1), repeat=3)), F32).T

_FACES = {(2, -1): 1, (2, 1): 6, (0, -1): 2, (0, 1): 5, (1, -1): 3, (1, 1): 4}
_QUARTER = np.pi / 2
_TURN_UP = {
    1: (0, 0, 0),
    6: (np.pi, 0, 0),
    2: (0, -_QUARTER, 0),
    5: (0, _QUARTER, 0),
    3: (_QUARTER, 0, 0),
    4: (-_QUARTER, 0, 0),
}


@dataclass(frozen=True)
class Marbling:
    colour: Colour
    grain: float
    """Swirls below about 10, speckles above."""
    sharpness: float
    cover: float
    seed: int


@dataclass(frozen=True)
class DieStyle:
    """Lengths are in half sides."""

    body: Colour = (0.86, 0.92, 0.94)
    pips: Colour = (0.07, 0.07, 0.08)
    bevel: float = 0.2
    ball: float = 1.62
    pip_radius: float = 0.19
    spread: float = 0.5
    six: tuple[float, float] = (0.94, 1.05)
    """How the six's columns and rows differ from the spread."""
    two: tuple[float, float] = (1, 1)
    one_radius: float = 0.19
    red: Colour = (0.1, 0.1, 0.75)
    red_faces: tuple[int, ...] = ()
    dimple: float = 0.5
    pip_gloss: float = 0.3
    metal: float = 0
    """How much the pips' paint mirrors the room, bright on one side and dark on the other."""
    halo: float = 0
    """How much brighter the unpainted rim of each dimple is."""
    gloss: float = 0.4
    polish: float = 60
    marbling: tuple[Marbling, ...] = ()
    clarity: float = 0
    """0 is opaque; near 1 the far faces' pips show through."""
    disc: Colour | None = None
    """The colour of a round inlay under each face's pips."""


def lying(face: int, spin: float) -> Array:
    """The pose of a die that lies flat with `face` up."""
    pose: Array = turn(0, 0, spin) @ turn(*_TURN_UP[face])
    return pose


def draw_die(style: DieStyle, pose: Array, side_px: float, light: Light) -> Array:
    surface = trace_box(pose, side_px / 2, style.bevel, style.ball)
    colours = body_colours(style, surface.points)
    if style.clarity:
        colours = _seen_through(style, surface, colours)
    offsets, radii, faces = _nearest_pips(style, surface.points)
    in_pip = _inside(offsets, radii, surface.unit_px)
    if style.disc:
        from_middle = (surface.points**2).sum(axis=0) - 1
        colours = mix(colours, style.disc, np.clip((0.78 - from_middle) * 12, 0, 1))
    if style.halo:
        colours = colours * (1 + style.halo * _inside(offsets, radii * 1.4, surface.unit_px / 2))
    colours = mix(colours, style.pips, in_pip)
    for face in style.red_faces:
        colours = mix(colours, style.red, in_pip * (faces == face))
    normals = unit(surface.normals - offsets * (in_pip * style.dimple / radii))
    if style.metal:
        sheen = np.array(light.lamps[0].toward, F32) @ surface.pose @ offsets / radii
        colours = colours * (1 + in_pip * style.metal * np.sin(sheen * 3 + style.polish))
    gloss = style.gloss + in_pip * (style.pip_gloss - style.gloss)
    return shade(surface, colours, light, gloss, style.polish, normals)


def mix(colours: Array, other: Colour, amount: Array) -> Array:
    mixed: Array = colours + (np.array(other, F32)[:, None] - colours) * amount
    return mixed


@cache
def _noise() -> Array:
    coarse = np.random.default_rng(0).standard_normal((64, 64)).astype(F32)
    return cv2.resize(coarse, (512, 512), interpolation=cv2.INTER_CUBIC)


def body_colours(style: DieStyle, points: Array) -> Array:
    colours = np.array(style.body, F32)[:, None].repeat(points.shape[1], axis=1)
    for marbling in style.marbling:
        colours = _marbled(marbling, colours, points)
    return colours


def _marbled(marbling: Marbling, colours: Array, points: Array) -> Array:
    rng = np.random.default_rng(marbling.seed)
    place = rng.normal(0, marbling.grain, (2, 3)).astype(F32) @ points + rng.integers(512)
    swirl = _noise()[place[0].astype(int) & 511, place[1].astype(int) & 511]
    place = place * 1.7 + swirl * 4
    veins = swirl + 0.6 * _noise()[place[1].astype(int) & 511, place[0].astype(int) & 511]
    amount = np.clip(0.5 + (veins + marbling.cover) * marbling.sharpness, 0, 1)
    return mix(colours, marbling.colour, amount)


def _inside(offsets: Array, radii: Array, unit_px: float) -> Array:
    cover: Array = np.clip((radii - np.sqrt((offsets**2).sum(axis=0))) * unit_px + 0.5, 0, 1)
    return cover


def _nearest_pips(style: DieStyle, points: Array) -> tuple[Array, Array, Array]:
    """For each point: the way from the nearest pip of its face, that pip's radius, and the face."""
    offsets = np.zeros_like(points)
    faces = np.zeros(points.shape[1], int)
    farthest = np.abs(points).max(axis=0)
    for (axis, sign), face in _FACES.items():
        on_face = np.flatnonzero(points[axis] * sign == farthest)
        if not len(on_face):
            continue
        stretch = {6: style.six, 2: style.two}.get(face, (1, 1))
        pips = (np.array(LAYOUTS[face]) * stretch * style.spread).astype(F32)
        u, v = (axis + 1) % 3, (axis + 2) % 3
        across, along = points[u, on_face], points[v, on_face]
        nearest = ((across - pips[:, :1]) ** 2 + (along - pips[:, 1:]) ** 2).argmin(axis=0)
        offsets[u, on_face] = across - pips[nearest, 0]
        offsets[v, on_face] = along - pips[nearest, 1]
        faces[on_face] = face
    return offsets, np.where(faces == 1, F32(style.one_radius), F32(style.pip_radius)), faces


def _seen_through(style: DieStyle, surface: Surface, colours: Array) -> Array:
    """Follows the light into a translucent die, to the far wall and one reflection on."""
    ray, normals, points = surface.pose[2][:, None], surface.normals, surface.points
    cosine = -(ray * normals).sum(axis=0)
    ray = ray / 1.5 + normals * (cosine / 1.5 - np.sqrt(1 - (1 - cosine**2) / 2.25))
    ghost = np.array(style.pips) * (0.3 + 0.7 * np.array(style.body) / max(*style.body, 0.01))
    for weight in (style.clarity, style.clarity * 0.35):
        ray = nonzero(ray)
        depths = (np.sign(ray) - points) / ray
        depth = depths.min(axis=0)
        points = points + ray * depth
        offsets, radii, faces = _nearest_pips(style, points)
        rim = np.clip((points**2).sum(axis=0) - 1.7, 0, 1)
        wall = 0.75 + 0.45 * np.sin(faces.astype(F32) * 2.1 + style.polish)
        colours = colours * (1 + weight * (wall + rim * F32(np.cos(style.polish)) - 1))
        through = _inside(offsets, radii, surface.unit_px / 2) * weight * 0.6
        colours = mix(colours, (ghost[0], ghost[1], ghost[2]), through)
        ray = np.where(depths == depth, -ray, ray)
    return colours
