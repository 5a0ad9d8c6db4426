"""The RPG as one viewer may see it."""

from gamekit.viewers import GM, SPECTATOR, Viewer
from games.tiny_epic.permissions import sees_call
from games.tiny_epic.rules.cards import HeroDeck
from games.tiny_epic.rules.line_up import foes_to_place, yet_to_press
from games.tiny_epic.rules.state import RpgState, Seat
from games.tiny_epic.rules.turns import next_up, takes_turns
from games.tiny_epic.views.creatures import card_view, creature_view
from games.tiny_epic.views.rolls import call_view, roll_view
from table.snapshot import Json, Snapshot
from table.views import view_of


def view(snapshot: Snapshot[RpgState, HeroDeck], viewer: Viewer) -> Json:
    game, deck, kit = snapshot.game, snapshot.deck, snapshot.kit
    current = game.current_call
    unsure = bool(game.rolls) and game.rolls[-1].status == "check"
    shown: Json = {
        "tray": "check" if unsure and kit.tray != "rolling" else kit.tray,
        "seats": [_seat_view(snapshot, viewer, seat) for seat in game.seats],
        **_creatures(snapshot, viewer),
        "fighting": game.fighting,
        "areas": [area.model_dump() for area in game.areas],
        "turn": _turn_view(game, viewer),
        "line_up": _line_up_view(game, viewer),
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
    }
    if viewer.gm:
        return shown | {
            "encounters": [encounter.model_dump(mode="json") for encounter in game.encounters],
            "always_grant": game.always_grant,
            "standard_powers": game.standard_powers,
        }
    if snapshot.objection and snapshot.objection.seat != viewer.seat:
        shown["objection"] = None
    return shown


def _creatures(snapshot: Snapshot[RpgState, HeroDeck], viewer: Viewer) -> Json:
    game, deck = snapshot.game, snapshot.deck
    if viewer in (GM, SPECTATOR):
        foes = [foe for foe in game.foes if viewer.gm or not foe.hidden]
        return {
            "heroes": [creature_view(game, deck, viewer, hero) for hero in game.heroes],
            "foes": [creature_view(game, deck, viewer, foe) for foe in foes],
        }
    # A player sees their own hero as the GM does, and the rest as anybody does.
    public, whole = view_of(snapshot, SPECTATOR), view_of(snapshot, GM)
    heroes = zip(public["heroes"], whole["heroes"], strict=True)
    return {
        "heroes": [own if own["seat"] == viewer.seat else other for other, own in heroes],
        "foes": public["foes"],
    }


def _seat_view(snapshot: Snapshot[RpgState, HeroDeck], viewer: Viewer, seat: Seat) -> Json:
    view: Json = {"number": seat.number, "player": seat.player, "drafting": seat.draft is not None}
    if (draft := seat.draft) and (viewer.gm or viewer.seat == seat.number):
        kept, hand = (
            [card_view(snapshot.deck.by_id[card]) for card in cards]
            for cards in (draft.kept, draft.hand)
        )
        view["draft"] = {"kept": kept, "hand": hand, "redealt": draft.redealt}
    return view


def _line_up_view(game: RpgState, viewer: Viewer) -> Json | None:
    if game.line_up is None:
        return None
    placed = [game.creature(who) for who in game.line_up if viewer.gm or not game.is_hidden(who)]
    return {
        "placed": [creature.name for creature in placed],
        "waiting": [hero.id for hero in yet_to_press(game)],
        "foes_waiting": bool(foes_to_place(game)),
    }


def _turn_view(game: RpgState, viewer: Viewer) -> Json | None:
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
