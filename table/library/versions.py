"""The version of the deck formats. A later release goes on reading every earlier one."""

from typing import Any

from table.library.problems import BadDeck, Problem, quoted
from table.library.reading import whole_number

VERSION = 1


def check_version(version: Any, row: str = "") -> None:
    if whole_number(version) != VERSION:
        what = f"this release reads version {VERSION}, not {quoted(version)}. A deck from a later one needs a newer Overtable"
        raise BadDeck([Problem(what, row, "version")])
