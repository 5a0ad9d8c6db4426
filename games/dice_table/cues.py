"""What the kit says at a dice table, beside calls and rolls."""

from collections.abc import Iterator

from gamekit.views import Cue, Sound
from gamekit.wording import one_of
from games.dice_table.views import DiceTableView, SeatRollView


def announce(roll: SeatRollView) -> tuple[str, Sound]:
    if roll.status == "effort":
        return "Which dice did you keep?", "doubt"
    if roll.status == "loose":
        return "That throw is not counted.", "doubt"
    parts = filter(None, [roll.words, roll.says, *roll.tallies])
    return " ".join(f"{part}." for part in parts), roll.grade if roll.says else "read"


def table_cues(before: DiceTableView, after: DiceTableView) -> Iterator[Cue]:
    was = {one.who: one for one in before.throwers}
    same_tokens = after.counter == before.counter and after.counter.shows == "tokens"
    for one in after.throwers:
        for box in one.sheet.keys() - was.get(one.who, one).sheet.keys():
            yield Cue(
                event="other", text=f"{one.name}: {one.sheet[box]} in {after.box_names[box]}."
            )
        if same_tokens and one.counter != was.get(one.who, one).counter:
            yield Cue(event="other", text=f"{one.name}, {after.counter.name}: {one.counter}.")
    if after.ending and after.ending != before.ending:
        yield Cue(event="other", text=after.ending, sound="win")
    elif after.turn and after.turn != before.turn:
        name = after.turn.name
        text = one_of((f"{name}'s turn.", f"Over to {name}.", f"{name} to throw."), after.turn.id)
        yield Cue(event="turn", text=text, sound="turn", seat=after.turn.seat)
