"""The duel as the screens show it. Nothing that the kit knows of a duel is secret."""

from dataclasses import replace

from gamekit.viewers import Viewer
from games.duel.inputs.card_instructions import chores_of
from games.duel.inputs.card_tracker import CardTrackingState
from games.duel.inputs.tracks import caught_up
from games.duel.rules import timing
from games.duel.rules.battle import able_blockers, block_is_next, why_not_attack
from games.duel.rules.cards import DuelDeck
from games.duel.rules.damage import clash
from games.duel.rules.play import name_of, names_of
from games.duel.rules.playing import why_not_play
from games.duel.rules.profiles import Profile, profiles
from games.duel.rules.state import Duellist, DuelState
from games.duel.rules.terms import GLOSSARY, KEYWORDS, SIDES
from games.duel.rules.wording import gift_text, rules_text
from games.duel.views.prompts import STEPS, prompt_for
from table.snapshot import Json, Snapshot
from table.views import steps


def reference(deck: DuelDeck) -> Json:
    plain = {"marker", "name", "kind", "alignment", "cost", "offense", "defense", "motto", "emblem"}
    return {
        "glossary": GLOSSARY,
        "keywords": KEYWORDS,
        "tokens": list(deck.tokens),
        "cards": {
            card.marker: card.model_dump(include=plain) | {"rules": rules_text(card)}
            for card in deck.cards
        },
    }


def view(snapshot: Snapshot[DuelState, DuelDeck], viewer: Viewer) -> Json:
    game, deck, noticed = snapshot.game, snapshot.deck, snapshot.noticed or CardTrackingState()
    noticed = replace(noticed, tracks=caught_up(noticed.tracks, game))
    watching = snapshot.kit.camera == "ok" and set(SIDES) <= snapshot.spread.plates.keys()
    return {
        **game.model_dump(
            include={"phase", "turn", "active", "moment", "settings", "outcome", "question"}
        ),
        **(steps(snapshot) if viewer.seat else {}),
        "step": STEPS[game.phase],
        "acting": game.acting,
        "watching": watching,
        "event": game.event and game.event.card,
        "edition": id(deck),
        "battle": _preview(game, deck),
        "seats": [
            _side(game, deck, seat)
            | {"prompt": prompt_for(game, deck, noticed, seat.number)}
            | {"chores": chores_of(game, deck, noticed.tracks, seat.number, watching)}
            for seat in game.seats
        ],
    }


def _side(game: DuelState, deck: DuelDeck, seat: Duellist) -> Json:
    number, now, free = seat.number, profiles(game, deck), not timing.why_waiting(game)
    own = [now[champion.id] for champion in game.champions_of(number)]
    may, able = None, []
    if free and game.phase == "main" and number == game.active:
        may, able = "attack", [one.champion.id for one in own if not why_not_attack(one)]
    elif free and number == game.defender and block_is_next(game):
        may, able = "block", able_blockers(game, deck)
    return seat.model_dump(exclude={"kept"}) | {
        "may": may,
        "champions": [
            _champion(game, deck, one) | {"able": one.champion.id in able} for one in own
        ],
        "playable": [
            card.marker
            for card in deck.cards
            if free and card.kind != "token" and not why_not_play(game, number, card)
        ],
    }


def _champion(game: DuelState, deck: DuelDeck, profile: Profile) -> Json:
    champion, card, battle = profile.champion, profile.card, game.battle
    fighting = battle is not None and champion.id in battle.attackers + battle.blockers
    gifts = [
        f"{gift_text(gift.keyword, gift.offense, gift.defense)} from {gift.source}"
        for gift in profile.gifts
    ]
    return champion.model_dump(include={"id", "card", "shown_by", "position", "damage"}) | {
        "name": name_of(deck, champion),
        "offense": profile.offense,
        "defense": profile.defense,
        "keywords": profile.keywords,
        "deploying": profile.is_held_back,
        "role": ("attacking" if champion.seat == game.active else "blocking") if fighting else None,
        "why": ", ".join([f"{card.offense}/{card.defense} printed", *gifts]),
    }


def _preview(game: DuelState, deck: DuelDeck) -> Json | None:
    """What the battle comes to if nothing more is played."""
    if not game.battle:
        return None
    result, defender = clash(game, deck, game.battle), game.seat(game.defender)
    lines = []
    if result.to_defender:
        left = defender.health - result.to_defender + result.blows[defender.number].righteous
        lines.append(f"{defender.player} takes {result.to_defender} ({result.why}), leaving {left}")
    broken = [one.champion for blow in result.blows.values() for one in blow.broken]
    if broken:
        lines.append(f"{names_of(deck, broken)} {'breaks' if len(broken) == 1 else 'break'}")
    for seat, blow in result.blows.items():
        if blow.righteous:
            lines.append(f"{game.player(seat)} gains {blow.righteous} (Righteous)")
    undecided = game.phase in ("before_blocks", "blocks")
    return {
        "title": "If unblocked" if undecided else "As it stands",
        "text": "; ".join(lines) or "nothing breaks",
        "to_defender": result.to_defender,
        "broken": [champion.id for champion in broken],
        "blows": {
            seat: {"total": blow.total, "split": blow.split} for seat, blow in result.blows.items()
        },
    }
