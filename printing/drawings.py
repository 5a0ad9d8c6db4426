"""The kit's own pictures: SVG files in `art/`, for paper and for screens.

Nothing in one may look like pips to the camera: no small round dots, least of all in groups.
"""

from functools import cache
from pathlib import Path

FOLDER = Path(__file__).with_name("art")
SIGNS = FOLDER / "signs"
"""Small, and of one colour."""


@cache
def drawings() -> dict[str, Path]:
    """By the name that a card gives as its `emblem`."""
    return {file.stem.replace("-", " "): file for file in sorted(FOLDER.glob("*.svg"))}
