"""Draws the pictures on cards, and the small signs in their text."""

from functools import cache

from printing.colours import INK, Colour
from printing.drawings import book, layers
from printing.outlines import Outline, cog, ellipse, outline, star
from printing.pen import Pen


def emblem(pen: Pen, name: str, x: float, y: float, side: float) -> None:
    """With its middle at (x, y)."""
    for layer in layers(name):
        with pen.at(x, y, scale=side / 100, turn=layer.turn), pen.at(-50, -50):
            pen.shape(layer.shape, layer.fill, layer.edge, layer.width)


@cache
def _sign_outline(name: str) -> Outline:
    """In a box of 100 by 100."""
    if name == "star":
        return star(50, 54, 52)
    if name == "gear":
        return cog(50, 50, 48) + ellipse(50, 50, 16, 16)
    return outline(book()["signs"][name])


def sign(pen: Pen, name: str, x: float, y: float, side: float, fill: Colour = INK) -> None:
    with pen.at(x - side / 2, y - side / 2, scale=side / 100):
        pen.shape(_sign_outline(name), fill)
