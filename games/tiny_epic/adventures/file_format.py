"""Adventures as the kit's documents."""

from collections.abc import Mapping
from importlib.resources import files

from gamekit.documents import DocumentFormat
from games.tiny_epic.adventures.model import Adventure
from games.tiny_epic.adventures.reading import MAX_BYTES, read_adventure
from games.tiny_epic.adventures.writing import write_adventure

STARTER = "the-borrowed-river"


class AdventureFormat(DocumentFormat[Adventure]):
    folder, model, max_bytes = "adventures", Adventure, MAX_BYTES

    def starters(self) -> Mapping[str, bytes]:
        return {STARTER: (files(__package__) / "starter" / f"{STARTER}.toml").read_bytes()}

    def read(self, data: bytes) -> Adventure:
        return read_adventure(data)

    def write(self, document: Adventure) -> bytes:
        return write_adventure(document)

    def title(self, document: Adventure) -> str:
        return document.title


ADVENTURES = AdventureFormat()
