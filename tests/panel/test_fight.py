"""A fight with no screen: buttons and thrown dice in, and every LED read off the pins."""

from games.tiny_epic.rules.pool import pool_of
from overtable.games import GAMES
from table.session import Table
from tests.kits import add_foe, seat, send
from tests.panel.bench_top import BenchTop
from vision.sightings import Die, Photo, Reading, Throw

PARTY = (
    ("underdelver", "stormcaller", "bell-fist"),
    ("birchkin", "poacher", "giant-feller"),
    ("hearthfolk", "shieldbearer", "heir-to-nothing"),
    ("burrowling", "hedge-witch", "famous-liar"),
    ("cragborn", "almoner", "twice-buried"),
    ("harefolk", "duellist", "raised-by-geese"),
)


def throw_the_pool(kit, face):
    game = kit.wait(1)
    wanted = pool_of(game, kit.table.snapshot.deck, game.current_call).dice
    dice = tuple(Die(face, 20 * at, 50, 16) for at in range(wanted))
    now = kit.clock.now
    kit.table.camera.see(
        Throw(now, now - 0.5, Reading(dice), Photo(b"jpeg", 0, 0, 400, 100), False, 1)
    )
    return kit.wait(0)


def test_a_fight_for_six(tmp_path, clock):
    table = Table(tmp_path, GAMES, clock)
    heroes = seat(table, *PARTY)
    ogre = add_foe(table, "Ogre")
    send(table, "start_fight")
    kit = BenchTop(table, clock)
    assert kit.looks() == ({1: "steady", 2: "winking", "gm": "ready"}, "### ### ### ### ### ###")

    kit.hold("back")
    for button in ("seat2", "seat5", "next"):
        kit.tap(button, after=0.35)
    placed, waiting = (2, 5, "gm"), (1, 3, 4, 6)
    assert kit.looks()[0] == dict.fromkeys(placed, "steady") | dict.fromkeys(waiting, "blinking")
    for button in ("seat1", "seat6", "seat3", "seat4"):
        game = kit.tap(button, after=0.35)
    assert game.turn.order == [heroes[1], heroes[4], ogre, heroes[0], heroes[5], *heroes[2:4]]
    assert kit.looks() == ({2: "steady", 5: "winking", "gm": "ready"}, "### ### ### ### ### ###")

    # Seat 2 holds until its third LED is lit, and misses.
    kit.down("seat2")
    kit.wait(1)
    film = kit.film(2.5)
    assert [film[2, at] for at in (1, 2, 3)] == [
        "##########...............",
        "..........##########.....",
        "....................#####",
    ]
    assert kit.up("seat2").current_call.power == "Timber"
    assert kit.looks() == ({2: "dipping", 5: "winking", "gm": "ready"}, "### ##* ### ### ### ###")
    assert throw_the_pool(kit, 1).rolls[-1].status == "effort"
    assert kit.tap("seat2").rolls[-1].results[0].blow == "miss"
    assert kit.film(2)[2] == "...############....."
    assert kit.looks() == ({5: "steady", "gm": "winking"}, "### ##. ### ### ### ###")

    # Seat 4 raises a hand, then spends the first of its two Instants, which is what it was for.
    kit.tap("seat4")
    assert kit.looks()[0] == {5: "steady", 4: "waving", "gm": "winking"}
    assert kit.hold("seat4").hero(heroes[3]).spent == ["Dumb Luck"]
    assert kit.looks() == ({5: "steady", "gm": "winking"}, "### ##. ### .## ### ###")

    # Seat 5 thinks better of it, by letting go while its three are dark.
    kit.hold("seat5", seconds=4.5)
    assert kit.looks() == ({5: "steady", "gm": "winking"}, "### ##. ### .## ### ###")
    kit.tap("seat5")
    assert kit.looks() == ({"gm": "steady", 1: "winking"}, "### ##. ### .## ### ###")

    # The GM passes one Turn too many, and takes it back.
    kit.tap("next")
    kit.tap("next")
    assert kit.looks()[0] == {6: "steady", 3: "winking", "gm": "ready"}
    kit.tap("back")
    assert kit.looks()[0] == {1: "steady", 6: "winking", "gm": "ready"}
    kit.hold("seat1")
    assert kit.looks()[1] == ".## ##. ### .## ### ###"
    kit.tap("back")
    assert kit.looks()[1] == "### ##. ### .## ### ###"

    assert kit.hold("seat1", seconds=3.5).current_call.power == "Toll the Hour"
    assert throw_the_pool(kit, 6).foe(ogre).wounds == 1
    assert kit.film(2.2)[1] == "...##...##...##...####"
    kit.tap("seat1")
    before = kit.looks()
    assert before[1] == "##. ##. ### .## ### ###"

    # The power is cut. The LEDs come back as they were, and no old roll flashes again.
    kit.close()
    assert not any(kit.levels().values())
    table.close()
    table = Table(tmp_path, GAMES, clock)
    kit = BenchTop(table, clock)
    assert kit.film(3)[1] == "." * 30
    assert kit.looks() == before

    while kit.wait(0).current_call:  # the Ogre has a Setback to clear
        throw_the_pool(kit, 1)
    assert kit.hold("seat6", seconds=2.5).current_call.power == "Riposte"
    assert not throw_the_pool(kit, 6).foe(ogre).standing
    for button in ("seat6", "seat3", "seat4"):
        game = kit.tap(button)
    assert game.turn.round == 2
    assert kit.looks() == ({2: "steady", 5: "winking", "gm": "ready"}, "##. ##. ### .## ### #.#")
    spare = [at for at in range(24) if at % 8 in (0, 7)]
    assert not any(outputs[at] for outputs in kit.chips.shown for at in spare)
    kit.close()
    table.close()
