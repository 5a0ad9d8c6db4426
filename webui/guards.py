"""Who is asking, and which requests are turned away before any route sees them."""

import ipaddress
import secrets
import socket
import threading
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from typing import TypeVar
from urllib.parse import urlsplit

from flask import Response, abort, copy_current_request_context, current_app, g, request

from gamekit.viewers import Viewer
from webui.services import kit

T = TypeVar("T")
COOKIE = "overtable"
BURST, PER_SECOND = 200, 50
MAX_LONG_JOBS = 7
_POLICY = "default-src 'self'; img-src 'self' blob:; object-src 'none'; base-uri 'none'; form-action 'self'; frame-ancestors 'none'"


def token() -> str | None:
    bearer = request.authorization
    return bearer.token if bearer and bearer.type == "bearer" else request.cookies.get(COOKIE)


def ensure_token() -> str:
    """The device's token, or a new one that the response will set."""
    if known := token():
        return known
    g.new_token = made = secrets.token_urlsafe(24)
    return made


def viewer() -> Viewer:
    table = kit().table
    return table.access.viewer(token(), table.snapshot.players)


def at_the_table() -> Viewer:
    if (asking := viewer()).role == "spectator":
        abort(401, "Take a seat first.")
    return asking


def gm_only() -> Viewer:
    if not (asking := at_the_table()).gm:
        abort(403, "Only the GM can do that.")
    return asking


def _is_ours(name: str) -> bool:
    try:
        ipaddress.ip_address(name)
    except ValueError:
        known = ("localhost", socket.gethostname(), *kit().settings.hosts)
        return name.endswith(".local") or name in (other.lower() for other in known)
    return True


def refuse_strangers() -> None:
    """Another site's page could otherwise reach the kit through a player's browser."""
    name = (urlsplit(f"//{request.host}").hostname or "").rstrip(".")
    if not _is_ours(name):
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


class RateLimit:
    """A bucket of changes for each address, so that one runaway page can't stall the table."""

    def __init__(self, clock: Callable[[], float]) -> None:
        self._clock, self._lock = clock, threading.Lock()
        self._full_at: dict[str | None, float] = {}

    def check(self) -> None:
        if request.method != "POST":
            return
        with self._lock:
            now = self._clock()
            self._full_at = {address: at for address, at in self._full_at.items() if at > now}
            full_at = self._full_at.get(request.remote_addr, now) + 1 / PER_SECOND
            if full_at - now > BURST / PER_SECOND:
                abort(429, f"Too many moves at once: the limit is {PER_SECOND} a second.")
            self._full_at[request.remote_addr] = full_at


class LongJobs:
    """Exports, imports and recaps take much memory, so they go one by one, and few may wait. They
    share a thread because pydantic's allocator keeps for each thread the most that it ever used."""

    def __init__(self) -> None:
        self.worker = ThreadPoolExecutor(1, "long job")
        self.places = threading.Semaphore(MAX_LONG_JOBS)


def long_job(job: Callable[[], T]) -> T:
    jobs: LongJobs = current_app.extensions["overtable.long_jobs"]
    if not jobs.places.acquire(blocking=False):
        abort(429, f"{MAX_LONG_JOBS} recaps or saved games are being made already. Try again in a moment.")  # fmt: skip
    try:
        return jobs.worker.submit(copy_current_request_context(job)).result()
    finally:
        jobs.places.release()


def finish(response: Response) -> Response:
    response.headers["Content-Security-Policy"] = _POLICY
    response.headers["X-Content-Type-Options"] = "nosniff"
    response.headers["Referrer-Policy"] = "same-origin"
    response.headers.setdefault("Cache-Control", "no-store")
    if "new_token" in g:
        response.set_cookie(COOKIE, g.new_token, max_age=400 * 86400, httponly=True, samesite="Lax")
    return response
