"""Sets paragraphs in a box, as large as will fit."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Protocol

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

    def width(self, size: float) -> float:
        return fonts.width(self.words, self.font) * self.scale * size

    def saying(self, words: str) -> "Run":
        return Run(words, self.font, self.fill, self.scale)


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
        return len(self._lines(width, size)) * size * LEADING

    def draw(self, pen: Pen, width: float, size: float) -> None:
        if self.sign:
            emblems.sign(pen, self.sign, size * 0.6, size * 0.58, size * 1.25, self.sign_fill)
        for number, line in enumerate(self._lines(width, size)):
            spare = width - sum(run.width(size) for run in line)
            x = spare / 2 if self.centred else self._indent(size)
            y = size * (0.88 + number * LEADING)
            for run in line:
                pen.text(run.words, x, y, size * run.scale, run.font, run.fill)
                x += run.width(size)

    def _indent(self, size: float) -> float:
        return size * 1.6 if self.sign else 0

    def _lines(self, width: float, size: float) -> list[list[Run]]:
        room = width - self._indent(size)
        lines: list[list[Run]] = []
        used = room
        for run in self.runs:
            if self.joined and run is self.runs[-1]:
                used = room
            for place, word in enumerate(_words(run, room, size)):
                spaced = word.saying(f" {word.words}")
                if used + spaced.width(size) > room:
                    lines.append([word])
                    used = word.width(size)
                    continue
                used += spaced.width(size)
                if place:
                    lines[-1][-1] = word.saying(lines[-1][-1].words + spaced.words)
                else:
                    lines[-1].append(spaced)
        return lines


def _words(run: Run, room: float, size: float) -> Iterator[Run]:
    """A word that is longer than a line is cut."""
    for word in run.words.split():
        if run.saying(word).width(size) <= room:
            yield run.saying(word)
            continue
        part = ""
        for letter in word:
            if part and run.saying(part + letter).width(size) > room:
                yield run.saying(part)
                part = ""
            part += letter
        yield run.saying(part)


def height_of(blocks: Sequence[TextBlock], width: float, size: float) -> float:
    return sum(block.height(width, size) for block in blocks) + GAP * size * (len(blocks) - 1)


def size_for(blocks: Sequence[TextBlock], width: float, height: float, largest: float) -> float:
    size = largest
    while height_of(blocks, width, size) > height:
        size *= 0.96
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
