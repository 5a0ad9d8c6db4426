"""The game as one viewer may see it. Secrets are left out here, on the server, and nowhere else."""

from collections.abc import Iterable
from dataclasses import asdict
from typing import Any

from rules.common import Line
from rules.tiny_epic.state import Game, Seat
from rules.tiny_epic.turns import next_up, takes_turns
from table.creature_views import Json, card_view, creature_view
from table.panel import turn_light
from table.permissions import Viewer, sees_call
from table.roll_views import call_view, roll_view
from table.snapshot import Snapshot


def view_of(snapshot: Snapshot, viewer: Viewer) -> Json:
    if viewer not in snapshot.views:
        snapshot.views[viewer] = _view(snapshot, viewer)
    return snapshot.views[viewer]


def visible_lines(lines: Iterable[Line], game: Game, viewer: Viewer) -> list[Line]:
    return [
        line for line in lines if viewer.gm or not (line.gm_only or line.roll in game.secret_rolls)
    ]


def sees_photo(snapshot: Snapshot, viewer: Viewer, photo: str) -> bool:
    return viewer.gm or any(roll.photo == photo and not roll.secret for roll in snapshot.game.rolls)


def _view(snapshot: Snapshot, viewer: Viewer) -> Json:
    game, deck, kit = snapshot.game, snapshot.deck, snapshot.kit
    current = game.current_call
    unsure = bool(game.rolls) and game.rolls[-1].status == "check"
    view: Json = {
        "version": snapshot.version,
        "role": viewer.role,
        "seat": viewer.seat,
        "name": snapshot.games[0][1],
        "camera": kit.camera,
        "tray": "check" if unsure and kit.tray != "rolling" else kit.tray,
        "light": turn_light(game),
        "seats": [_seat_view(snapshot, viewer, seat) for seat in game.seats],
        "heroes": [creature_view(game, deck, viewer, hero) for hero in game.heroes],
        "foes": [
            creature_view(game, deck, viewer, foe)
            for foe in game.foes
            if viewer.gm or not foe.hidden
        ],
        "fighting": game.fighting,
        "areas": [area.model_dump() for area in game.areas],
        "turn": _turn_view(game, viewer),
        "secret_call": bool(current and not sees_call(viewer, game, current)),
        "calls": [
            call_view(game, deck, viewer, call, call is current)
            for call in game.calls
            if sees_call(viewer, game, call)
            and not any(r.call_id == call.id and r.status == "effort" for r in game.rolls)
        ],
        "rolls": [
            roll_view(game, viewer, roll)
            for roll in reversed(game.rolls)
            if viewer.gm or not roll.secret
        ],
        "history": [line.text for line in visible_lines(snapshot.history, game, viewer)[-60:]],
    }
    return view | _for_the_gm(snapshot) if viewer.gm else view


def _for_the_gm(snapshot: Snapshot) -> Json:
    def step(summary: tuple[int, str] | None) -> Any:
        return summary and {"entry": summary[0], "text": summary[1]}

    game = snapshot.game
    return {
        "undo": step(snapshot.undo),
        "redo": step(snapshot.redo),
        "games": [{"id": game_id, "name": name} for game_id, name in snapshot.games],
        "encounters": [encounter.model_dump(mode="json") for encounter in game.encounters],
        "always_grant": game.always_grant,
        "standard_powers": game.standard_powers,
        "troubles": [
            text for key, text in asdict(snapshot.kit).items() if key.endswith("_trouble") and text
        ],
    }


def _seat_view(snapshot: Snapshot, viewer: Viewer, seat: Seat) -> Json:
    view: Json = {"number": seat.number, "player": seat.player, "drafting": seat.draft is not None}
    if (draft := seat.draft) and (viewer.gm or viewer.seat == seat.number):
        kept, hand = (
            [card_view(snapshot.deck.by_id[card]) for card in cards]
            for cards in (draft.kept, draft.hand)
        )
        view["draft"] = {"kept": kept, "hand": hand, "redealt": draft.redealt}
    return view


def _turn_view(game: Game, viewer: Viewer) -> Json | None:
    if not (turn := game.turn):
        return None
    unseen = game.is_hidden(turn.who) and not viewer.gm
    order = [
        c
        for c in map(game.creature, turn.order)
        if takes_turns(c) or (c.id == turn.who and not unseen)
    ]
    return {
        "id": turn.id,
        "who": None if unseen else turn.who,
        "name": "The GM" if unseen else game.creature(turn.who).name,
        "round": turn.round,
        "next": next_up(game),
        "has_acted": bool(turn.actions) and not unseen,
        "order": [{"id": c.id, "name": c.name, "acted": c.id in turn.acted} for c in order],
    }
