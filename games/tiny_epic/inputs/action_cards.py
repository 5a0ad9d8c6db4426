"""An action card that is put in the tray calls its roll, once, with no screen at all."""

import math
from typing import cast

from gamekit import markers
from gamekit.actions import Reaction
from gamekit.card_layout import CardLayout, PlacedMarker
from gamekit.errors import Refused
from gamekit.play import Move
from gamekit.viewers import GM_SEAT
from games.tiny_epic.inputs.card_state import HeroCardState
from games.tiny_epic.rules.calls import CallingMove, MakeCall, Repeat
from games.tiny_epic.rules.cards import HeroDeck
from games.tiny_epic.rules.state import Anyone, RpgState
from games.tiny_epic.rules.terms import STATS, AttackKind
from games.tiny_epic.rules.turns import EndTurn
from games.tiny_epic.rules.wounds import Rest

_POINTS_WITHIN = 40
_CLEARLY_NEARER = 15
"""Degrees, between the way that a card's foot points and the way to a seat's plate."""


def newly_played(layout: CardLayout, tracking: HeroCardState) -> list[PlacedMarker]:
    """Notes the action cards in the tray, and returns those that have just been put there."""
    seen = {t.code: t for t in layout.things if t.on == "tray" and t.code in markers.ACTIONS}
    covered = {thing.code for thing in layout.covered if thing.on == "tray"}
    before = tracking.actions
    tracking.actions = [a for a in markers.ACTIONS if a in seen or (a in covered and a in before)]
    return [card for action, card in seen.items() if action not in before]


def play(reaction: Reaction[RpgState, HeroDeck], layout: CardLayout, card: PlacedMarker) -> None:
    game = reaction.state
    seat = None
    try:
        if card.code == "REST":
            move: Move = Rest(type="rest")
        else:
            actor = _actor(game, layout, card)
            seat = game.seat_of(actor.id) or GM_SEAT
            move = _move_for(game, actor, str(card.code))
            if isinstance(move, CallingMove):
                move.by_player = seat != GM_SEAT
    except Refused as refusal:
        reaction.refuse(refusal, seat)
    else:
        reaction.attempt(move, seat)


def _actor(game: RpgState, layout: CardLayout, card: PlacedMarker) -> Anyone:
    """Whoever's Turn it is. In free play, the hero to whom the card is the right way up."""
    if game.turn:
        return game.creature(game.turn.who)
    if len(game.heroes) == 1:
        return game.heroes[0]

    def askew(plate: PlacedMarker) -> float:
        right, ahead = plate.seen_from(card)
        return abs(math.degrees(math.atan2(right, -ahead)))

    seats = sorted((askew(p), seat) for seat, p in layout.plates.items() if game.hero_at(seat))
    (best, seat), (second, _) = [*seats, (math.inf, 0), (math.inf, 0)][:2]
    if best > _POINTS_WITHIN or second - best < _CLEARLY_NEARER or not (hero := game.hero_at(seat)):
        name = markers.ACTIONS[str(card.code)]
        raise Refused(f"Whose is the {name} card? Put it in again, its foot toward your plate.")
    return hero


def _move_for(game: RpgState, actor: Anyone, action: str) -> Move:
    if action in STATS:
        return MakeCall(type="call", who=actor.id, stat=action)
    rolls = [roll for roll in game.rolls if not roll.secret or game.is_hidden(actor.id)]
    own = [roll for roll in reversed(rolls) if roll.who == actor.id and roll.call]
    match action:
        case "DEFEND":
            return MakeCall(type="call", who=actor.id, full_defense=True)
        case "AGAIN" if own:
            return Repeat(type="repeat", roll=own[0].id)
        case "AGAIN":
            raise Refused(f"{actor.name} has no recent roll to repeat.")
        case "END" if game.turn:
            return EndTurn(type="end_turn", turn=game.turn.id)
        case "END":
            raise Refused("Play is free: there is no Turn to end.")
    enemies = [enemy.id for enemy in game.enemies(actor) if not game.is_hidden(enemy.id)]
    fought = [who for roll in own if roll.call for who in roll.call.targets if who in enemies]
    if not fought and len(enemies) != 1:
        raise Refused(
            f"Choose {actor.name}'s target on a screen. The card then keeps to that target."
            if enemies
            else "No enemy is in sight."
        )
    attack = cast(AttackKind, action.lower())
    return MakeCall(type="call", who=actor.id, attack=attack, targets=(fought or enemies)[:1])
