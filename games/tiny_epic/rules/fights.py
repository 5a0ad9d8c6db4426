"""Foes, prepared encounters, and starting and ending a fight."""

from typing import Annotated, Literal

from pydantic import Field

from gamekit.errors import Refused
from gamekit.models import Id, Name
from gamekit.play import Move
from games.tiny_epic.rules import turns
from games.tiny_epic.rules.areas import check_areas
from games.tiny_epic.rules.play import Play
from games.tiny_epic.rules.state import MAX_FOES, Encounter, Foe, Placed
from games.tiny_epic.rules.wounds import DEFENSES, refresh

MAX_ENCOUNTERS = 30


def _place(play: Play, placed: Placed) -> Foe:
    game = play.game
    if len(game.foes) >= MAX_FOES:
        raise Refused(f"The table holds {MAX_FOES} foes at most. A Squad counts as one.")
    plain = placed.kind.name[:30] + (" Squad" if placed.heads > 1 else "")
    names = {creature.name for creature in game.creatures}
    name = next(
        name for name in (plain, *(f"{plain} {n}" for n in range(2, 99))) if name not in names
    )
    foe = Foe(
        id=play.new_id("foe"),
        name=name,
        kind=placed.kind,
        heads=placed.heads,
        hidden=placed.hidden,
        area=placed.area,
    )
    refresh(play, foe, *DEFENSES)
    game.foes.append(foe)
    heads = f" ({foe.heads})" if foe.heads > 1 else ""
    play.say(f"{foe.name}{heads} {'lies in wait' if foe.hidden else 'appears'}.", foe)
    return foe


class AddFoe(Move):
    type: Literal["add_foe"]
    foe: Placed


def add_foe(play: Play, move: AddFoe) -> None:
    _place(play, move.foe)


class RemoveFoe(Move):
    type: Literal["remove_foe"]
    who: Id


def remove_foe(play: Play, move: RemoveFoe) -> None:
    foe = play.game.foe(move.who)
    play.say(f"{foe.name} is gone.", foe)
    play.game.foes.remove(foe)


class Split(Move):
    """Takes `singles` members out of a Squad, each as a foe of its own."""

    type: Literal["split"]
    who: Id
    singles: Annotated[int, Field(ge=1, le=MAX_FOES)]


def split(play: Play, move: Split) -> None:
    squad = play.game.foe(move.who)
    if squad.heads < 2 or move.singles > squad.heads:
        raise Refused(f"{squad.name} has only {squad.heads}.")
    for _ in range(move.singles):
        single = _place(play, Placed(kind=squad.kind, hidden=squad.hidden, area=squad.area))
        single.setbacks = [suffered.model_copy() for suffered in squad.setbacks]
    squad.heads -= move.singles
    if not squad.heads:
        play.game.foes.remove(squad)


class SaveEncounter(Move):
    type: Literal["save_encounter"]
    encounter: Encounter


def save_encounter(play: Play, move: SaveEncounter) -> None:
    check_areas(move.encounter.areas)
    others = [saved for saved in play.game.encounters if saved.name != move.encounter.name]
    if len(others) >= MAX_ENCOUNTERS:
        raise Refused(f"A game keeps {MAX_ENCOUNTERS} encounters at most. Delete one first.")
    play.game.encounters = [*others, move.encounter]
    play.say(f"The encounter “{move.encounter.name}” is saved.", gm_only=True, weight="aside")


def _saved(play: Play, name: str) -> Encounter:
    if not (
        encounter := next((saved for saved in play.game.encounters if saved.name == name), None)
    ):
        raise Refused(f"No encounter is called “{name}”.")
    return encounter


class DeleteEncounter(Move):
    type: Literal["delete_encounter"]
    name: Name


def delete_encounter(play: Play, move: DeleteEncounter) -> None:
    play.game.encounters.remove(_saved(play, move.name))
    play.say(f"The encounter “{move.name}” is deleted.", gm_only=True, weight="aside")


class StartFight(Move):
    type: Literal["start_fight"]
    encounter: Name | None = None


def start_fight(play: Play, move: StartFight) -> None:
    game = play.game
    if game.fighting:
        raise Refused("A fight is already on.")
    play.say("A fight begins.", weight="scene")
    if move.encounter:
        encounter = _saved(play, move.encounter)
        game.areas = list(encounter.areas)
        for placed in encounter.foes:
            _place(play, placed)
    game.fighting = True
    turns.start(play)


class EndFight(Move):
    type: Literal["end_fight"]


def end_fight(play: Play, move: EndFight) -> None:
    game = play.game
    if not game.fighting:
        raise Refused("No fight is on.")
    game.fighting, game.turn, game.areas = False, None, []
    game.foes = [foe for foe in game.foes if foe.standing]
    game.calls = [call for call in game.calls if call.purpose not in ("attack", "full_defense")]
    for creature in game.creatures:
        creature.defending = creature.out_of_shots = False
        turns.stop_lasting(play, creature, "turn", "fight")
        refresh(play, creature, "DP")
    play.say("The fight is over. DP is refreshed.", weight="scene")
