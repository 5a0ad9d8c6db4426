"""The live stream: the whole view as a server-sent event, at once and on each change."""

import socket
import threading
from collections.abc import Callable, Iterator
from contextlib import suppress

from pydantic_core import to_json

from gamekit.viewers import Viewer
from gamekit.views import Json
from table.session import Table
from table.snapshot import Snapshot
from table.views import encoded_view

MAX_STREAMS = 36
"""Each holds one of waitress's threads. Past this, pages poll."""
_HEARTBEAT_S = 2.0
_STREAM_S = 120.0
_SILENT_MS = 6000


def drop_if_silent(client_disconnected: Callable[[], bool]) -> Callable[[], None]:
    """Frees the thread of a phone that has vanished in mid-stream. Returns what takes the limit
    off again, since it would also reset a paused download on the same connection."""
    # waitress gives no other way to the socket than this method of its channel.
    connection = getattr(getattr(client_disconnected, "__self__", None), "socket", None)

    def limit(milliseconds: int) -> None:
        if connection and hasattr(socket, "TCP_USER_TIMEOUT"):
            with suppress(OSError):  # it has closed
                connection.setsockopt(socket.IPPROTO_TCP, socket.TCP_USER_TIMEOUT, milliseconds)

    limit(_SILENT_MS)
    return lambda: limit(0)


class Streams:
    def __init__(self, table: Table) -> None:
        self._table = table
        self.places = threading.Semaphore(MAX_STREAMS)
        self._encoded: dict[Viewer, tuple[int, bytes]] = {}
        self._encoding = threading.Lock()

    def encode(self, snapshot: Snapshot, viewer: Viewer, extras: Json) -> bytes:
        """The viewer's part is made and encoded once, however many screens want it at once."""
        with self._encoding:
            version, view = self._encoded.get(viewer, (None, b""))
            if version != snapshot.version:
                view = encoded_view(snapshot, viewer)
                self._encoded[viewer] = snapshot.version, view
        return b"%s,%s" % (view[:-1], to_json(extras)[1:])

    def events(
        self, encoded: Callable[[Snapshot], bytes], gone: Callable[[], bool]
    ) -> Iterator[bytes]:
        table, version = self._table, -1
        opened = spoke = table.clock()
        yield b"retry: 500\n\n"
        while not table.closed and not gone():
            snapshot = table.wait(version, 1.0)
            if snapshot.version != version:
                version, spoke = snapshot.version, table.clock()
                yield b"data: %s\n\n" % encoded(snapshot)
            elif table.clock() - spoke >= _HEARTBEAT_S:
                spoke = table.clock()
                yield b"event: heartbeat\ndata: {}\n\n"
            if table.clock() - opened >= _STREAM_S:
                # A page that is stuck says nothing, so none is kept for long. The rest come straight back.
                yield b"retry: 20\n\n"
                return
