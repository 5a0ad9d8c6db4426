"""What the screens show and say, and what they can't know."""

import random

import pytest

from gamekit.viewers import GM, SPECTATOR, Viewer
from overtable.games import GAMES
from table.session import Table
from tests.games.duel.inputs.baize import SIDEWAYS, Baize
from tests.games.duel.random_duels import RandomPlayers
from tests.games.duel.rules.duelling import ANN, BO
from tests.kits import Clock, send

pytestmark = pytest.mark.duel


@pytest.fixture
def baize(table):
    return Baize(table).begin()


def said(baize):
    return [cue["text"] for cue in baize.view(SPECTATOR)["announcement"]["cues"]]


def test_a_phone_shows_all_that_the_opponent_has_just_done(baize):
    baize.lay(ANN, "Keyhole Spy")
    baize.lay(ANN, "Lantern Squire")
    latest = baize.view(Viewer(seat=BO))["latest"]
    assert (latest["seat"], latest["card"]) == (ANN, baize.marker("Lantern Squire"))
    assert latest["lines"] == [
        "Ann plays Keyhole Spy.",
        "Ann plays Lantern Squire.",
        "Ann gains 3 health, and has 33.",
    ]


def test_a_champion_that_cannot_attack_names_the_rule(baize):
    baize.lay(ANN, "Lantern Squire")
    [squire] = baize.side(ANN)["champions"]
    assert (squire["able"], "is deploying" in squire["why_not"]) == (False, True)


def test_the_duel_is_called_aloud(baize):
    baize.lay(ANN, "Lantern Squire")
    assert said(baize) == ["Ann plays Lantern Squire.", "Ann gains 3, up to 33."]
    baize.press(ANN)
    assert said(baize) == ["End of turn, Bo?"]
    baize.press(BO)
    [cue] = baize.view()["announcement"]["cues"]
    assert (cue["event"], cue["seat"], "Bo" in cue["text"]) == ("turn", BO, True)
    baize.end_turn()
    baize.turn(ANN, "Lantern Squire", SIDEWAYS)
    baize.press(ANN)
    assert said(baize) == ["Ann attacks with Lantern Squire, for 3."]
    baize.press(BO)
    assert said(baize) == ["Bo loses 3, down to 27.", "Go on, Ann."]
    send(baize.table, "concede", seat=BO)
    assert said(baize) == ["Bo concedes. Ann wins."]


def test_undo_revives_no_chore_and_says_what_to_put_back(baize, clock):
    baize.end_turn()
    assert baize.chores(BO) == {"Draw a card": None}
    baize.lay(BO, "Gutter Imp")
    baize.undo()
    assert list(baize.chores(BO)) == ["Gutter Imp has not been played: take it back"]
    baize.lift("Gutter Imp")
    baize.undo()
    assert list(baize.chores(BO)) == ["Put the card that you drew back on your deck"]
    send(baize.table, "redo", entry=baize.table.snapshot.redo.entry)
    assert baize.chores(BO) == {"Draw a card": None}


def test_done_chores_stay_done_after_a_restart(baize, clock):
    baize.end_turn()
    baize.press(BO)
    baize.table.close()
    table = Table(baize.table.folder, GAMES, clock)
    try:
        again = Baize(table)
        again.undo()
        assert again.chores(BO) == {}
    finally:
        table.close()


@pytest.mark.parametrize("seed", range(2))
def test_no_undo_revives_a_chore_and_every_move_can_be_called(table, seed, caplog):
    baize, rng = Baize(table), random.Random(seed)
    baize.new_duel()
    players, cleared = RandomPlayers(table.snapshot.deck, rng), 0

    def listed():
        view = baize.view()
        return {(side["number"], one["text"]) for side in view["seats"] for one in side["chores"]}

    while not (before := table.snapshot.state).outcome:
        table.submit(move := players.move(before), GM)
        after = table.snapshot.state
        players.follow(move, after)
        if done := [chore for chore in before.chores if chore not in after.chores]:
            kept = {(one.seat, one.text) for one in before.chores if one not in done}
            baize.undo()
            assert not listed() & ({(one.seat, one.text) for one in done} - kept)
            send(table, "redo", entry=table.snapshot.redo.entry)
            assert listed() == {(one.seat, one.text) for one in after.chores}
            cleared += 1
    assert cleared > 5
    assert [record.message for record in caplog.records if record.exc_info] == []


@pytest.mark.parametrize("seed", range(2))
def test_two_duels_that_differ_only_in_hidden_cards_look_the_same(tmp_path, seed):
    """At every move the camera glimpses a card in a hand: another one at each table."""
    tables = [Table(tmp_path / name, GAMES, Clock(), random.Random(seed)) for name in "ab"]
    try:
        baizes, rng = [Baize(table) for table in tables], random.Random(seed)
        for baize in baizes:
            baize.new_duel()
        players = RandomPlayers(tables[0].snapshot.deck, rng)
        for _ in range(30):
            move = players.move(tables[0].snapshot.state)
            for baize, glimpsed in zip(baizes, rng.sample(players.decks[ANN], 2), strict=True):
                baize.table.submit(move, GM)
                baize.look(held=[glimpsed])
            players.follow(move, tables[0].snapshot.state)
            for viewer in (Viewer(seat=ANN), Viewer(seat=BO), SPECTATOR):
                assert baizes[0].view(viewer) == baizes[1].view(viewer)
    finally:
        for table in tables:
            table.close()
