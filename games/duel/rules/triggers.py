"""Abilities being set off. They wait in `DuelState.triggers` until the current action has ended."""

from collections.abc import Iterator

from games.duel.rules.cards import DuelCard, DuelDeck
from games.duel.rules.effects import Ability, Trigger
from games.duel.rules.play import DuelPlay
from games.duel.rules.state import Champion, DuelState, Task
from games.duel.rules.terms import CardAlignment


def abilities_of(
    game: DuelState, deck: DuelDeck, seat: int, when: Trigger
) -> Iterator[tuple[DuelCard, Champion | None, Ability]]:
    """Those of a seat's champions, and those that work from its discard pile."""
    places = [(champion.card, champion) for champion in game.champions_of(seat)]
    for marker, champion in (*places, *((marker, None) for marker in game.seat(seat).discard)):
        card = deck.by_marker[marker]
        for ability in card.script:
            from_discard = ability.works_from_discard or card.kind == "event"
            if when in ability.when and from_discard == (champion is None):
                yield card, champion, ability


def task_for(
    play: DuelPlay,
    seat: int,
    card: DuelCard,
    source: Champion | None,
    ability: Ability,
    cause: Trigger,
) -> Task:
    return Task(
        id=play.new_id("t"),
        seat=seat,
        card=card.marker,
        source=source.id if source else None,
        cause=cause,
        ability=ability,
        stage="loyalty" if cause == "loyalty" else "option",
    )


def set_off(play: DuelPlay, champion: Champion, *causes: Trigger) -> None:
    card = play.card(champion.card)
    play.game.triggers += [
        task_for(play, champion.seat, card, champion, ability, cause)
        for ability in card.script
        for cause in causes
        if cause in ability.when
    ]


def set_off_all(play: DuelPlay, seat: int, cause: Trigger) -> None:
    play.game.triggers += [
        task_for(play, seat, card, champion, ability, cause)
        for card, champion, ability in abilities_of(play.game, play.deck, seat, cause)
    ]


def set_off_allies(play: DuelPlay, seat: int, played: CardAlignment) -> None:
    """Where the kit does not know an alignment, the player says whether the ability happens."""
    for card, champion, ability in abilities_of(play.game, play.deck, seat, "ally"):
        wanted = ability.ally or card.alignment
        unknown = "Unaligned" in (played, wanted)
        if unknown or played == wanted:
            offered = ability.model_copy(update={"optional": ability.optional or unknown})
            play.game.triggers.append(task_for(play, seat, card, champion, offered, "ally"))
