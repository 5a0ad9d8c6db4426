"""Sets paragraphs in a box, as large as will fit."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache
from typing import Protocol
from xml.sax.saxutils import escape

from reportlab import platypus
from reportlab.lib.enums import TA_CENTER, TA_LEFT
from reportlab.lib.styles import ParagraphStyle

from printing import emblems, fonts
from printing.colours import INK, Colour
from printing.fonts import Font
from printing.pen import Pen

LEADING = 1.16
GAP = 0.45
LEGIBLE_MM = 1.75
"""Five points."""


@dataclass(frozen=True)
class Run:
    words: str
    font: Font = "plain"
    fill: Colour = INK
    scale: float = 1

    def markup(self, size: float) -> str:
        words, face = fonts.printable(self.words, self.font)
        ink = bytes(round(part * 255) for part in self.fill).hex()
        return f'<font face="{face}" size="{size * self.scale:.4f}" color="#{ink}">{escape(words)}</font>'


class TextBlock(Protocol):
    def height(self, width: float, size: float) -> float: ...

    def draw(self, pen: Pen, width: float, size: float) -> None: ...


@dataclass(frozen=True)
class Paragraph:
    runs: Sequence[Run]
    sign: str = ""
    """A symbol in the margin."""
    sign_fill: Colour = INK
    centred: bool = False
    joined: bool = False
    """Its first line is a heading, which the last run does not share."""

    def height(self, width: float, size: float) -> float:
        return float(self._wrapped(width, size).height)

    def draw(self, pen: Pen, width: float, size: float) -> None:
        if self.sign:
            emblems.sign(pen, self.sign, size * 0.6, size * 0.58, size * 1.25, self.sign_fill)
        for run in self.runs:
            pen.check_letters(run.words)
        wrapped = self._wrapped(width, size)
        pen.flowable(wrapped, 0, wrapped.height - size * 0.12)

    def _wrapped(self, width: float, size: float) -> platypus.Paragraph:
        *first, last = [run.markup(size) for run in self.runs]
        markup = " ".join(first) + ("<br/>" if self.joined else " ") + last
        return _wrap(markup, width, size, size * 1.6 if self.sign else 0, self.centred)


@lru_cache(maxsize=64)
def _wrap(
    markup: str, width: float, size: float, indent: float, centred: bool
) -> platypus.Paragraph:
    style = ParagraphStyle(
        "card",
        fontName=fonts.load("plain"),
        fontSize=size,
        leading=size * LEADING,
        leftIndent=indent,
        alignment=TA_CENTER if centred else TA_LEFT,
    )
    paragraph = platypus.Paragraph(markup, style)
    paragraph.wrap(width, math.inf)
    return paragraph


def height_of(blocks: Sequence[TextBlock], width: float, size: float) -> float:
    return sum(block.height(width, size) for block in blocks) + GAP * size * (len(blocks) - 1)


def size_for(blocks: Sequence[TextBlock], width: float, height: float, largest: float) -> float:
    size = largest
    while (needed := height_of(blocks, width, size)) > height:
        size *= min(0.96, (height / needed) ** 0.4)  # height goes with about the size squared
    return size


def fill_box(
    pen: Pen,
    blocks: Sequence[TextBlock],
    x: float,
    y: float,
    width: float,
    height: float,
    largest: float,
) -> None:
    size = size_for(blocks, width, height, largest)
    if size < LEGIBLE_MM:
        pen.warn(f"so much text is hard to read, at {size * 72 / 25.4:.1f} points")
    spare = (height - height_of(blocks, width, size)) / (len(blocks) + 1)
    extra = min(spare, size * 0.4)
    y += (spare - extra) * (len(blocks) + 1) / 2
    for block in blocks:
        y += extra
        with pen.at(x, y):
            block.draw(pen, width, size)
        y += block.height(width, size) + GAP * size
