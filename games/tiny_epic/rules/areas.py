"""Areas, and moving between them."""

from typing import Literal

from gamekit.errors import Refused
from gamekit.models import Id, Name
from gamekit.play import Move
from games.tiny_epic.rules.play import Play
from games.tiny_epic.rules.state import Anyone, Area, Areas, RpgState
from games.tiny_epic.rules.terms import HELD, Setback
from games.tiny_epic.rules.wounds import lose


def adjacent(game: RpgState, name: str | None) -> list[Area]:
    """Links run both ways. Where the GM has drawn none at all, every Area touches every other."""
    linked = any(area.links for area in game.areas)
    own = [link for area in game.areas if area.name == name for link in area.links]
    return [
        a for a in game.areas if a.name != name and (not linked or a.name in own or name in a.links)
    ]


def routes(game: RpgState, start: str | None) -> dict[str | None, list[Area]]:
    """The Areas entered on the shortest way to each that can be reached, safe ground first."""
    found: dict[str | None, list[Area]] = {start: []}
    frontier = [start]
    for here in frontier:
        for area in sorted(adjacent(game, here), key=lambda area: area.hazardous):
            if area.name not in found:
                found[area.name] = [*found[here], area]
                frontier.append(area.name)
    return found


def put(game: RpgState, creature: Anyone, area: str) -> None:
    """Moves a creature, and whoever it has Grappled."""
    creature.area = area
    for other in game.creatures:
        if (grip := other.suffering(Setback.GRAPPLED)) and grip.source == creature.id:
            other.area = area


def check_areas(areas: list[Area]) -> None:
    names = [area.name for area in areas]
    if len(set(names)) < len(names):
        raise Refused("Two Areas have the same name.")
    for area in areas:
        if unknown := [link for link in area.links if link not in names]:
            raise Refused(f"{area.name} is linked to {unknown[0]}, which is not an Area.")


class SetAreas(Move):
    type: Literal["set_areas"]
    areas: Areas


def set_areas(play: Play, move: SetAreas) -> None:
    check_areas(move.areas)
    play.game.areas = list(move.areas)
    play.say(f"Areas: {', '.join(area.name for area in move.areas) or 'just one'}.")


class Walk(Move):
    type: Literal["move"]
    who: Id
    to: Name


def _tolls(play: Play, creature: Anyone, path: list[Area], moved: int) -> list[list[str]]:
    """For each step, the reasons that each cost 1 DP."""
    sheet, here, tolls = play.sheet(creature), creature.area, []
    was_hazardous = False
    for step, area in enumerate(path, start=moved + 1):
        blocked = any(
            enemy.area == here
            and not play.game.is_hidden(enemy.id)
            and abs(play.sheet(enemy).bulk.rank - sheet.bulk.rank) < 2
            for enemy in play.game.enemies(creature)
        )
        steps_over = sheet.bulk.reach > 0 and not was_hazardous
        reasons = {
            "extra Area": step > sheet.move,
            "leaving enemies": blocked and not sheet.intangible,
            "Hazardous Terrain": area.hazardous
            and not (steps_over or sheet.knacks("sure_footed") or sheet.intangible),
        }
        tolls.append([reason for reason, due in reasons.items() if due])
        here, was_hazardous = area.name, area.hazardous
    return tolls


def walk(play: Play, move: Walk) -> None:
    game, creature = play.game, play.game.creature(move.who)
    if move.to == creature.area:
        raise Refused(f"{creature.name} is already in {move.to}.")
    if not (path := routes(game, creature.area).get(move.to)):
        raise Refused(f"There is no way from {creature.area or 'here'} to {move.to}.")
    if not creature.standing:
        play.object(f"{creature.name} is down and can't Move.")
    if held := creature.suffering(*HELD):
        play.object(f"{creature.name} is {held.setback} and can't Move.")
    turn = game.turn if game.turn and game.turn.who == creature.id else None
    if game.fighting and not turn:
        play.object(f"It is not {creature.name}'s Turn.")
    if turn and (turn.move_ended or turn.confused_into == "nothing"):
        play.object(f"{creature.name} can't Move any more this Turn.")
    tolls = (
        _tolls(play, creature, path, turn.moved if turn else 0)
        if game.fighting
        else [[] for _ in path]
    )
    dp, cost = creature.defenses["DP"], sum(map(len, tolls))
    if not dp and "extra Area" in tolls[0]:
        play.object(f"{creature.name} has no DP to spend on an extra Area.")
    if cost and cost >= dp:
        play.warn_of_wound(f"That Move costs {cost} DP and {creature.name} has {dp}.")
    for area, reasons in zip(path, tolls, strict=True):
        put(game, creature, area.name)
        play.say(f"{creature.name} moves to {area.name}.", creature)
        wounded = bool(reasons) and lose(play, creature, "DP", len(reasons), ", ".join(reasons))
        if turn:
            turn.moved, turn.move_ended = turn.moved + 1, wounded
        if wounded:
            break
