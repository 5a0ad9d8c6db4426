"""Scene pictures: the drawings that come with the kit, and uploads inside an adventure's file."""

import base64
import binascii
import re
from functools import cache
from importlib.resources import files

DATA_URL = re.compile(r"data:image/(jpeg|png|webp);base64,([A-Za-z0-9+/=]+)")
_SIGNATURES = {"jpeg": b"\xff\xd8\xff", "png": b"\x89PNG\r\n\x1a\n", "webp": b"RIFF"}


@cache
def drawings() -> tuple[str, ...]:
    folder = files("games.tiny_epic") / "static" / "adventure" / "pictures"
    return tuple(sorted(file.name.removesuffix(".svg") for file in folder.iterdir()))


def is_picture(url: str) -> bool:
    if not (found := DATA_URL.fullmatch(url)):
        return False
    try:
        return base64.b64decode(found[2], validate=True).startswith(_SIGNATURES[found[1]])
    except binascii.Error:
        return False
