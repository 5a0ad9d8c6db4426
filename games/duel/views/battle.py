"""What a battle comes to if nothing more is played."""

from gamekit.views import View
from games.duel.rules.cards import DuelDeck
from games.duel.rules.damage import clash
from games.duel.rules.play import names_of
from games.duel.rules.state import DuelState


class BlowView(View):
    total: int
    split: dict[str, int]


class BattleView(View):
    title: str
    text: str
    to_defender: int
    broken: list[str]
    blows: dict[int, BlowView]
    """By the seat that deals it."""


def battle_view(game: DuelState, deck: DuelDeck) -> BattleView | None:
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
    return BattleView(
        title="If unblocked" if undecided else "As it stands",
        text="; ".join(lines) or "nothing breaks",
        to_defender=result.to_defender,
        broken=[champion.id for champion in broken],
        blows={
            seat: BlowView(total=blow.total, split=blow.split)
            for seat, blow in result.blows.items()
        },
    )
