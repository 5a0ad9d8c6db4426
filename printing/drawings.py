"""The drawings of `emblems.toml`, which explains its notation, as layers for paper or a screen."""

import tomllib
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache
from importlib.resources import files
from typing import NamedTuple

from printing.colours import GOLD, INK, WHITE, Colour, colour
from printing.outlines import Outline, outline

_PAINTS = {
    "ink": INK,
    "white": WHITE,
    "gold": GOLD,
    "bone": colour("f3e7cc"),
    "skin": colour("eec39a"),
    "steel": colour("c5ced8"),
    "stone": colour("8f939e"),
    "slate": colour("4b5066"),
    "wood": colour("b07a45"),
    "bark": colour("6f4a2f"),
    "red": colour("cf4b3c"),
    "flame": colour("f08a35"),
    "leaf": colour("6fae58"),
    "pine": colour("35704d"),
    "ice": colour("bfe6f5"),
    "sea": colour("3f8fc9"),
    "plum": colour("8a5bb0"),
}
_EDGE = 2.2


class Layer(NamedTuple):
    turn: float
    shape: Outline
    fill: Colour | None
    edge: Colour | None
    width: float


@cache
def book() -> dict[str, dict[str, str]]:
    return tomllib.loads((files("printing") / "emblems.toml").read_text("utf-8"))


def emblem_names() -> list[str]:
    return sorted(book()["emblems"])


@dataclass(frozen=True)
class _Stroke:
    shape: Outline
    paint: Colour
    line: float
    """The width of a line, or 0 for a filled shape."""
    edged: bool
    turns: list[float]


def _stroke(text: str) -> _Stroke:
    head, _, path = text.partition(":")
    paint, *words = head.split()
    how = {word.rstrip("-.0123456789"): word.lstrip("abcdefghijklmnopqrstuvwxyz") for word in words}
    shape = outline(path)
    if "half" in how:
        shape = [contour.completed(50) for contour in shape]
    if "both" in how:
        shape += [contour.moved(lambda x, y: (100 - x, y)) for contour in shape]
    copies, turn = int(how.get("x", 1)), float(how.get("turn", 0))
    turns = [turn + copy * 360 / copies for copy in range(copies)]
    line = float(how["line"] or _EDGE) if "line" in how else 0
    return _Stroke(shape, _PAINTS[paint], line, "bare" not in how and paint != "ink", turns)


def layers(name: str) -> Iterator[Layer]:
    """From the back to the front. First comes a white rim, which lifts it off any ground."""
    strokes = map(_stroke, book()["emblems"][name].strip().splitlines())
    copies = [(turn, stroke) for stroke in strokes for turn in stroke.turns]
    for turn, stroke in copies:
        yield Layer(turn, stroke.shape, None, WHITE, stroke.line + 3.2 * _EDGE)
    for turn, stroke in copies:
        if not stroke.line:
            yield Layer(turn, stroke.shape, stroke.paint, INK if stroke.edged else None, _EDGE)
            continue
        if stroke.edged:
            yield Layer(turn, stroke.shape, None, INK, stroke.line + 2 * _EDGE)
        yield Layer(turn, stroke.shape, None, stroke.paint, stroke.line)


def svg(name: str) -> str:
    paths = "".join(
        f'<path transform="rotate({turn:g} 50 50)" fill="{_hex(fill)}" stroke="{_hex(edge)}"'
        f' stroke-width="{width:g}" d="{_path(shape)}"/>'
        for turn, shape, fill, edge, width in layers(name)
    )
    style = 'fill-rule="evenodd" stroke-linejoin="round" stroke-linecap="round"'
    return f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="-6 -6 112 112" {style}>{paths}</svg>'


def _hex(paint: Colour | None) -> str:
    return f"#{bytes(round(part * 255) for part in paint).hex()}" if paint else "none"


def _path(shape: Outline) -> str:
    words = []
    for contour in shape:
        steps = [("L" if len(step) == 1 else "C", step) for step in contour.steps]
        for command, points in [("M", (contour.start,)), *steps]:
            words.append(command + " ".join(f"{x:.4g} {y:.4g}" for x, y in points))
        words.append("Z" * contour.closed)
    return "".join(words)
