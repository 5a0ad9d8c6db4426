"""Outlines, written in the absolute commands of an SVG path, plus `O x y rx ry` for an ellipse."""

import math
import re
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass

Point = tuple[float, float]
Step = tuple[Point, ...]
"""One point is a straight line to it. Three are a Bézier curve."""

_ROUND = 0.5523  # how far a Bézier's handles reach for a quarter circle


@dataclass(frozen=True)
class Contour:
    start: Point
    steps: tuple[Step, ...]
    closed: bool

    def moved(self, to: Callable[[float, float], Point]) -> "Contour":
        steps = tuple(tuple(to(*point) for point in step) for step in self.steps)
        return Contour(to(*self.start), steps, self.closed)

    def completed(self, axis: float) -> "Contour":
        """Takes this as one half of a symmetrical shape."""
        other = self.moved(lambda x, y: (2 * axis - x, y))
        starts = [other.start, *(step[-1] for step in other.steps)]
        back = [(*step[-2::-1], start) for start, step in zip(starts, other.steps, strict=False)]
        return Contour(self.start, (*self.steps, (starts[-1],), *back[::-1]), closed=True)


Outline = list[Contour]


def outline(path: str) -> Outline:
    contours: Outline = []
    for command, text in re.findall(r"([A-Z])([^A-Z]*)", path):
        numbers = [float(number) for number in text.split()]
        points = list(zip(numbers[::2], numbers[1::2], strict=True))
        if command == "O":
            contours += ellipse(*numbers)
        elif command == "M":
            contours.append(Contour(points[0], tuple((point,) for point in points[1:]), False))
        else:
            contours[-1] = _continued(contours[-1], command, points)
    return contours


def _continued(contour: Contour, command: str, points: list[Point]) -> Contour:
    steps, each = list(contour.steps), {"L": 1, "Q": 2, "C": 3, "Z": 1}[command]
    for index in range(0, len(points), each):
        step = tuple(points[index : index + each])
        if command == "Q":
            last, (pull, end) = steps[-1][-1] if steps else contour.start, step
            step = (_towards(last, pull), _towards(end, pull), end)
        steps.append(step)
    return Contour(contour.start, tuple(steps), closed=command == "Z")


def _towards(point: Point, pull: Point) -> Point:
    return (point[0] + 2 * pull[0]) / 3, (point[1] + 2 * pull[1]) / 3


def polygon(points: Iterable[Point]) -> Outline:
    start, *rest = points
    return [Contour(start, tuple((point,) for point in rest), closed=True)]


def box(x: float, y: float, width: float, height: float, radius: float = 0) -> Outline:
    return rounded([(x, y), (x + width, y), (x + width, y + height), (x, y + height)], radius)


def rounded(corners: Sequence[Point], radius: float) -> Outline:
    """A polygon with its corners taken off."""
    if not radius:
        return polygon(corners)

    def short_of(corner: Point, other: Point) -> Point:
        share = radius / math.dist(corner, other)
        (x, y), (other_x, other_y) = corner, other
        return x + (other_x - x) * share, y + (other_y - y) * share

    steps: list[Step] = []
    for index, corner in enumerate(corners):
        enter = short_of(corner, corners[index - 1])
        leave = short_of(corner, corners[(index + 1) % len(corners)])
        steps += [(enter,), (_towards(enter, corner), _towards(leave, corner), leave)]
    return [Contour(steps[0][0], tuple(steps[1:]), closed=True)]


def ellipse(x: float, y: float, rx: float, ry: float) -> Outline:
    quarter = [(1.0, _ROUND), (_ROUND, 1.0), (0.0, 1.0)]
    steps = []
    for _ in range(4):
        steps.append(tuple((x + u * rx, y + v * ry) for u, v in quarter))
        quarter = [(-v, u) for u, v in quarter]
    return [Contour((x + rx, y), tuple(steps), closed=True)]


def around(x: float, y: float, radius: float, degrees: float) -> Point:
    """Degrees run clockwise from straight up."""
    angle = math.radians(degrees)
    return x + radius * math.sin(angle), y - radius * math.cos(angle)


def star(x: float, y: float, radius: float, points: int = 5, waist: float = 0.45) -> Outline:
    return polygon(
        around(x, y, radius * (waist if index % 2 else 1), index * 180 / points)
        for index in range(2 * points)
    )


def cog(x: float, y: float, radius: float, teeth: int = 8, root: float = 0.76) -> Outline:
    tooth = ((-0.3, root), (-0.17, 1), (0.17, 1), (0.3, root))
    return polygon(
        around(x, y, radius * reach, (index + share) * 360 / teeth)
        for index in range(teeth)
        for share, reach in tooth
    )
