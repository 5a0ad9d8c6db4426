"""Serves the app with waitress, in the game's own process."""

import ctypes
import logging
import platform
import socket
from typing import Any

import ifaddr
from flask import Flask
from waitress.server import create_server

from webui.bodies import MAX_FILE_BYTES
from webui.streams import MAX_STREAMS

_M_ARENA_MAX = -8


def listen(host: str, port: int) -> socket.socket:
    listener = socket.create_server(
        (host, port), family=socket.AF_INET6 if ":" in host else socket.AF_INET
    )
    # waitress drops idle connections by the wall clock, which may jump back by years.
    listener.setsockopt(socket.SOL_SOCKET, socket.SO_KEEPALIVE, 1)
    if hasattr(socket, "TCP_KEEPIDLE"):
        listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_KEEPIDLE, 60)
    return listener


def address_for(host: str, port: int) -> str:
    """The address for phones: an IP, since older ones can't look up `.local` names."""
    if host in ("0.0.0.0", "::"):
        host = next(iter(_own_addresses()), "127.0.0.1")
    name = f"[{host}]" if ":" in host else host
    return f"http://{name}/" if port == 80 else f"http://{name}:{port}/"


def _own_addresses() -> list[str]:
    """From the network interfaces, which also works on a hotspot with no route out."""
    found = [
        (not adapter.name.startswith(("wl", "en", "eth")), ip.ip)
        for adapter in ifaddr.get_adapters()
        for ip in adapter.ips
        if isinstance(ip.ip, str) and not ip.ip.startswith(("127.", "169.254."))
    ]
    return [ip for _, ip in sorted(found, key=lambda entry: entry[0])]


def server_for(app: Flask, listener: socket.socket) -> Any:
    if platform.libc_ver()[0] == "glibc":  # with many arenas, memory creeps up all evening
        ctypes.CDLL(None).mallopt(_M_ARENA_MAX, 2)
    logging.getLogger("waitress.queue").setLevel(logging.ERROR)
    return create_server(
        app,
        sockets=[listener],
        threads=MAX_STREAMS + 12,
        connection_limit=400,
        log_socket_errors=False,  # a phone that walks out of range is no error
        channel_request_lookahead=1,
        outbuf_high_watermark=2**16,  # each connection keeps this much of what it has already sent
        max_request_body_size=2 * MAX_FILE_BYTES,
    )
