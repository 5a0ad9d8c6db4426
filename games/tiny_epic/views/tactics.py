"""A creature's Moves and attacks, with their costs, for whoever plays it."""

from gamekit.views import View
from games.tiny_epic.rules.areas import why_no_move
from games.tiny_epic.rules.attacks import melee_reach
from games.tiny_epic.rules.sheet import Sheet
from games.tiny_epic.rules.state import RpgState
from games.tiny_epic.rules.tactics import attack_choices, move_choices
from games.tiny_epic.rules.terms import AttackKind
from games.tiny_epic.rules.turns import why_no_action, why_unable


class MoveOption(View):
    to: str
    steps: int
    cost: int
    """In DP."""
    reasons: list[str]
    wounds: bool
    """The cost would take its last DP, so the move needs `accept_wound`."""


class AttackOption(View):
    label: str
    attack: AttackKind
    power: str | None
    """Call it by this if there is one, and by `attack` if not."""
    heroic: bool
    dice: int
    bonus: int
    costs: list[str]
    target: str | None
    """The likeliest. None if nobody is in reach, even after a Move."""
    via: MoveOption | None
    """The Move to make first, to bring `target` within reach."""
    blocked: str | None


class TacticsView(View):
    moves: list[MoveOption]
    no_move: str | None
    """Why it can't Move now."""
    no_action: str | None
    """Why it can take no Action now. An extra attack may still be open."""
    reach: list[str | None]
    """The Areas that its Melee Attacks reach. With no Areas, everyone's is null."""
    attacks: list[AttackOption]
    """The best first, and Heroics last. There are none with no enemy in sight, out of its Turn in
    a fight, or for one who is down."""


def tactics_view(game: RpgState, sheet: Sheet) -> TacticsView:
    creature = sheet.creature
    has_enemies = any(not game.is_hidden(enemy.id) for enemy in game.enemies(creature))
    may_attack = has_enemies and (not game.fighting or game.whose_turn() == creature.id)
    return TacticsView(
        moves=[MoveOption(**vars(move)) for move in move_choices(game, sheet)],
        no_move=why_no_move(game, creature),
        no_action=why_unable(creature, psychic=False) or why_no_action(game, sheet, "other"),
        reach=melee_reach(game, sheet),
        attacks=[
            AttackOption(
                label=choice.power.name if choice.power else choice.attack.capitalize(),
                attack=choice.attack,
                power=choice.power.name if choice.power else None,
                heroic=choice.heroic,
                dice=choice.pool.dice,
                bonus=choice.pool.bonus,
                costs=[str(cost) for cost in choice.pool.costs],
                target=choice.target.id if choice.target else None,
                via=MoveOption(**vars(choice.via)) if choice.via else None,
                blocked=choice.blocked,
            )
            for choice in (attack_choices(game, sheet) if may_attack else ())
        ],
    )
