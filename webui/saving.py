"""A route's own writes to the data folder."""

from collections.abc import Iterator
from contextlib import contextmanager

from table.session import NotSaved
from table.storage.database import why_unwritable
from webui.services import kit


@contextmanager
def saving() -> Iterator[None]:
    """Turns the disk's error into an answer that names the cause."""
    try:
        yield
    except OSError as error:
        cause = why_unwritable(kit().table.folder, error)
        raise NotSaved(f"The kit can't save: {cause}.") from error
