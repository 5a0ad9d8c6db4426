"""Following the real cards and buttons, and playing the moves that they make."""

from collections.abc import Callable
from dataclasses import dataclass, field, replace
from typing import TYPE_CHECKING, Any

from pydantic import TypeAdapter

from gamekit.card_layout import CardLayout
from gamekit.errors import Refused
from gamekit.presses import Press
from games.duel.inputs.laying import Meant, moves_meant
from games.duel.inputs.pressing import Meaning, meaning
from games.duel.inputs.tracks import Track, Tracks, caught_up, with_spread
from games.duel.rules.cards import DuelDeck
from games.duel.rules.opening import JoinDuel
from games.duel.rules.play import DuelMove, unknown_card
from games.duel.rules.state import DuelState
from games.duel.rules.terms import SIDES
from games.duel.rules.turns import Hold

if TYPE_CHECKING:
    from table.session import Table

_KEPT = TypeAdapter(dict[int, Track])
_MEMORY = "duel cards 1"


@dataclass(frozen=True)
class Asked:
    """A press that could not be judged. The question lasts as long as its moment."""

    seat: int
    moment: str
    meaning: Meaning


@dataclass(frozen=True)
class CardTrackingState:
    tracks: Tracks = field(default_factory=dict)
    asked: Asked | None = None


class CardTracker:
    def __init__(self, table: "Table", tell: Callable[[CardTrackingState], None]) -> None:
        self._table, self._tell = table, tell
        self._noticed = CardTrackingState()
        self._kept: Any = None
        self._objected_at = float("-inf")

    @property
    def _game(self) -> DuelState:
        game: DuelState = self._table.journal.head.state
        return game

    @property
    def _deck(self) -> DuelDeck:
        deck: DuelDeck = self._table.journal.deck
        return deck

    def _note(self, tracks: Tracks) -> None:
        self._noticed = replace(self._noticed, tracks=tracks)
        self._tell(self._noticed)

    def _ask(self, asked: Asked | None) -> None:
        self._noticed = replace(self._noticed, asked=asked)
        self._tell(self._noticed)

    def _amend(self, marker: int, **changes: object) -> None:
        tracks = caught_up(self._noticed.tracks, self._game)
        if marker in tracks:
            self._note(tracks | {marker: tracks[marker].but(**changes)})

    def ignore(self, marker: int) -> None:
        self._amend(marker, ignored=True)
        self._keep()

    def cards_moved(self, spread: CardLayout) -> None:
        if not set(SIDES) <= spread.plates.keys():
            return
        game, before = self._game, self._noticed.tracks
        # What lies there when this duel is first looked at was not laid in it.
        known = self._kept is not None or self._recall()
        counts = known and game.turn > 0 and not game.outcome
        self._note(with_spread(self._noticed.tracks, game, spread, counts))
        if _ways(before) != _ways(self._noticed.tracks):
            self._ask(None)
        if counts:
            self._play_cards(spread.t)
        self._keep()

    def _recall(self) -> bool:
        kept = self._table.memory.get(_MEMORY, {})
        if known := kept.get("game") == self._table.journal.game_id:
            self._note(_KEPT.validate_python(kept["tracks"]))
        return bool(known)

    def _keep(self) -> None:
        """Only a change of meaning is worth a write to the disk."""
        tracks = self._noticed.tracks
        gist = {
            m: (one.at, one.due, one.behind, one.ignored, one.arrived) for m, one in tracks.items()
        }
        if gist != self._kept:
            packed = _KEPT.dump_python(dict(tracks), mode="json")
            self._table.memory.put(_MEMORY, {"game": self._table.journal.game_id, "tracks": packed})
            self._kept = gist

    def _play_cards(self, t: float) -> None:
        table = self._table
        tried: list[DuelMove] = []
        for marker, track in self._noticed.tracks.items():
            if track.is_a_move and marker not in self._deck.by_marker:
                table.object(unknown_card(marker), track.at.seat)
                self._amend(marker, behind=True, refused_in=self._game.turn)
        while not self._game.outcome:
            retry = not table.journal.redo_stack  # after an undo, only new moves count
            found = moves_meant(self._game, self._deck, self._noticed.tracks, retry)
            if not (meant := next((one for one in found if one.move not in tried), None)):
                break
            if self._play(meant, t):
                tried.clear()
            tried.append(meant.move)
        if not (self._game.question and self._game.question.kind == "loyalty"):
            for marker, track in self._noticed.tracks.items():
                if track.at.zone == "reveal" and not (track.visible or track.behind):
                    self._amend(marker, behind=True)

    def _play(self, meant: Meant, t: float) -> bool:
        game = self._game
        try:
            self._table.play(meant.move)
        except Refused as refusal:
            if not meant.again:
                self._table.object(refusal, meant.move.seat, meant.move)
                self._objected_at = t
                # Cards laid while the player is asked for some from the hand were not played.
                for_show = game.question and game.question.kind in ("loyalty", "discard")
                for marker in meant.cards:
                    self._amend(marker, behind=True, refused_in=None if for_show else game.turn)
            return False
        self._note(tracks := caught_up(self._noticed.tracks, self._game))
        for marker in meant.cards:  # a champion with Blitz may be laid down sideways
            arrived = tracks[marker].at.is_near(tracks[marker].due)
            self._amend(marker, behind=not arrived, refused_in=None)
        return True

    def pressed(self, press: Press) -> None:
        seen: DuelState = press.seen.game
        seat = press.seat or (next(iter(seen.acting), None) if press.button == "next" else None)
        if seat not in SIDES or not seat or seen.outcome:
            return
        if seen.phase == "seating":
            if seat in self._game.acting:
                self._table.play(JoinDuel(type="sit", seat=seat, player=f"Player {seat}"))
        elif press.held:
            self._table.attempt(Hold(type="hold", seat=seat), seat)
        else:
            self._table.sight.after_a_look(press.t, lambda clear: self._judge(press, seat, clear))

    def _judge(self, press: Press, seat: int, clear: bool) -> None:
        game, table = self._game, self._table
        if _stage(game) != _stage(press.seen.game) or self._objected_at >= press.t:
            return  # the cards that the look found have been answered instead
        try:
            found = meaning(game, self._deck, caught_up(self._noticed.tracks, game), seat)
        except Refused as refusal:
            table.object(refusal, seat)
            return
        if not clear and seat in game.acting and self._needs_a_look(game, seat):
            doubt = "The camera had no clear view of the cards."
            found = Meaning(found.options, doubt, insistable=not found.options[1:])
        asked = Asked(seat, game.moment, found)
        if found.doubt and not (found.insistable and asked == self._noticed.asked):
            self._ask(asked)
        else:
            table.attempt(found.options[0][1], seat)

    def _needs_a_look(self, game: DuelState, seat: int) -> bool:
        if game.question:
            return game.question.kind == "loyalty"
        working = self._table.snapshot.kit.camera == "ok"
        return game.turn > 0 and (working or bool(game.champions_of(seat)))


def _stage(game: DuelState) -> object:
    return game.turn, game.phase, game.question and game.question.id


def _ways(tracks: Tracks) -> object:
    return {marker: track.at for marker, track in tracks.items() if track.visible}
