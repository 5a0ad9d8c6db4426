"""What is said aloud and sent to webhooks. It is made of a spectator's views, so it has no secret."""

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
    return Announcement(id=before.announcement.id + 1, cues=cues) if cues else before.announcement
