"""What a battle comes to if nothing more is played."""

from gamekit.views import View
from games.duel.rules.cards import DuelDeck
from games.duel.rules.damage import BattleDamage, battle_result
from games.duel.rules.play import name_of, names_of
from games.duel.rules.state import DuelState

_MAX_NAMED = 5


class BlowTarget(View):
    id: str
    name: str
    lethal: int | None
    """The damage that breaks it. None if nothing does."""


class BlowView(View):
    total: int
    split: dict[str, int]
    suggested: bool
    """Its player has yet to choose the split."""
    targets: list[BlowTarget]


class BattleView(View):
    title: str
    text: str
    to_players: list[str]
    """The parts of `text` that no split of damage changes."""
    to_defender: int
    broken: list[str]
    blows: dict[int, BlowView]
    """By the seat that deals it."""


def battle_view(game: DuelState, deck: DuelDeck) -> BattleView | None:
    if not game.battle:
        return None
    if game.settings.counter:
        text = f"{game.player(game.active)} attacks {game.player(game.defender)}"
        return BattleView(
            title="Battle", text=text, to_players=[], to_defender=0, broken=[], blows={}
        )
    result, defender = battle_result(game, deck, game.battle), game.seat(game.defender)
    taken = []
    if result.to_defender:
        left = defender.health - result.to_defender + result.blows[defender.number].righteous
        attackers = len(game.battle.attackers)
        why = result.why if result.why.count(" + ") < _MAX_NAMED else f"{attackers} attackers"
        damage = f"{result.to_defender} ({why})"
        taken.append(f"{defender.player} takes {damage}, leaving {max(left, 0)}")
    broken = [one.champion for blow in result.blows.values() for one in blow.broken]
    verb = "breaks" if len(broken) == 1 else "break"
    many = len({one.card for one in broken}) > _MAX_NAMED
    names = f"{len(broken)} champions" if many else broken and names_of(deck, broken)
    breaks = [f"{names} {verb}"] if broken else []
    gained = [
        f"{game.player(seat)} gains {blow.righteous} (Righteous)"
        for seat, blow in result.blows.items()
        if blow.righteous
    ]
    blows = {
        seat: _blow(deck, blow, seat in game.battle.splits) for seat, blow in result.blows.items()
    }
    title = "If unblocked" if game.phase in ("before_blocks", "blocks") else "As it stands"
    if any(blow.suggested for blow in blows.values()):
        title += ", with the suggested split"
    return BattleView(
        title=title,
        text="; ".join([*taken, *breaks, *gained]) or "nothing breaks",
        to_players=[*taken, *gained],
        to_defender=result.to_defender,
        broken=[champion.id for champion in broken],
        blows=blows,
    )


def _blow(deck: DuelDeck, blow: BattleDamage, divided: bool) -> BlowView:
    return BlowView(
        total=blow.total,
        split=blow.split,
        suggested=blow.is_a_choice and not divided,
        targets=[
            BlowTarget(
                id=foe.champion.id,
                name=name_of(deck, foe.champion),
                lethal=None if "Unbreakable" in foe.keywords else foe.lethal,
            )
            for foe in blow.foes
        ],
    )
