"""Changing the dice of a roll that already counts, and all that followed from it."""

import json
from itertools import islice

from gamekit.errors import Refused
from gamekit.history import Line, Stamp
from games.tiny_epic.commands import COMMANDS, Correct
from games.tiny_epic.rules.engine import apply
from games.tiny_epic.rules.play import Move
from games.tiny_epic.rules.state import Roll, RolledDie, Thrown
from table.commands import parse
from table.storage.journal import Entry, Journal

_FURTHEST_BACK = 500


class WouldDrop(Refused):
    """The correction makes later moves impossible. `dropped` tells of them."""

    def __init__(self, dropped: list[str]) -> None:
        super().__init__("With those dice, some later moves can't stand. The GM decides.")
        self.dropped = dropped


def corrected(roll: Roll, command: Correct) -> Thrown:
    if command.photo != roll.photo or len(command.faces) < len(roll.dice):
        raise Refused("The dice have changed since. Look again.")
    seen = [
        die.model_copy(update={"face": face, "doubt": None, "counted": True})
        for die, face in zip(roll.dice, command.faces, strict=False)
        if face
    ]
    missed = [RolledDie(face=face) for face in command.faces[len(roll.dice) :] if face]
    return Thrown(
        dice=seen + missed,
        photo=roll.photo,
        ruling=roll.ruling if command.ruling is None else command.ruling,
    )


def replay(journal: Journal, roll_id: str, thrown: Thrown, drop_later: bool, why: str) -> None:
    """Loads the state before the roll, and makes the later moves again with their recorded dice."""
    head, entries = journal.head, []
    for entry in islice(journal.lineage(), _FURTHEST_BACK):
        entries.append(entry)
        if entry.roll == roll_id:
            break
    if entries[-1].roll != roll_id or not entries[-1].parent:
        raise Refused("That roll is too far back to correct. Overrule its results instead.")
    entries.reverse()
    tip = journal.entry(entries[0].parent or 0)
    for index, entry in enumerate(entries):
        try:
            tip = _again(journal, tip, entry, thrown if index == 0 else None)
        except Refused as refusal:
            if index == 0:
                raise
            if not drop_later:
                raise WouldDrop(
                    [line.text for later in entries[index:] for line in later.lines[:1]]
                ) from refusal
            break
    note = [Line(text=why, roll=roll_id)]
    journal.move_head(
        journal.add(tip.id, None, Stamp(journal.next_serial()), tip.state, note, undo_to=head.id)
    )


def _again(journal: Journal, tip: Entry, entry: Entry, thrown: Thrown | None) -> Entry:
    stamp = Stamp(entry.serial, entry.luck)
    if not entry.move:  # the note of an earlier correction
        return journal.add(tip.id, None, stamp, tip.state, entry.lines)
    move = parse(json.loads(entry.move) | (thrown.model_dump() if thrown else {}), COMMANDS)
    assert isinstance(move, Move)
    state, lines = apply(tip.state, journal.deck, move, stamp)
    return journal.add(tip.id, move.model_dump_json(), stamp, state, lines, entry.roll)
