"""One player's side of the table."""

from typing import Literal

from gamekit.views import View
from games.duel.inputs.card_tracker import DuelTracking
from games.duel.rules import timing
from games.duel.rules.battle import able_blockers, block_is_next, why_not_attack
from games.duel.rules.cards import DuelDeck
from games.duel.rules.play import name_of
from games.duel.rules.playing import why_not_play
from games.duel.rules.profiles import Profile, profiles
from games.duel.rules.state import Duellist, DuelState
from games.duel.rules.terms import Keyword, Position
from games.duel.rules.wording import gift_text
from games.duel.views.card_instructions import ChoreView, chores_of
from games.duel.views.prompts import DuelPrompt, prompt_for


class ChampionView(View):
    id: str
    card: int
    shown_by: int | None
    position: Position
    damage: int
    name: str
    offense: int
    defense: int
    keywords: tuple[Keyword, ...]
    deploying: bool
    role: Literal["attacking", "blocking"] | None
    why: str
    """How its figures come about."""
    able: bool
    """It can do what its side `may`."""


class SideView(View):
    number: int
    player: str
    health: int
    gold: int
    hand: int
    deck: int
    discard: list[int]
    owes: int
    may: Literal["attack", "block"] | None
    champions: list[ChampionView]
    playable: list[int]
    """The cards that could be played now, if they were in the hand."""
    prompt: DuelPrompt
    chores: list[ChoreView]


def side_view(
    game: DuelState, deck: DuelDeck, tracking: DuelTracking, seat: Duellist, watching: bool
) -> SideView:
    number, now, free = seat.number, profiles(game, deck), not timing.why_waiting(game)
    own = [now[champion.id] for champion in game.champions_of(number)]
    may: Literal["attack", "block"] | None = None
    able = []
    if free and game.phase == "main" and number == game.active:
        may, able = "attack", [one.champion.id for one in own if not why_not_attack(one)]
    elif free and number == game.defender and block_is_next(game):
        may, able = "block", able_blockers(game, deck)
    return SideView(
        **seat.model_dump(exclude={"kept"}),
        may=may,
        champions=[_champion(game, deck, one, one.champion.id in able) for one in own],
        playable=[
            card.marker
            for card in deck.cards
            if free and card.kind != "token" and not why_not_play(game, number, card)
        ],
        prompt=prompt_for(game, deck, tracking, number),
        chores=chores_of(game, deck, tracking.tracks, number, watching),
    )


def _champion(game: DuelState, deck: DuelDeck, profile: Profile, able: bool) -> ChampionView:
    champion, card, battle = profile.champion, profile.card, game.battle
    fighting = battle is not None and champion.id in battle.attackers + battle.blockers
    gifts = [
        f"{gift_text(gift.keyword, gift.offense, gift.defense)} from {gift.source}"
        for gift in profile.gifts
    ]
    return ChampionView(
        **champion.model_dump(include={"id", "card", "shown_by", "position", "damage"}),
        name=name_of(deck, champion),
        offense=profile.offense,
        defense=profile.defense,
        keywords=profile.keywords,
        deploying=profile.is_held_back,
        role=("attacking" if champion.seat == game.active else "blocking") if fighting else None,
        why=", ".join([f"{card.offense}/{card.defense} printed", *gifts]),
        able=able,
    )
