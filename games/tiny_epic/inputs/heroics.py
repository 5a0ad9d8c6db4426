"""Spending a Heroic with no screen in hand."""

from gamekit.errors import Refused
from gamekit.play import Move
from games.tiny_epic.rules.calls import MakeCall
from games.tiny_epic.rules.cards import Power
from games.tiny_epic.rules.effects import Attack
from games.tiny_epic.rules.powers import UsePower
from games.tiny_epic.rules.signals import Offer
from games.tiny_epic.rules.state import Anyone, Hero, RpgState


def move_to_spend(game: RpgState, hero: Hero, power: Power) -> Move:
    """Uses it where its target is plain, and otherwise has the screens ask. Raises `Refused`."""
    candidates = _candidates(game, hero, power)
    if candidates == []:
        raise Refused(f"No enemy is in sight for {power.name}.")
    if candidates and len(candidates) > 1:
        return Offer(type="offer", who=hero.id, powers=[power.name])
    targets = [target.id for target in candidates or ()]
    if power.is_rolled:
        return MakeCall(type="call", who=hero.id, power=power.name, targets=targets, by_player=True)
    return UsePower(type="use_power", who=hero.id, power=power.name, targets=targets)


def _candidates(game: RpgState, hero: Hero, power: Power) -> list[Anyone] | None:
    """Whom a Power could be aimed at. None for one that is not aimed."""
    if power.effect(Attack) or power.target in ("enemy", "enemies"):
        return [enemy for enemy in game.enemies(hero) if not game.is_hidden(enemy.id)]
    return [ally for ally in game.heroes if not ally.dead] if power.target == "ally" else None
