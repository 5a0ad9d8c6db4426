"""Naming foes so that no number gives away a hidden one, and bringing a hidden foe into sight."""

from games.tiny_epic.rules.play import Play
from games.tiny_epic.rules.state import Foe, RpgState


def _free_name(plain: str, taken: set[str]) -> str:
    return next(n for n in (plain, *(f"{plain} {n}" for n in range(2, 99))) if n not in taken)


def give_name(game: RpgState, foe: Foe, plain: str) -> None:
    """A foe in sight is numbered among those in sight. A hidden namesake makes way for it."""
    others = [other for other in game.creatures if other is not foe]
    rivals = [other for other in others if foe.hidden or not game.is_hidden(other.id)]
    foe.name = _free_name(plain, {other.name for other in rivals})
    for other in others:
        if other.name == foe.name:
            other.name = _free_name(plain, {foe.name, *(one.name for one in others)})


def reveal(play: Play, foe: Foe) -> None:
    foe.hidden = False
    plain, _, number = foe.name.rpartition(" ")
    if number.isdecimal() and plain.removesuffix(" Squad") == foe.kind.name[:30]:
        give_name(play.game, foe, plain)
    play.show(f"{foe.name} is revealed.", foe)
