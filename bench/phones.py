"""A phone that follows the game, goes to sleep, freezes, or walks out of range."""

import ctypes
import json
import os
import random
import socket
import struct
from http.client import HTTPException, HTTPResponse

from bench.kit import Device
from bench.party import Json
from bench.stage import until

_SO_ATTACH_FILTER = 26
_DROP_EVERY_PACKET = ctypes.create_string_buffer(struct.pack("HBBI", 0x06, 0, 0, 0))


def vanish(stream: HTTPResponse) -> None:
    """The socket stays open but hears nothing and acknowledges nothing, as if out of range."""
    with socket.socket(fileno=os.dup(stream.fileno())) as line:
        program = struct.pack("HP", 1, ctypes.addressof(_DROP_EVERY_PACKET))
        line.setsockopt(socket.SOL_SOCKET, _SO_ATTACH_FILTER, program)


class Phone:
    def __init__(self, device: Device) -> None:
        self.device = device
        self._stream: HTTPResponse | None = None
        self._left_open: list[HTTPResponse] = []

    def catch_up(self, version: int) -> Json:
        """The first view of that version or later, by the live stream alone."""
        while True:
            self._stream = self._stream or until(lambda: self.device.stream(packed=False))
            try:
                for line in self._stream:
                    view: Json = json.loads(line[6:]) if line.startswith(b"data: ") else {}
                    if view.get("version", -1) >= version:
                        return view
            except (HTTPException, ConnectionError, ValueError):  # cut off while it was not reading
                pass
            self._stream.close()
            self._stream = None

    def drop_out(self, rng: random.Random) -> str:
        how = rng.choice(["slept", "froze", "vanished"])
        if stream := self._stream:
            self._stream = None
            if how == "vanished":
                vanish(stream)
            if how == "slept":
                stream.close()
            else:
                self._left_open.append(stream)
        return how

    def close(self) -> None:
        for stream in filter(None, (self._stream, *self._left_open)):
            stream.close()
