"""Two phones: nobody changes the other's move or side unasked."""

import random
from contextlib import suppress

import pytest

from gamekit.errors import Forbidden, Malformed, Refused
from gamekit.viewers import GM, SPECTATOR, Viewer
from tests.games.duel.any_moves import any_move
from tests.games.duel.inputs.baize import Baize
from tests.games.duel.rules.duelling import ANN, BO
from tests.kits import send

pytestmark = pytest.mark.duel
PHONES = {ANN: Viewer(seat=ANN), BO: Viewer(seat=BO)}


@pytest.fixture
def baize(table):
    baize = Baize(table).begin()
    for seat, player in table.snapshot.players.items():
        table.queue(lambda s=seat, p=player: table.access.sit(f"phone {s}", s, p, True)).result()
    return baize


def questions(baize, seat):
    return [one["text"] for one in baize.view(PHONES[seat])["consents"] if not one["mine"]]


def answer(baize, seat, allow):
    request = baize.view(PHONES[seat])["consents"][-1]["id"]
    return send(baize.table, "consent", PHONES[seat], request=request, allow=allow)


def step(baize, kind, viewer):
    return send(baize.table, kind, viewer, entry=baize.view(viewer)[kind]["entry"])


def test_a_phone_undoes_and_redoes_its_own_move_at_once(baize):
    baize.lay(ANN, "Keyhole Spy")
    assert not step(baize, "undo", PHONES[ANN]).champions
    assert step(baize, "redo", PHONES[ANN]).champions


@pytest.mark.parametrize("asker", [PHONES[BO], Viewer(gm=True, seat=BO)])
@pytest.mark.parametrize("allow", [False, True])
def test_undoing_the_others_move_needs_their_yes(baize, asker, allow):
    baize.lay(ANN, "Keyhole Spy")
    assert step(baize, "undo", asker).champions
    assert questions(baize, ANN) == ["Bo asks to take back: Ann plays Keyhole Spy."]
    assert bool(answer(baize, ANN, allow).champions) != allow


def test_redoing_what_the_other_took_back_needs_their_yes(baize):
    send(baize.table, "concede", PHONES[ANN], seat=ANN)
    step(baize, "undo", PHONES[ANN])
    assert not step(baize, "redo", PHONES[BO]).outcome
    assert questions(baize, ANN) == ["Bo asks to redo: Ann concedes. Bo wins."]


def test_allow_it_anyway_asks_the_other_phone_and_names_the_rule(baize):
    card = baize.marker("Gutter Imp")
    assert not send(
        baize.table, "play_card", PHONES[BO], seat=BO, card=card, overrule=True
    ).champions
    [question] = questions(baize, ANN)
    assert "Bo plays Gutter Imp." in question
    assert "Gutter Imp has no Ambush" in question
    assert answer(baize, ANN, True).champions


def test_a_needless_overrule_asks_nobody(baize):
    card = baize.marker("Keyhole Spy")
    assert send(baize.table, "play_card", PHONES[ANN], seat=ANN, card=card, overrule=True).champions


def test_tools_ask_only_when_they_touch_the_opponent(baize):
    def tool(*targets, **effect):
        return send(baize.table, "by_hand", PHONES[ANN], seat=ANN, effect=effect, targets=targets)

    assert tool(do="gain_health", amount=2).seat(ANN).health == 32
    assert tool("p2", do="damage", amount=5).seat(BO).health == 30
    assert questions(baize, BO) == [
        "Ann asks to do this by hand: Bo takes 5 damage, and has 25 health."
    ]
    assert answer(baize, BO, True).seat(BO).health == 25
    assert not tool(do="draw", amount=30).outcome
    question = tool(do="damage", to="any_target").question
    game = send(baize.table, "choose", PHONES[ANN], seat=ANN, question=question.id, picks=["p2"])
    assert (game.seat(BO).health, len(questions(baize, BO))) == (25, 2)


def test_changing_the_rules_in_mid_duel_asks_the_other(baize):
    assert send(baize.table, "duel_rules", PHONES[ANN], quick_play=False).settings.quick_play
    assert not answer(baize, BO, True).settings.quick_play


def test_the_phone_that_runs_the_kit_plays_only_its_own_seat(baize):
    host = Viewer(gm=True, seat=BO)
    with pytest.raises(Forbidden):
        send(baize.table, "concede", host, seat=ANN)
    send(baize.table, "rename_game", host, game=baize.table.snapshot.game_id, name="Ours")
    assert baize.view(host)["name"] == "Ours"


def test_a_script_with_no_seat_acts_for_both_and_is_never_kept_waiting(baize):
    effect = {"do": "lose_health", "amount": 3}
    assert send(baize.table, "by_hand", seat=ANN, effect=effect).seat(BO).health == 27
    assert step(baize, "undo", GM).seat(BO).health == 30


def test_two_duellists_with_one_name_are_told_apart(table):
    table.queue(lambda: table.commands.new_game("Duel", "duel")).result()
    send(table, "sit", seat=BO, player="Sam")
    send(table, "sit", seat=ANN, player="SAM ")
    assert table.snapshot.players == {ANN: "SAM (seat 1)", BO: "Sam"}


@pytest.mark.parametrize("seed", range(3))
def test_with_no_yes_a_phone_breaks_no_rule_and_touches_nothing_of_the_others(baize, seed):
    rng, table, movers, asked = random.Random(seed), baize.table, {}, 0
    for _ in range(150):
        before = table.snapshot
        kind, fields = any_move(before.state, before.deck, rng)
        seat = fields["seat"]
        if rng.random() < 0.15 and (entry := rng.choice([before.undo, before.redo])):
            kind, fields = "undo" if entry is before.undo else "redo", {"entry": entry.entry}
        elif before.state.outcome:
            kind, fields = "undo", {"entry": before.undo.entry}
        with suppress(Refused, Malformed):
            baize.send({"type": kind, **fields}, PHONES[seat])
        after = table.snapshot
        asked += after.consents != before.consents
        if after.head == before.head:
            continue
        if kind in ("undo", "redo"):
            assert movers.get(fields["entry"], seat) == seat
            continue
        movers[after.head] = seat
        assert not any("by agreement" in line.text for line in after.undo.lines)
        if kind == "by_hand":
            assert after.state.seat(3 - seat) == before.state.seat(3 - seat)
            theirs = [
                [
                    (one.id, one.damage, one.position, one.gifts)
                    for one in game.champions_of(3 - seat)
                ]
                for game in (before.state, after.state)
            ]
            assert theirs[0] == theirs[1]
    assert asked > 5
    assert len(movers) > 15
    assert baize.view(SPECTATOR)["consents"] == []
