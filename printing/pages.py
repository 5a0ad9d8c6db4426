"""Lays pieces out on paper, with crop marks and a ruler."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager

from printing.colours import BLACK, GREY, tint
from printing.orders import Paper
from printing.outlines import Point
from printing.pen import Pen, Piece

PAPERS: dict[Paper, Point] = {"a4": (210.0, 297.0), "letter": (215.9, 279.4)}
RULER_MM = 80
_ROOM = (191.0, 267.0)
"""What both papers can hold: three cards by three."""
_ROOM_FOR_SMALL = (182.0, 262.0)
"""Small pieces have crop marks all down the side, which must stay clear of the ruler."""
_BETWEEN_BLOCKS = 16.0


@contextmanager
def sheet(pen: Pen, paper: Paper, caption: str) -> Iterator[None]:
    """Letter has no room above or below nine cards, so the ruler and caption run up the sides."""
    width, height = PAPERS[paper]
    warned = len(pen.warnings)
    with pen.page((width, height)):
        yield
        with pen.at((width - _ROOM[0]) / 2 - 3, (height + RULER_MM) / 2, turn=-90):
            _ruler(pen)
        with pen.at((width + _ROOM[0]) / 2 + 1.5, height / 2, turn=90):
            pen.text(f"Overtable · {caption}", 0, 0, 2.4, "plain", GREY, align="centre", room=84)
            if len(pen.warnings) > warned:
                note = "Check this sheet: a “?” stands for a missing letter, or text is very small."
                pen.text(note, 48, 0, 2.4, "bold", room=82)


def _ruler(pen: Pen) -> None:
    pen.line((0, 0), (RULER_MM, 0), BLACK, 0.15)
    for at in range(RULER_MM + 1):
        pen.line((at, 0), (at, 0.8 if at % 5 else 1.4 if at % 10 else 2.2), BLACK, 0.12)
    note = (
        f"This ruler must measure {RULER_MM} mm (3.15 in). If not, print at 100% or “actual size”."
    )
    pen.text(note, RULER_MM / 2, -0.8, 2.1, align="centre")


def lay_out(
    pen: Pen, paper: Paper, caption: str, pieces: Sequence[Piece], *, backs: bool = False
) -> None:
    """Pieces of one size, edge to edge. With `backs`, every second page is the one before's back."""
    if not pieces:
        return
    width, height = pieces[0].size
    room = _ROOM if height > 80 else _ROOM_FOR_SMALL
    columns, rows = int(room[0] // width), int(room[1] // height)
    left, top = (PAPERS[paper][0] - columns * width) / 2, (PAPERS[paper][1] - rows * height) / 2
    starts = range(0, len(pieces), columns * rows)
    for number, start in enumerate(starts, 1):
        batch = pieces[start : start + columns * rows]
        title = f"{caption} · sheet {number} of {len(starts)}" if len(starts) > 1 else caption
        with sheet(pen, paper, title), pen.at(left, top):
            grid(pen, batch, columns)
        if backs:
            with sheet(pen, paper, f"{title} · back: flip on the long edge"), pen.at(left, top):
                for place, piece in enumerate(batch):
                    if piece.back:
                        mirrored = columns - 1 - place % columns
                        pen.place(piece.back, mirrored * width, place // columns * height)


def lay_out_mixed(pen: Pen, paper: Paper, caption: str, pieces: Sequence[Piece]) -> None:
    """One-sided pieces of any sizes. Blocks of small ones share a sheet."""
    by_size: dict[Point, list[Piece]] = {}
    for piece in pieces:
        by_size.setdefault(piece.size, []).append(piece)
    shared: list[tuple[float, int, list[Piece]]] = []
    used = 0.0
    for (width, height), alike in list(by_size.items()):
        columns = min(int(_ROOM_FOR_SMALL[0] // width), len(alike))
        needed = -(-len(alike) // columns) * height
        if height < 80 and used + needed <= _ROOM_FOR_SMALL[1]:
            shared.append((used, columns, by_size.pop((width, height))))
            used += needed + _BETWEEN_BLOCKS
    if shared:
        top = (PAPERS[paper][1] - used + _BETWEEN_BLOCKS) / 2
        with sheet(pen, paper, caption):
            for down, columns, alike in shared:
                with pen.at((PAPERS[paper][0] - columns * alike[0].size[0]) / 2, top + down):
                    grid(pen, alike, columns)
    for alike in by_size.values():
        lay_out(pen, paper, caption, alike)


def grid(pen: Pen, pieces: Sequence[Piece], columns: int) -> None:
    width, height = pieces[0].size
    for place, piece in enumerate(pieces):
        pen.place(piece, place % columns * width, place // columns * height)
    _crop_marks(pen, (width, height), min(columns, len(pieces)), -(-len(pieces) // columns))


def _crop_marks(pen: Pen, size: Point, columns: int, rows: int) -> None:
    """Lines in the margins, and a faint cross at each corner for when those are cut away."""
    xs = [column * size[0] for column in range(columns + 1)]
    ys = [row * size[1] for row in range(rows + 1)]
    for x in xs:
        pen.line((x, -4), (x, -1), BLACK, 0.12)
        pen.line((x, ys[-1] + 1), (x, ys[-1] + 4), BLACK, 0.12)
    for y in ys:
        pen.line((-4, y), (-1, y), BLACK, 0.12)
        pen.line((xs[-1] + 1, y), (xs[-1] + 4, y), BLACK, 0.12)
        for x in xs:
            pen.line((x - 1.5, y), (x + 1.5, y), tint(GREY, 0.3), 0.1)
            pen.line((x, y - 1.5), (x, y + 1.5), tint(GREY, 0.3), 0.1)
