"""Says where in a file something stands."""

import re
from collections import Counter
from collections.abc import Collection, Mapping, Sequence
from difflib import get_close_matches
from typing import Any

Path = tuple[str | int, ...]

_STRING = r'"""(?:\\.|[^\\])*?"{3,5}|\'\'\'.*?\'{3,5}|"(?:\\.|[^"\\\n])*"|\'[^\'\n]*\'|#[^\n]*'
_HEADER = re.compile(r"\s*(\[\[?)\s*([\w. -]+?)\s*\]\]?\s*$")
_KEY = re.compile(r"\s*([\w-]+)\s*[=.]")


def lines_of(text: str) -> dict[Path, int]:
    """The line of each table and key, and of each entry of a list that has one to a line.

    `text` is sound TOML. The parser keeps no positions, so this reads the headers again."""
    bare = re.sub(_STRING, lambda found: "\n" * found[0].count("\n"), text, flags=re.DOTALL).lower()
    lines: dict[Path, int] = {}
    seen: Counter[Path] = Counter()
    table: Path = ()
    key: Path = ()
    depth = 0
    for number, line in enumerate(bare.split("\n"), 1):
        if not depth and (header := _HEADER.match(line)):
            *parents, last = (part.strip() for part in header[2].split("."))
            table = ()
            for part in parents:
                table += (part, seen[*table, part] - 1) if seen[*table, part] else (part,)
            table += (last,)
            if header[1] == "[[":
                lines.setdefault(table, number)
                seen[table] += 1
                table += (seen[table] - 1,)
            lines[table] = number
            continue
        if not depth and (found := _KEY.match(line)):
            lines.setdefault(key := (*table, found[1]), number)
        for bracket in re.findall(r"[][{}]", line):
            if bracket == "{" and depth == 1:
                lines[*key, seen[key]] = number
                seen[key] += 1
            depth += 1 if bracket in "[{" else -1
    return lines


def line_at(lines: dict[Path, int], path: Path) -> int | None:
    return next((lines[path[:n]] for n in range(len(path), 0, -1) if path[:n] in lines), None)


def in_words(data: Any, path: Sequence[str | int], entries: Mapping[str, str]) -> str:
    """As in `scene 3 “The Inn”, Feat 2 “Listen”, stat`.

    `entries` says what one entry of each list is called."""
    words: list[str] = []
    for step in path:
        if isinstance(step, int):
            data = data[step] if isinstance(data, list) and step < len(data) else None
            if words and words[-1] in entries:
                words[-1] = f"{entries[words[-1]]} {step + 1}{_name_of(data)}"
        elif not isinstance(data, dict) or step in data or step == path[-1]:
            data = data.get(step) if isinstance(data, dict) else None
            words.append(step[:40])
    return ", ".join(word for word in words if word != "[key]")


def _name_of(entry: Any) -> str:
    for key in ("title", "name", "kind", "label"):
        if isinstance(entry, dict) and isinstance(name := entry.get(key), str) and name.strip():
            return f" {quoted(name)}"
    return ""


def quoted(text: object) -> str:
    whole = str(text).strip()
    shown = "".join(letter if letter.isprintable() else " " for letter in whole[:40])
    return f"“{shown}…”" if len(whole) > 40 else f"“{shown}”"


def hint(wrong: str, right: Collection[str]) -> str:
    known = {name.lower(): name for name in right}
    if near := get_close_matches(wrong[:80].lower(), known, 1, 0.7):
        return f" Did you mean “{known[near[0]]}”?"
    return f" Use one of: {', '.join(right)}." if 0 < len(right) <= 16 else ""
