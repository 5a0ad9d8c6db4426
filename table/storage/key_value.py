"""What the kit remembers outside any game's states, so that undo leaves it alone."""

import json
from typing import Any

from table.storage.database import Database


class KeyValueStore:
    """JSON by name. For jobs on the table's queue."""

    def __init__(self, database: Database) -> None:
        self._db = database

    def get(self, name: str, otherwise: Any = None) -> Any:
        row = self._db.execute("SELECT value FROM memory WHERE name = ?", (name,)).fetchone()
        return json.loads(row[0]) if row else otherwise

    def put(self, name: str, value: Any) -> None:
        self._db.execute("REPLACE INTO memory VALUES (?, ?)", (name, json.dumps(value)))
