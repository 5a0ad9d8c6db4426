"""The front end's files. Their addresses mirror the folders, so relative imports work in both."""

import inspect
import os
import re
import zlib
from collections.abc import Iterable
from functools import cache, lru_cache
from pathlib import Path
from typing import Any

from flask import Flask, Response, abort, render_template, request, send_from_directory
from werkzeug.security import safe_join

from gamekit.game import Game

SHARED = Path(__file__).parent / "static"
_IMPORT = re.compile(r'(?:from|^import) ?"(\.[^"]+)"(?! \*/)', re.MULTILINE)
_COMMENT = re.compile(r"/\*\*.*?\*/|^ */\* .*?\*/|^ *//[^\n]*", re.MULTILINE | re.DOTALL)
_INDENT = re.compile(r"^ +", re.MULTILINE)
_TYPES = {".js": "text/javascript", ".css": "text/css"}


def static_folder(game: Game[Any, Any]) -> Path:
    return Path(inspect.getfile(type(game))).parent / "static"


@cache
def modules_of(entry: str) -> list[str]:
    """A shared module and all that it imports. A page names them, to be fetched side by side."""
    root = SHARED.resolve()
    found = [root / entry]
    for module in found:
        for name in _IMPORT.findall(module.read_text(encoding="utf-8")):
            if (imported := (module.parent / name).resolve()) not in found:
                found.append(imported)
    return [module.relative_to(root).as_posix() for module in found]


@lru_cache(maxsize=300)
def trimmed(source: str) -> str:
    """Without comments and indentation, which are a fifth of a phone's load. Lines keep their numbers."""
    return _INDENT.sub("", _COMMENT.sub(lambda comment: "\n" * comment[0].count("\n"), source))


def _send(folder: Path, filename: str) -> Response:
    file = Path(safe_join(str(folder), filename) or abort(404))
    if file.suffix not in _TYPES or not os.path.isfile(file):
        return send_from_directory(folder, filename)
    source = file.read_text(encoding="utf-8")
    body = (source if file.parent.name == "vendor" else trimmed(source)).encode()
    response = Response(body, mimetype=_TYPES[file.suffix])
    response.cache_control.no_cache = True
    response.set_etag(f"{zlib.crc32(body):08x}")
    response.make_conditional(request)
    return response


def drop_page_headers(response: Response) -> Response:
    """They govern documents only, and a page loads some seventy scripts and style sheets."""
    if response.mimetype in _TYPES.values():
        del response.headers["Content-Security-Policy"], response.headers["Referrer-Policy"]
    return response


def register(app: Flask, games: Iterable[Game[Any, Any]]) -> None:
    folders = {folder.parent.name: folder for folder in map(static_folder, games)}

    @app.get("/")
    @app.get("/tv")
    @app.get("/overlay")
    def page() -> str:
        """The dashboard, the TV's view, and a transparent page for a video stream."""
        return render_template("page.html", modules=modules_of("main.js"))

    @app.get("/webui/static/<path:filename>")
    def shared_file(filename: str) -> Response:
        """A file of the shared front end."""
        return _send(SHARED, filename)

    @app.get("/games/<folder>/static/<path:filename>")
    def game_file(folder: str, filename: str) -> Response:
        """A file of a game's screens."""
        return _send(folders.get(folder) or abort(404), filename)
