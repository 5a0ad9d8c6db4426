"""An adventure as TOML that a person can go on editing."""

from collections.abc import Iterator
from typing import Any

import tomli_w

from games.tiny_epic.adventures.model import Adventure

_ONE_TO_A_LINE = ("areas", "foes", "powers")
"""Within a scene or a foe, these lists have a line for each entry."""
_BY_PARTY_SIZE = ("count", "heads", "wounds")


def write_adventure(adventure: Adventure) -> bytes:
    plain = adventure.model_dump(mode="json", exclude_defaults=True, exclude={"pictures"})
    lines = list(_table("", plain))
    if adventure.pictures:
        lines += ["", "[pictures]"]
        # Literal strings are read in one step, and the others letter by letter.
        lines += [f"{_string(name)} = {_url(url)}" for name, url in adventure.pictures.items()]
    return "\n".join([*lines, ""]).encode()


def _table(path: str, table: dict[str, Any]) -> Iterator[str]:
    lists = {
        key: value
        for key, value in table.items()
        if isinstance(value, list) and value and isinstance(value[0], dict)
    }
    for key, value in table.items():
        if key not in lists:
            yield f"{key} = {_value(key, value)}"
        elif path and key in _ONE_TO_A_LINE:
            yield from (f"{key} = [", *(f"  {_value(key, entry)}," for entry in value), "]")
    for key, entries in lists.items():
        for entry in () if path and key in _ONE_TO_A_LINE else entries:
            yield from ("", f"[[{path}{key}]]", *_table(f"{path}{key}.", entry))


def _value(key: str, value: Any) -> str:
    if isinstance(value, dict):
        return "{ " + ", ".join(f"{k} = {_value(k, v)}" for k, v in value.items()) + " }"
    if isinstance(value, list) and key in _BY_PARTY_SIZE and len(set(value)) == 1:
        return str(value[0])
    if isinstance(value, list):
        return "[" + ", ".join(_value(key, item) for item in value) + "]"
    return _string(value)


def _string(value: object) -> str:
    return tomli_w.dumps({"v": value}, multiline_strings=True).removeprefix("v = ").rstrip("\n")


def _url(url: str) -> str:
    return f"'{url}'" if url.isprintable() and "'" not in url else _string(url)
