"""From the bytes of a file to an adventure, or to every problem with its place."""

import re
import tomllib
from collections.abc import Iterator
from functools import cache
from itertools import islice
from typing import Any

from pydantic import ValidationError

from gamekit.documents import BadDocument
from gamekit.validation import fault_in_words
from games.tiny_epic.adventures.model import VERSION, Adventure
from games.tiny_epic.adventures.pictures import DATA_URL
from games.tiny_epic.adventures.places import Path, in_words, line_at, lines_of, quoted
from games.tiny_epic.adventures.references import broken_references, hint

MAX_BYTES = 4_000_000
MAX_TEXT = 500_000
"""Characters, not counting pictures."""
MAX_PROBLEMS = 100
_MAX_NESTING = 20


def read_adventure(data: bytes) -> Adventure:
    text = _text_of(data)
    plain = _parsed(text)
    problems: list[tuple[Path, str]] = []
    try:
        adventure = Adventure.model_validate(plain)
    except ValidationError as error:
        problems += islice(_faults(error), MAX_PROBLEMS + 1)
    problems += islice(broken_references(plain), MAX_PROBLEMS + 1)
    if not problems:
        return adventure
    lines = lines_of(DATA_URL.sub("", text))
    placed = sorted(
        (line_at(lines, path) or 0, in_words(plain, path), why) for path, why in problems
    )
    told = [f"line {n}, {place}: {why}" if n else f"{place}: {why}" for n, place, why in placed]
    if len(told := list(dict.fromkeys(told))) > MAX_PROBLEMS:
        told[MAX_PROBLEMS:] = ["There are more. Mend these first."]
    raise BadDocument(told)


def _text_of(data: bytes) -> str:
    if len(data) > MAX_BYTES:
        raise BadDocument([f"The file is too large: the limit is {MAX_BYTES / 1e6:g} MB."])
    try:
        text = data.decode("utf-8-sig")
    except UnicodeDecodeError as error:
        line = data.count(b"\n", 0, error.start) + 1
        raise BadDocument(
            [f"line {line}: It is not UTF-8 text. Save the file as UTF-8."]
        ) from error
    if "\0" in text:
        raise BadDocument(["It is not UTF-8 text. Save the file as UTF-8."])
    if len(DATA_URL.sub("", text)) > MAX_TEXT:
        raise BadDocument([f"There is too much text: the limit is {MAX_TEXT:,} characters."])
    return text


def _parsed(text: str) -> dict[str, Any]:
    too_deep = BadDocument([f"It is nested too deeply: the limit is {_MAX_NESTING} levels."])
    dotted_key = rf"""(?:(?:[\w-]++|"[^"\n]*+"|'[^'\n]*+')[ \t]*+\.[ \t]*+){{{_MAX_NESTING}}}"""
    if re.search(rf"(?m)(?:^|[\[{{,])[ \t]*+{dotted_key}", text):  # slow in tomllib
        raise too_deep
    try:
        plain = tomllib.loads(text)
    except ValueError as error:
        raise BadDocument([_syntax_problem(text, str(error))]) from error
    except RecursionError as error:
        raise too_deep from error
    if not plain:
        raise BadDocument(["The file is empty."])
    if "version" not in plain:
        raise BadDocument([f"Its first line must be: version = {VERSION}"])
    if str(plain["version"]).strip() not in (f"{VERSION}", f"{VERSION}.0"):
        version = quoted(plain["version"])
        newer = "An adventure from a later release needs a newer Overtable."
        raise BadDocument([f"version: This release reads {VERSION}, not {version}. {newer}"])
    return plain | {"version": VERSION}


def _syntax_problem(text: str, error: str) -> str:
    if not (found := re.fullmatch(r"(.*) \(at line (\d+), column \d+\)", error, re.DOTALL)):
        return "The file ends too soon: a quotation mark or a bracket is not closed."
    why, line = found[1][:100], text.split("\n")[int(found[2]) - 1]
    if re.search(r"=\s*\[?\s*[“”‘’]", line):
        why = 'Text must begin and end with straight quotation marks, ", not curly ones'
    elif "\xa0" in line.partition('"')[0]:
        why = "It has a non-breaking space. Type an ordinary one"
    elif why == "Invalid value":
        why = "Text needs quotation marks round it, and true and false are in lower case"
    elif why.startswith("Illegal character '\\n'"):
        why = 'A quotation mark is not closed. Text of several lines goes between """ and """'
    elif why.startswith(("Cannot overwrite", "Cannot declare")):
        why = "This is given twice. Each scene begins with [[scenes]], in double brackets"
    else:
        why = f"It is not TOML: {why}"
    return f"line {found[2]}, {quoted(line)}: {why}."


@cache
def _keys() -> set[str]:
    schema = Adventure.model_json_schema()
    return {key for one in (schema, *schema["$defs"].values()) for key in one.get("properties", ())}


def _faults(error: ValidationError) -> Iterator[tuple[Path, str]]:
    faults = error.errors(include_url=False)
    for fault in faults:
        path, kind = fault["loc"], fault["type"]
        if kind == "too_short" and any(other["loc"][:-1][: len(path)] == path for other in faults):
            continue  # its entries are wrong, not missing
        if kind == "extra_forbidden":
            yield path, f"It does not belong here.{hint(str(path[-1]), _keys() - {path[-1]})}"
        elif kind == "value_error":
            yield (
                path,
                f"{str(fault['ctx']['error'])[:1].upper()}{str(fault['ctx']['error'])[1:200]}.",
            )
        else:
            given = fault["input"]
            shown = (
                kind != "missing" and isinstance(given, str | int | float) and str(given).strip()
            )
            words = fault_in_words({**fault, "loc": ()}).removeprefix("What was sent")
            yield path, (quoted(given) if shown else "It") + words
