"""Files that the kit and the command line both change."""

import fcntl
import os
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from tempfile import NamedTemporaryFile

from table.storage.backups import flush


@contextmanager
def locked(lock_file: Path) -> Iterator[None]:
    """Against other threads and processes. The lock ends with the process that holds it."""
    lock_file.parent.mkdir(parents=True, exist_ok=True)
    handle = os.open(lock_file, os.O_RDONLY | os.O_CREAT)
    try:
        with suppress(PermissionError):  # it is another user's, who has done this already
            os.fchmod(handle, 0o644)  # the service must be able to open what `sudo` made
        fcntl.flock(handle, fcntl.LOCK_EX)
        yield
    finally:
        os.close(handle)


def write_whole(file: Path, data: bytes) -> None:
    """After a power cut the file is the old one or the new one."""
    file.parent.mkdir(parents=True, exist_ok=True)
    with NamedTemporaryFile(dir=file.parent, prefix=f"{file.name}.", delete=False) as draft:
        try:
            draft.write(data)
            draft.flush()
            os.fchmod(draft.fileno(), 0o644)  # the service must read what `sudo` imports
            os.fsync(draft.fileno())
            os.replace(draft.name, file)
        finally:
            Path(draft.name).unlink(missing_ok=True)
    flush(file.parent)
