"""Adventures as the kit's documents."""

from collections.abc import Iterable, Mapping
from importlib.resources import files
from typing import Any

from gamekit.documents import BadDocument
from gamekit.toml_files.reading import Problem, TomlFormat
from gamekit.views import Json
from games.tiny_epic.adventures.model import VERSION, Adventure
from games.tiny_epic.adventures.pictures import DATA_URL
from games.tiny_epic.adventures.references import broken_references
from games.tiny_epic.adventures.writing import write_adventure

STARTER = "the-borrowed-river"
MAX_TEXT = 500_000
"""Characters, not counting pictures."""
_ENTRIES = {
    "scenes": "scene",
    "foes": "foe",
    "feats": "Feat",
    "passages": "passage",
    "exits": "exit",
    "areas": "Area",
    "powers": "Power",
    "effects": "effect",
}


class AdventureFormat(TomlFormat[Adventure]):
    folder, model, max_bytes = "adventures", Adventure, 4_000_000
    version, entries = VERSION, _ENTRIES

    def starters(self) -> Mapping[str, bytes]:
        return {STARTER: (files(__package__) / "starter" / f"{STARTER}.toml").read_bytes()}

    def prose_of(self, text: str) -> str:
        if len(prose := DATA_URL.sub("", text)) > MAX_TEXT:
            raise BadDocument([f"There is too much text: the limit is {MAX_TEXT:,} characters."])
        return prose

    def more_problems(self, plain: dict[str, Any]) -> Iterable[Problem]:
        return broken_references(plain)

    def write(self, document: Adventure) -> bytes:
        return write_adventure(document)

    def title(self, document: Adventure) -> str:
        return document.title

    def summary(self, document: Adventure) -> Json:
        drawing = document.picture if document.picture not in document.pictures else None
        return {"blurb": document.blurb, "picture": drawing, "scenes": len(document.scenes)}


ADVENTURES = AdventureFormat()
