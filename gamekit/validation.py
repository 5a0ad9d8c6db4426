"""Pydantic's and the JSON parser's errors, in words that a player can act on."""

from collections.abc import Mapping, Sequence
from typing import Any

from pydantic import ValidationError

_WORDS = {
    "missing": "is missing",
    "extra_forbidden": "is not a field that belongs here",
    "string_too_long": "is too long: the limit is {max_length} characters",
    "string_too_short": "can't be empty",
    "too_long": "has too many entries: the limit is {max_length}",
    "too_short": "has too few entries: it needs {min_length}",
    "greater_than_equal": "must be {ge} or more",
    "greater_than": "must be more than {gt}",
    "less_than_equal": "must be {le} or less",
    "less_than": "must be less than {lt}",
    "literal_error": "must be {expected}",
    "enum": "must be {expected}",
    "union_tag_invalid": "must have one of these as its {discriminator}: {expected_tags}",
    "union_tag_not_found": "has no {discriminator}",
    "string_pattern_mismatch": "is not in the form that is expected",
    "string_unicode": "has a character that is not text",
    "finite_number": "must be a number",
    "url_parsing": "must be an address that starts with http:// or https://",
    "url_scheme": "must be an address that starts with http:// or https://",
    "json_invalid": "is not valid JSON",
}
_OWN_WORDS = ("value_error", "assertion_error")
"""Faults that one of our validators has worded."""
_TYPES = {
    "string": "text",
    "int": "a whole number",
    "float": "a number",
    "bool": "true or false",
    "list": "a list",
    "tuple": "a list",
    "dict": "a group of fields",
    "model": "a group of fields",
}


def place_of(location: Sequence[int | str]) -> str:
    """As in "zones 1, corners 3". Entries are counted from 1."""
    words = [f" {part + 1}" if isinstance(part, int) else f", {part}" for part in location]
    return "".join(words).lstrip(", ")[:100]


def what_is_wrong(fault: Mapping[str, Any]) -> str:
    """As in "can't be empty", for one of a `ValidationError`'s `errors()`."""
    kind, details = fault["type"], fault.get("ctx", {})
    if kind in _OWN_WORDS:
        return str(details["error"])
    if kind == "string_too_short" and details["min_length"] > 1:
        return f"is too short: it needs {details['min_length']} characters"
    if kind in _WORDS:
        return _WORDS[kind].format(**details)
    return f"must be {wanted}" if (wanted := _TYPES.get(kind.partition("_")[0])) else "is wrong"


def fault_in_words(fault: Mapping[str, Any], skip: int = 0) -> str:
    """A sentence that names the place. `skip` drops the first parts of the place."""
    wrong, place = what_is_wrong(fault), place_of(fault["loc"][skip:])
    if fault["type"] in _OWN_WORDS:
        return f"{place}: {wrong}." if place else f"That is not right: {wrong}."
    return f"“{place}” {wrong}." if place else f"What was sent {wrong}."


def explain(error: ValidationError, skip: int = 0) -> str:
    """The first fault, naming its field."""
    return fault_in_words(error.errors(include_url=False, include_input=False)[0], skip)
