"""The card editor, and decks in and out. All of it is the GM's."""

import base64
import io
from collections.abc import Callable, Iterable
from dataclasses import asdict
from typing import Any, TypeVar

from flask import Blueprint, Response, abort, request, send_file

from gamekit.cards.deck_format import Card, DeckFormat
from gamekit.errors import Malformed
from gamekit.models import Model
from table.library import files
from table.library.checking import Typed, check
from table.library.problems import BadDeck
from table.library.store import LibraryChange, WouldReplace
from table.session import NotSaved
from webui import bodies, identity
from webui.routes.sheets import printer
from webui.services import kit

T = TypeVar("T")
Json = dict[str, Any]
routes = Blueprint("cards", __name__)


class Edited(Model):
    deck: str
    card: Json
    new: bool = False
    """So it must not take the place of a card that has its marker."""

    @property
    def typed(self) -> Typed:
        return Typed(_format(self.deck), [("", self.card)])


class Removed(Model):
    marker: int


@routes.before_request
def only_the_gm() -> None:
    identity.gm_only()


@routes.errorhandler(BadDeck)
def bad_deck(error: BadDeck) -> tuple[Json, int]:
    return {"error": error.lines[0], "problems": error.lines}, 400


@routes.errorhandler(WouldReplace)
def would_replace(error: WouldReplace) -> tuple[Json, int]:
    return {"error": str(error), "replaces": error.lines}, 409


@routes.get("/api/cards")
def cards() -> Json:
    from printing.drawings import emblem_names

    library, decks = kit().table.library, {}
    for game in library.formats:
        known, own = library.cards(game), library.own
        decks[game.name] = {
            "slots": [asdict(slot) for slot in game.slots],
            "markers": [game.markers[0], game.markers[-1]],
            "own_markers": [game.own_markers[0], game.own_markers[-1]],
            "free": next(iter(library.free_markers(game)), None),
            "cards": [
                {"card": game.plain(card), "own": n in own, "starter": n in game.starters}
                for n, card in known.items()
            ],
        }
    return {"decks": decks, "emblems": emblem_names(), "trouble": library.trouble}


@routes.post("/api/cards/preview")
def preview() -> Json:
    typed = bodies.parsed(Edited).typed
    try:
        [card] = check(typed, kit().table.library.cards(typed.game))
    except BadDeck as unfinished:
        return {"problems": unfinished.lines}
    picture, warnings = printer().preview(card)
    return {"problems": [], "warnings": warnings, "picture": base64.b64encode(picture).decode()}


@routes.post("/api/cards")
def save() -> Json:
    edited, library = bodies.parsed(Edited), kit().table.library
    if edited.new:
        [card] = check(edited.typed, library.cards(edited.typed.game))
        if other := library.card(card.marker or 0):
            abort(409, f"Marker {card.marker} is on {other.name}, so {card.name} needs another.")
    return _told(_stored(lambda: library.add(edited.typed, replace=True)))


@routes.post("/api/cards/remove")
def remove() -> Json:
    marker = bodies.parsed(Removed).marker
    _stored(lambda: kit().table.library.remove(marker))
    return {"kept": _catch_up([marker])}


@routes.post("/api/cards/import")
def import_deck() -> Json:
    name, data = request.args.get("name", ""), bodies.raw(files.MAX_BYTES)
    typed = files.read_deck(name, data, kit().table.library.formats)
    change = _stored(lambda: kit().table.library.add(typed, replace="replace" in request.args))
    return _told(change) | {
        "warnings": typed.warnings + printer().warnings_for(change.added + change.changed)
    }


@routes.get("/api/cards/<deck>.<any(csv, toml):form>")
def export_deck(deck: str, form: str) -> Response:
    name, game = (
        f"{deck}.{form}",
        kit().table.library.format_named(deck) or abort(404, "There is no such deck."),
    )
    data = files.write_deck(name, game, kit().table.library.cards(game).values())
    return send_file(io.BytesIO(data), as_attachment=True, download_name=name)


def _format(name: str) -> DeckFormat[Any]:
    library = kit().table.library
    if not (game := library.format_named(name)):
        raise Malformed(f"deck: use one of {', '.join(one.name for one in library.formats)}")
    return game


def _stored(change: Callable[[], T]) -> T:
    try:
        return change()
    except OSError as error:
        raise NotSaved(f"The cards could not be saved ({error.strerror}).") from error


def _told(change: LibraryChange) -> Json:
    cards: list[Card] = change.added + change.changed + change.same
    return {"summary": change.summary, "kept": _catch_up(card.marker for card in cards)}


def _catch_up(markers: Iterable[int | None]) -> list[str]:
    table = kit().table
    return table.queue(lambda: table.deck_sync.catch_up(markers)).result()
