"""Roll photos, and the kit's own tally of how often people had to correct it."""

import io
import json
import secrets
import sqlite3
import zipfile
from pathlib import Path

from rules.tiny_epic.state import MOST_DICE, Die, Thrown
from vision.sightings import Photo, Reading

PHOTOS_KEPT = 2000
"""Beyond these the oldest go, except those of corrected rolls."""


class Photos:
    def __init__(self, database: sqlite3.Connection, folder: Path) -> None:
        self._db, self._folder = database, folder

    def path(self, photo: str) -> Path:
        return self._folder / f"{photo}.jpg"

    def keep(self, reading: Reading, photo: Photo, replaces: str | None = None) -> Thrown:
        name = secrets.token_hex(16)
        self._folder.mkdir(exist_ok=True)
        self.path(name).write_bytes(photo.jpeg)
        dice = [
            Die(
                face=die.face,
                x=round((die.x - photo.left) / photo.width, 4),
                y=round((die.y - photo.top) / photo.height, 4),
                size=round(die.size / photo.width, 4),
                doubt=die.doubt,
                counted=die in reading.dice,
            )
            for die in sorted(reading.dice, key=lambda die: die.face) + list(reading.maybes)
        ]
        if replaces:  # one roll, however often it is amended
            self._db.execute("UPDATE readings SET amended = 1 WHERE photo = ?", (replaces,))
        made = self._db.execute(
            "INSERT INTO readings (photo, read, sure) VALUES (?, ?, ?)",
            (name, json.dumps(reading.faces), reading.sure),
        )
        oldest = "SELECT photo FROM readings WHERE rowid = ? AND corrected IS NULL"
        for (old,) in self._db.execute(oldest, ((made.lastrowid or 0) - PHOTOS_KEPT,)):
            self.path(old).unlink(missing_ok=True)
        return Thrown(dice=dice[:MOST_DICE], photo=name)

    def note_answer(self, thrown: Thrown) -> None:
        faces = json.dumps(sorted(thrown.faces))
        self._db.execute(
            "UPDATE readings SET corrected = nullif(?, read) WHERE photo = ?", (faces, thrown.photo)
        )

    def tally(self) -> dict[str, int]:
        counts = self._db.execute(
            "SELECT count(*), total(NOT sure), count(corrected), total(sure AND corrected IS NOT NULL)"
            " FROM readings WHERE NOT amended OR corrected IS NOT NULL"
        ).fetchone()
        return dict(
            zip(
                ("read", "asked", "corrected", "corrected_when_sure"), map(int, counts), strict=True
            )
        )

    def corrections_zip(self) -> bytes:
        """Each corrected roll's photo, and `labels.jsonl` with what was read and what was right."""
        packed, labels = io.BytesIO(), []
        with zipfile.ZipFile(packed, "w", strict_timestamps=False) as archive:
            for name, read, sure, right in self._db.execute(
                "SELECT photo, read, sure, corrected FROM readings WHERE corrected IS NOT NULL"
            ):
                if (path := self.path(name)).exists():
                    archive.write(path, path.name)
                    labels.append(
                        {
                            "version": 1,
                            "file": path.name,
                            "faces": json.loads(right),
                            "read": json.loads(read),
                            "sure": bool(sure),
                        }
                    )
            archive.writestr("labels.jsonl", "".join(json.dumps(label) + "\n" for label in labels))
        return packed.getvalue()
