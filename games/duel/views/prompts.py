"""What each player is told to do next."""

from contextlib import suppress

from gamekit.errors import Refused
from gamekit.views import View
from games.duel.inputs.card_tracker import DuelTracking
from games.duel.inputs.press_meaning import meaning, plain_press
from games.duel.rules.answers import Choose
from games.duel.rules.battle import attackers_in, block_is_next, why_not_end_turn
from games.duel.rules.cards import DuelDeck
from games.duel.rules.counter import OpenBattle, Spend
from games.duel.rules.playing import Activate, powers_of
from games.duel.rules.state import DuelState
from games.duel.rules.timing import why_not_now, why_waiting
from games.duel.rules.turns import Hold
from games.duel.rules.wording import cost_text
from games.duel.views.buttons import LabelledMove, MoveButton, buttons

STEPS = {
    "seating": "Taking seats",
    "mulligan": "Opening hands",
    "main": "Main phase",
    "offer": "Offer to end the turn",
    "ending": "End of the turn",
    "before_blocks": "Attackers declared",
    "blocks": "Declaring blockers",
    "after_blocks": "After blockers",
    "damage": "Battle damage",
    "over": "The duel is over",
}


class DuelPrompt(View):
    text: str
    doubt: bool
    """A press could not be judged, and `offers` are what it may have meant."""
    press: MoveButton | None
    """What the seat's button would do now."""
    offers: list[MoveButton]


def prompt_for(game: DuelState, deck: DuelDeck, tracking: DuelTracking, seat: int) -> DuelPrompt:
    asked = tracking.asked
    if asked and (asked.seat, asked.moment) == (seat, game.moment):
        again = " Press again to go ahead." if asked.meaning.insistable else ""
        text = asked.meaning.doubt + again
        return DuelPrompt(text=text, doubt=True, press=None, offers=buttons(asked.meaning.options))
    press = (
        _press(game, deck, tracking, seat)
        if seat in game.acting and game.phase != "seating"
        else None
    )
    offers = [
        offer
        for offer in _offers(game, deck, seat)
        if not press or offer[1] != press[1] or _is_order(game)
    ]
    return DuelPrompt(
        text=_text(game, deck, seat),
        doubt=False,
        press=buttons([press])[0] if press else None,
        offers=buttons(offers),
    )


def _is_order(game: DuelState) -> bool:
    return bool(game.question and game.question.kind == "order")


def _press(
    game: DuelState, deck: DuelDeck, tracking: DuelTracking, seat: int
) -> LabelledMove | None:
    with suppress(Refused):
        if game.settings.counter:
            return plain_press(game, seat)
        if not (found := meaning(game, deck, tracking.tracks, seat)).doubt:
            return found.options[0]
    return plain_press(game, seat)


def _offers(game: DuelState, deck: DuelDeck, seat: int) -> list[LabelledMove]:
    question = game.question
    if question and question.seat == seat and question.kind in ("option", "order", "loyalty"):
        return [
            (one.label, Choose(type="choose", seat=seat, question=question.id, picks=[one.key]))
            for one in question.choices
        ]
    if why_waiting(game):
        return []
    offers = _counter_offers(game, seat) if game.settings.counter else {}
    for power in powers_of(game, deck, seat):
        if not power.why_not:
            label = f"{power.card.name}: {cost_text(power.ability).lower()}"
            use = Activate(
                type="activate",
                seat=seat,
                moment=game.moment,
                source=power.source,
                power=power.number,
            )
            offers[f"{power.card.marker} {power.number}"] = (label, use)
    if seat in game.passing:
        offers["hold"] = ("Ask me before damage", Hold(type="hold", seat=seat))
    return list(offers.values())


def _counter_offers(game: DuelState, seat: int) -> dict[str, LabelledMove]:
    offers: dict[str, LabelledMove] = {}
    if game.phase == "main" and seat == game.active:
        offers["attack"] = ("Attack", OpenBattle(type="open_battle", seat=seat, moment=game.moment))
    if not why_not_now(game, seat) and game.phase != "damage":
        if game.seat(seat).gold:
            offers["gold"] = ("Spend gold", Spend(type="spend", seat=seat, moment=game.moment))
        if game.phase != "main":
            free = Spend(type="spend", seat=seat, moment=game.moment, gold=0)
            offers["free"] = ("I played for free", free)
    return offers


def _text(game: DuelState, deck: DuelDeck, seat: int) -> str:
    if outcome := game.outcome:
        return outcome.text
    if game.phase == "seating":
        return "Waiting for an opponent."
    if game.settings.counter and game.phase == "damage":
        if seat == game.active:
            return "Deal the damage, then end the battle."
        return "Take off the damage that got through. Each press of your button is 1."
    if seat not in game.acting:
        thinking = "is choosing" if game.question or game.phase == "mulligan" else "is to act"
        return f"{game.player(game.acting[0])} {thinking}."
    if game.question:
        return game.question.text
    if game.phase == "mulligan":
        return f"You go {'first' if seat == game.active else 'second'}. Keep your hand, or change cards for 1 health each?"
    if game.phase == "main":
        if bound := why_not_end_turn(game, deck):
            return f"Your turn. {bound}"
        return "Your turn: play cards, use powers, attack."
    if game.phase == "offer":
        return f"{game.player(game.active)} offers to end the turn. You may play events and powers."
    if block_is_next(game) and (attackers_in(game) or game.settings.counter):
        return (
            "Block?"
            if game.phase == "blocks"
            else "You are attacked. Block, or play events and powers first."
        )
    when = "blockers" if game.phase == "before_blocks" else "damage"
    return f"Before {when}, you may play events and powers."
