"""Gzip for whoever takes it: twenty phones share one Wi-Fi channel."""

import gzip
import zlib
from collections.abc import Iterable, Iterator
from functools import lru_cache

from flask import Response, request

_TEXT = ("text/", "application/json", "image/svg+xml")
_WORTH_IT_BYTES = 500
_QUICKEST = 1


def compress(response: Response) -> Response:
    if response.status_code != 200 or not (response.mimetype or "").startswith(_TEXT):
        return response
    response.vary.add("Accept-Encoding")
    if not request.accept_encodings["gzip"]:
        return response
    if response.mimetype == "text/event-stream":
        response.response = _as_it_comes(response.iter_encoded())
    else:
        response.direct_passthrough = False
        if len(body := response.get_data()) < _WORTH_IT_BYTES:
            return response
        is_lasting = "/static/" in request.path or request.path == "/api/reference"
        response.set_data(_packed_once(body) if is_lasting else gzip.compress(body, _QUICKEST))
    response.content_encoding = "gzip"
    return response


@lru_cache(maxsize=300)
def _packed_once(body: bytes) -> bytes:
    return gzip.compress(body)


def _as_it_comes(events: Iterable[bytes]) -> Iterator[bytes]:
    """Each view is much like the one before, which the packer still remembers."""
    packer = zlib.compressobj(3, wbits=31)
    for event in events:
        yield packer.compress(event) + packer.flush(zlib.Z_SYNC_FLUSH)
    yield packer.flush()
