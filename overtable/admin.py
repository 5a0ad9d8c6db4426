"""What the GM does to the kit itself from the tablet: settings, backup and restore."""

import threading
import zlib
from importlib import metadata
from pathlib import Path
from typing import Any, BinaryIO

import tomli_w

from gamekit.errors import Malformed, Refused
from overtable.errors import CliError
from overtable.settings import FILE_NAME, MAX_BYTES, load_settings, settings_from
from table.library.safe_files import write_whole
from table.session import Table
from table.storage import archive
from webui.hardware import SettingsView

_STORED = (
    FILE_NAME,
    "cards.json",
    "cards-history.json",
    "focus.json",
    "lessons",
    "photos",
    "pictures",
)
"""Beside the database and the games' documents."""


class Admin:
    """`restart` is set when the kit's parts must start again to take up a change."""

    def __init__(self, table: Table, restart: threading.Event) -> None:
        self._table, self._restart = table, restart
        self._file, self._stored = table.folder / FILE_NAME, (*_STORED, *table.documents)
        self._saving = threading.Lock()

    def _text(self) -> bytes:
        return self._file.read_bytes()[:MAX_BYTES] if self._file.exists() else b""

    def settings(self) -> SettingsView:
        text = self._text()
        try:
            values, problem = settings_from(text), None
        except Malformed as error:  # edited by hand since the kit started
            values, problem = settings_from(b""), str(error)
        return SettingsView(
            version=metadata.version("overtable"),
            values=values.model_dump(mode="json"),
            text=text.decode("utf-8-sig", "replace"),
            problem=problem,
            revision=f"{zlib.crc32(text):08x}",
        )

    def save_settings(self, new: str | dict[str, Any], revision: str) -> None:
        """From the file's text or from its values. The file that it replaces is kept beside it."""
        if isinstance(new, dict):
            changed = settings_from(new).model_dump(
                mode="json", exclude_defaults=True, exclude_none=True
            )
            new = tomli_w.dumps({"version": 1} | changed)
        settings_from(text := new.encode(errors="replace"))
        with self._saving:
            if revision != self.settings().revision:
                raise Refused("The settings were changed on another screen. Look at them again.")
            if old := self._text():
                write_whole(self._file.with_name(f"{FILE_NAME}.old"), old)
            write_whole(self._file, text)
        self._restart.set()

    def back_up(self, out: BinaryIO) -> None:
        archive.write_archive(self._table.storage.database, self._stored, out)

    def restore(self, packed: Path) -> None:
        table = self._table
        kinds, gms = table.storage.kinds, table.snapshot.devices.gm
        archive.stage_restore(packed, table.folder, self._stored, kinds, gms, _check_settings)
        self._restart.set()


def _check_settings(folder: Path) -> None:
    try:
        load_settings(folder)
    except CliError as error:
        cause = str(error).removeprefix(f"{folder}/")
        raise Malformed(f"The kit could not start from that backup: {cause}") from error
