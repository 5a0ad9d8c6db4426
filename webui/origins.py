"""Keeps other sites' pages from reaching the kit through a player's browser."""

import ipaddress
import socket
from urllib.parse import urlsplit

from flask import Response, abort, request

from webui.addresses import own_origins
from webui.services import kit

POLICY = "default-src 'self'; img-src 'self' blob: data:; media-src 'self' blob:; object-src 'none'; base-uri 'none'; form-action 'self'; frame-ancestors 'none'"


def host_name() -> str:
    return (urlsplit(f"//{request.host}").hostname or "").rstrip(".")


def this_origin() -> str:
    return f"http://{request.host.lower()}"


def all_origins() -> list[str]:
    port = urlsplit(this_origin()).port or 80
    return list(own_origins(port, kit().settings.names, request.remote_addr or ""))


def other_origins() -> list[str]:
    return [origin for origin in all_origins() if origin != this_origin()]


def _is_ours(name: str) -> bool:
    try:
        ipaddress.ip_address(name)
    except ValueError:
        known = ("localhost", socket.gethostname(), *kit().settings.names)
        return name.endswith(".local") or name in (other.lower() for other in known)
    return True


def refuse_other_sites() -> None:
    if not _is_ours(name := host_name()):
        abort(
            403,
            f"The kit does not answer to the name “{name}”. Use its IP address, or add the name to web.hosts in settings.toml.",
        )
    origin = request.headers.get("Origin")
    foreign = origin is not None and origin.partition("://")[2].lower() != request.host.lower()
    following_a_link = request.method == "GET" and not request.path.startswith("/api/")
    if not following_a_link and (
        foreign or request.headers.get("Sec-Fetch-Site") in ("cross-site", "same-site")
    ):
        abort(403, "Requests from other sites are refused.")


def add_headers(response: Response) -> Response:
    policy = POLICY
    if request.path == "/" and response.status_code == 200:  # see routes/gm_addresses.py
        policy += f"; connect-src 'self' {' '.join(other_origins())}"
    response.headers.setdefault("Content-Security-Policy", policy)
    response.headers["X-Content-Type-Options"] = "nosniff"
    response.headers["Referrer-Policy"] = "same-origin"
    response.headers.setdefault("Cache-Control", "no-store")
    return response
