"""What is said aloud and sent to webhooks. It is made of a spectator's views, so it has no secret."""

from gamekit.rolls.views import DiceView
from gamekit.viewers import SPECTATOR
from gamekit.views import Cue
from table.snapshot import Announcement, Snapshot


def announcement_of(before: Snapshot, after: Snapshot) -> Announcement:
    """The earlier one stands if there is nothing new to say."""
    if before.game_id != after.game_id or before.head == after.head:
        return before.announcement
    if undos := [n for n in after.notices if n.kind == "undo" and n not in before.notices]:
        cues = [Cue(event="undo", text=text) for n in undos if (text := n.text_for(SPECTATOR))]
    else:
        cues = after.game.cues(before.game_view(SPECTATOR), after.game_view(SPECTATOR))
    if cues:
        return Announcement(id=before.announcement.id + 1, cues=cues)
    return _without_hidden_rolls(before.announcement, after)


def _without_hidden_rolls(said: Announcement, now: Snapshot) -> Announcement:
    """What was said of a roll that has since been made secret is not sent to screens any more."""
    view = now.game_view(SPECTATOR)
    shown = {roll.id for roll in view.rolls} if isinstance(view, DiceView) else set()
    if all(not cue.roll or cue.roll in shown for cue in said.cues):
        return said
    return Announcement(id=said.id, cues=[])
