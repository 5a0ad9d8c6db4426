"""The game as one viewer may see it. Secrets are left out on the server, and nowhere else."""

from dataclasses import asdict
from typing import Any

from gamekit.markers import OWN_DUEL_CARDS, OWN_HERO_CARDS
from gamekit.viewers import Viewer
from table.snapshot import Json, Snapshot


def view_of(snapshot: Snapshot[Any, Any], viewer: Viewer) -> Json:
    if viewer not in snapshot.views:
        snapshot.views[viewer] = _in_any_game(snapshot, viewer) | snapshot.referee.view(
            snapshot, viewer
        )
    return snapshot.views[viewer]


def steps(snapshot: Snapshot[Any, Any]) -> Json:
    """What undo and redo would do."""
    return {
        name: step and {"entry": step[0], "text": step[1]}
        for name, step in (("undo", snapshot.undo), ("redo", snapshot.redo))
    }


def _in_any_game(snapshot: Snapshot[Any, Any], viewer: Viewer) -> Json:
    referee, objection = snapshot.referee, snapshot.objection
    lines = referee.visible_lines(snapshot.history, snapshot.game, viewer)
    view: Json = {
        "version": snapshot.version,
        "role": viewer.role,
        "seat": viewer.seat,
        "name": snapshot.games[0].name,
        "kind": referee.kind,
        "game": snapshot.games[0].id,
        "camera": snapshot.kit.camera,
        "light": snapshot.lights.active,
        "objection": objection and asdict(objection),
        "history": [line.text for line in lines[-60:]],
    }
    if not viewer.gm:
        return view
    troubles = [text for key, text in asdict(snapshot.kit).items() if key.endswith("_trouble")]
    return view | {
        **steps(snapshot),
        "games": [game._asdict() for game in snapshot.games],
        "unknown_markers": _unknown_markers(snapshot),
        "no_tray": referee.has_dice and snapshot.kit.camera == "ok" and not snapshot.kit.has_tray,
        "troubles": list(filter(None, troubles)),
    }


def _unknown_markers(snapshot: Snapshot[Any, Any]) -> list[int]:
    spread, library = snapshot.spread, snapshot.referee.table.library
    seen = {*spread.held, *(thing.code for thing in spread.things)}
    return sorted(
        code
        for code in seen
        if isinstance(code, int)
        and (code in OWN_HERO_CARDS or code in OWN_DUEL_CARDS)
        and not library.card(code)
    )
