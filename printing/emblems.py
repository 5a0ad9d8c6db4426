"""Draws the pictures on cards, and the small signs in their text."""

from collections.abc import Callable, Iterator
from functools import cache
from pathlib import Path
from typing import Any

from reportlab.graphics.shapes import Drawing, Group
from reportlab.lib.colors import Color
from svglib.svglib import svg2rlg

from printing.colours import INK, Colour, is_ink, tint
from printing.drawings import SIGNS, drawings
from printing.pen import Pen

_WITH_RIM = 1.12
"""A file's box is this much larger than its picture."""


def emblem(pen: Pen, name: str, x: float, y: float, side: float) -> None:
    """With its middle at (x, y)."""
    pen.drawing(_emblem(name, pen.low_ink), x, y, side * _WITH_RIM)


def sign(pen: Pen, name: str, x: float, y: float, side: float, fill: Colour = INK) -> None:
    pen.drawing(_sign(name, fill), x, y, side)


@cache
def _emblem(name: str, low_ink: bool) -> Drawing:
    return _painted(drawings()[name], _faded if low_ink else lambda paint: paint)


def _faded(paint: Colour) -> Colour:
    return paint if is_ink(paint) else tint(paint, 0.75)


@cache
def _sign(name: str, fill: Colour) -> Drawing:
    return _painted(SIGNS / f"{name}.svg", lambda _: fill)


def _painted(file: Path, repaint: Callable[[Colour], Colour]) -> Drawing:
    drawing = svg2rlg(str(file))
    assert drawing
    for shape in _shapes(drawing):
        for part in ("fillColor", "strokeColor"):
            if paint := getattr(shape, part, None):
                setattr(shape, part, Color(*repaint(paint.rgb())))
    return drawing


def _shapes(group: Any) -> Iterator[Any]:
    for one in group.contents:
        yield from _shapes(one) if isinstance(one, Group) else [one]
