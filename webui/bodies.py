"""Request bodies, each under a stated limit."""

import json
from typing import Any, TypeVar

from flask import abort, request
from pydantic import BaseModel, ValidationError

from gamekit.errors import Malformed
from gamekit.validation import explain

M = TypeVar("M", bound=BaseModel)
MAX_COMMAND_BYTES = 200_000
MAX_FILE_BYTES = 25_000_000


def raw(limit: int = MAX_FILE_BYTES) -> bytes:
    if (request.content_length or 0) > limit:
        abort(413, f"That is too large: the limit is {limit / 1e6:g} MB.")
    return request.get_data()


def json_object(limit: int = MAX_COMMAND_BYTES) -> dict[str, Any]:
    try:
        found = json.loads(raw(limit) or b"{}")
    except (ValueError, RecursionError) as error:
        raise Malformed("What was sent is not JSON, or it is cut off.") from error
    if not isinstance(found, dict):
        raise Malformed("The body must be a JSON object.")
    return found


def parsed(model: type[M], data: dict[str, Any] | None = None) -> M:
    try:
        return model.model_validate(json_object() if data is None else data)
    except ValidationError as error:
        raise Malformed(explain(error)) from error
