"""From the bytes of a file to its model, or to every problem with its place."""

import re
import tomllib
from collections.abc import Iterable, Iterator, Mapping
from functools import cached_property
from itertools import islice
from typing import Any, ClassVar

from pydantic import ValidationError

from gamekit.documents import BadDocument, DocumentFormat, M
from gamekit.toml_files.places import Path, hint, in_words, line_at, lines_of, quoted
from gamekit.validation import what_is_wrong

MAX_PROBLEMS = 100
_MAX_NESTING = 20
_TOO_DEEP = f"It is nested too deeply: the limit is {_MAX_NESTING} levels."

Problem = tuple[Path, str]


class TomlFormat(DocumentFormat[M]):
    version: ClassVar[int]
    entries: ClassVar[Mapping[str, str]] = {}
    """What one entry of each list of tables is called, such as "scene" for `scenes`."""

    def prose_of(self, text: str) -> str:
        """The text without any bulk that has no bearing on lines. Raises `BadDocument`."""
        return text

    def more_problems(self, plain: dict[str, Any]) -> Iterable[Problem]:
        """Those that the model can't see. `plain` may be of any shape."""
        return ()

    def read(self, data: bytes) -> M:
        prose = self.prose_of(text := self._text_of(data))
        plain = self._of_this_version(self._with_keys_lowered(_parsed(text)))
        problems: list[Problem] = []
        try:
            document: Any = self.model.model_validate(plain)
        except ValidationError as error:
            problems += islice(self._faults(error), MAX_PROBLEMS + 1)
        problems += islice(self.more_problems(plain), MAX_PROBLEMS + 1)
        if not problems:
            return document  # type: ignore[no-any-return]
        lines = lines_of(prose)
        placed = sorted(
            (line_at(lines, path) or 0, in_words(plain, path, self.entries), why)
            for path, why in problems
        )
        told = [
            ": ".join(filter(None, [f"line {n}, {place}" if n else place, why]))
            for n, place, why in placed
        ]
        if len(told := list(dict.fromkeys(told))) > MAX_PROBLEMS:
            told[MAX_PROBLEMS:] = ["There are more. Mend these first."]
        raise BadDocument(told)

    def _text_of(self, data: bytes) -> str:
        if len(data) > self.max_bytes:
            limit = self.max_bytes
            size = f"{limit / 1e6:g} MB" if limit >= 1e6 else f"{limit / 1e3:g} kB"
            raise BadDocument([f"The file is too large: the limit is {size}."])
        not_text = "It is not UTF-8 text. Save the file as UTF-8."
        try:
            text = data.decode("utf-8-sig")
        except UnicodeDecodeError as error:
            line = data.count(b"\n", 0, error.start) + 1
            raise BadDocument([f"line {line}: {not_text}"]) from error
        if "\0" in text:
            raise BadDocument([not_text])
        return text

    @cached_property
    def _keys(self) -> set[str]:
        schema = self.model.model_json_schema()
        parts = (schema, *schema.get("$defs", {}).values())
        return {key for part in parts for key in part.get("properties", ())}

    def _with_keys_lowered(self, value: Any, depth: int = 0) -> Any:
        """Only the format's own keys. Others may be names that a person chose."""
        if depth > _MAX_NESTING:
            raise BadDocument([_TOO_DEEP])
        if isinstance(value, list):
            return [self._with_keys_lowered(entry, depth + 1) for entry in value]
        if not isinstance(value, dict):
            return value
        lowered = {}
        for key, entry in value.items():
            if (plain := key.lower() if key.lower() in self._keys else key) in lowered:
                raise BadDocument([f"{quoted(key)} is given twice, in different letter case."])
            lowered[plain] = self._with_keys_lowered(entry, depth + 1)
        return lowered

    def _of_this_version(self, plain: dict[str, Any]) -> dict[str, Any]:
        if not plain:
            raise BadDocument(["The file is empty."])
        if "version" not in plain:
            raise BadDocument([f"Its first line must be: version = {self.version}"])
        if str(plain["version"]).strip() not in (f"{self.version}", f"{self.version}.0"):
            reads = f"This release reads {self.version}, not {quoted(plain['version'])}."
            newer = "A file from a later release needs a newer Overtable."
            raise BadDocument([f"version: {reads} {newer}"])
        return plain | {"version": self.version}

    def _faults(self, error: ValidationError) -> Iterator[Problem]:
        faults = error.errors(include_url=False)
        for fault in faults:
            path, kind, given = fault["loc"], fault["type"], fault["input"]
            wrong = what_is_wrong(fault)[:200]
            if kind == "too_short" and any(one["loc"][:-1][: len(path)] == path for one in faults):
                continue  # its entries are wrong, not missing
            if kind == "extra_forbidden":
                near = hint(str(path[-1]), self._keys - {str(path[-1])})
                yield path, f"It does not belong here.{near}"
            elif kind == "value_error":
                yield path, f"{wrong[:1].upper()}{wrong[1:]}."
            elif kind != "missing" and isinstance(given, str | int | float) and str(given).strip():
                yield path, f"{quoted(given)} {wrong}."
            else:
                yield path, f"It {wrong}."


def _parsed(text: str) -> dict[str, Any]:
    dotted_key = rf"""(?:(?:[\w-]++|"[^"\n]*+"|'[^'\n]*+')[ \t]*+\.[ \t]*+){{{_MAX_NESTING}}}"""
    if re.search(rf"(?m)(?:^|[\[{{,])[ \t]*+{dotted_key}", text):  # slow in tomllib
        raise BadDocument([_TOO_DEEP])
    try:
        return tomllib.loads(text)
    except tomllib.TOMLDecodeError as error:
        raise BadDocument([_syntax_problem(text, str(error))]) from error
    except ValueError as error:
        raise BadDocument(["A number in it has too many digits."]) from error
    except RecursionError as error:
        raise BadDocument([_TOO_DEEP]) from error


def _syntax_problem(text: str, error: str) -> str:
    if not (found := re.fullmatch(r"(.*) \(at line (\d+), column \d+\)", error, re.DOTALL)):
        last = text.rstrip().count("\n") + 1
        return f"line {last}: The file ends too soon: a value is missing, or a quotation mark or a bracket is not closed."
    why, line = found[1][:100], text.split("\n")[int(found[2]) - 1]
    if re.search(r"=\s*\[?\s*[“”‘’]", line):
        why = 'Text must begin and end with straight quotation marks, ", not curly ones'
    elif "\xa0" in line.partition('"')[0]:
        why = "It has a non-breaking space. Type an ordinary one"
    elif "\r" in line.rstrip("\r"):
        why = "Its lines end in a bare carriage return. Save it with Windows or Unix line ends"
    elif why == "Invalid value":
        why = "Text needs quotation marks round it, and true and false are in lower case"
    elif why.startswith("Illegal character '\\n'"):
        why = 'A quotation mark is not closed. Text of several lines goes between """ and """'
    elif why.startswith(("Cannot overwrite", "Cannot declare")):
        why = (
            "This is given twice. Each entry of a list begins with its name in [[double brackets]]"
        )
    else:
        why = f"It is not TOML: {why}"
    return f"line {found[2]}, {quoted(line)}: {why}."
