"""Each preset played to its end: by touch, and by the demo's camera and buttons."""

import pytest
from playwright.sync_api import expect

from games.dice_table.rule_files import PRESETS
from tests.browser.screens import TABLET
from tests.browser.test_demo import throw
from tests.browser.test_dice_table import dice, seat_al
from tests.kits import eventually

slow = pytest.mark.slow


@pytest.fixture
def room(start_kit, screen):
    """Al has a phone, and the GM plays for Bo."""
    gm, phone, tv = seat_al(start_kit, screen)
    gm.send("sit", seat=2, player="Bo")
    return gm, phone, tv


def choose(gm, game):
    gm.tap("Change rule")
    gm.top.get_by_label("Find your game").fill(game)
    expect(gm.top.locator(".documents > li")).to_have_count(1)
    gm.tap("Use")
    gm.no_dialog()


def house_rules(gm, *switches, target=None):
    gm.tap("House rules", *switches)
    if target:
        gm.top.get_by_label("Target", exact=True).fill(str(target))
        gm.tap("Set the target")
        expect(gm.top.get_by_role("button", name="Set the target")).to_be_disabled()
    gm.tap("Close")


def ten_thousand(gm, phone, tv, look):
    gm.send("sit", seat=3, player="Cordelia")
    choose(gm, "farkel")
    house_rules(gm, target=1500)
    phone.tap("Roll 6 dice")
    phone.key_in(4, 4, 4, 1, 2, 3)
    phone.tap("Throw on", "Set aside 4, 4, 4 for 400")
    phone.key_in(1, 2, 6)
    tv.shows(".stake", "500")
    tv.shows(".risk", "44%")
    look("ten-thousand")
    phone.tap("Bank 500")
    tv.shows(".banner", "Bo's turn")
    gm.send("throw", dice=dice(1, 2, 3, 4, 5, 6))
    gm.tap("Bank 1,500")
    tv.shows(".goal", "Last round")
    gm.tap("Seats", "Remove Cordelia", "Remove", "Close")
    phone.tap("Roll 6 dice")
    phone.key_in(2, 2, 3, 3, 4, 6)
    tv.shows(".victory", "Bo wins with 1,500 points.")
    look("winner")


def monsters(gm, phone, tv, look):
    choose(gm, "king of tokyo")
    phone.tap("Roll 6 dice")
    phone.key_in(3, 3, 3, "spark", "heart", "claw")
    tv.shows(".means", "Al gains 3 fame")
    phone.tap("End the turn")
    tv.shows(".banner", "Bo's turn")
    gm.send("throw", dice=dice(4, 4, 4, 4, 4, 6))
    gm.tap("End the turn")
    tv.shows(".challenge", "Al, do you give up the hill to Bo?")
    look("monsters")
    phone.tap("Stay", "Roll 6 dice")
    phone.key_in(1, 1, 2, 2, 3, 3)
    phone.tap("End the turn")
    tv.shows(".banner", "Bo's turn")
    gm.send("throw", dice=dice(*[4] * 6))
    gm.tap("End the turn")
    tv.shows(".victory", "Bo is the last one in")


def wargame(gm, phone, tv, look):
    choose(gm, "warhammer 40000")
    house_rules(gm, "Count wounds")
    phone.top.get_by_role("group", name="Save").get_by_role("button", name="None").click()
    phone.top.get_by_role("group", name="Damage").get_by_role("button", name="D6").click()
    tv.shows(".chain", "1 to 6")
    phone.send("call", dice=4)
    phone.key_in(6, 6, 5, 4)
    tv.shows(".chain .active", "Wound")
    look("wargame")
    for title in ("Wound", "Damage"):
        phone.shows(".call", title)
        phone.key_in(5, 5, 5, 5)
    tv.shows(".victory", "Al is the last one in")


def clocks(gm, phone, tv, look):
    choose(gm, "blades in the dark")
    gm.tap("New clock")
    gm.top.get_by_label("It counts toward").fill("The watch arrives")
    gm.tap("Start it")
    phone.tap("Set a pool")
    phone.top.get_by_label("Dice", exact=True).fill("0")
    phone.tap("Ready")
    phone.key_in(6, 6)
    tv.shows(".score", "Success")
    phone.tap("Tick 3")
    gm.shows(".clock", "The watch arrives")
    look("clocks")
    gm.tap("The watch arrives: more")
    tv.shows(".clock.full", "The watch arrives")
    gm.tap("Remove The watch arrives")


def chart(gm, phone, tv, look):
    choose(gm, "catan")
    house_rules(gm, "Keep score", target=1)
    for faces in ((3, 4), (6, 1), (2, 6), (1, 3), (5, 4), (3, 3)):
        gm.send("throw", dice=dice(*faces))
    expect(tv.page.get_by_label("7: thrown 2, expected 1.0")).to_be_visible()
    look("chart")
    phone.tap("Change Al's points", "Points: more")
    tv.shows(".victory", "Al wins")


def sheet(game, boxes):
    def play(gm, phone, tv, look):
        choose(gm, game)
        gm.tap("Seats", "Remove Bo", "Remove", "Close")
        for left in range(boxes, 0, -1):
            gm.send("throw", dice=dice(1, 2, 3, 4, 5))
            expect(phone.page.locator(".score-sheet button")).to_have_count(left)
            phone.tap("Write")
            expect(gm.page.locator(".score-sheet button")).to_have_count(0)
        tv.shows(".victory", "Al wins")
        look(game)

    return play


def test_short_games_by_touch(room):
    gm, _, tv = room
    for game in (ten_thousand, monsters, wargame, clocks, chart):
        game(*room, lambda name: None)
        if game is not clocks:
            gm.tap("Play again")
            expect(tv.page.locator(".victory")).to_have_count(0)
            tv.shows(".roll", "Throw some dice.")
    tv.is_usable("dice-games-again")


@slow
@pytest.mark.parametrize(
    "game",
    [ten_thousand, monsters, wargame, clocks, chart, sheet("yahtzee", 13), sheet("yatzy", 15)],
    ids=["ten-thousand", "monsters", "wargame", "clocks", "chart", "five-dice", "nordic"],
)
def test_every_screen_of_a_game_is_usable(room, game):
    def look(name):
        for one, size in zip(room, ("tablet", "phone", "tv"), strict=True):
            one.is_usable(f"dice-{name}-{size}")

    game(*room, look)


SHORT_FORMS = {
    "ten-thousand": [("set_goal", {"target": 100, "opening": 0})],
    "monster-hill": [("set_goal", {"target": 3})],
    "five-dice": [("leave", {"seat": 2})],
    "five-dice-nordic": [("leave", {"seat": 2})],
    "hit-wound-save": [
        ("set_switch", {"switch": "Count wounds", "on": True}),
        ("set_step", {"step": 3, "to": {"name": "Damage", "each": 20}}),
    ],
}
"""The presets in which the dice find a winner."""


def throw_for_the_camera(gm):
    """Where the camera asks, it is told the faces. Otherwise it must have read them."""
    known = {roll["id"] for roll in gm.view()["rolls"]}
    faces = throw(gm)

    def newest(*statuses):
        roll = next(iter(gm.view()["rolls"]), None)
        return roll and roll["id"] not in known and roll["status"] in statuses and roll

    roll = eventually(lambda: newest("scored", "check"), 300)
    if roll["status"] == "check":
        told = faces + [0] * (len(roll["dice"]) - len(faces))
        gm.send("correct", roll=roll["id"], photo=roll["photo"], faces=told)
        roll = eventually(lambda: newest("scored"))
    assert (roll["faces"], roll["source"]) == (sorted(faces), "camera")
    return roll


def press_to_end_the_turn(gm):
    turn = gm.view()["turn"]
    gm.tap(f"Seat {turn['seat']} button")
    eventually(lambda: (view := gm.view())["turn"] != turn or view["ending"])


@pytest.mark.parametrize(
    "key", [key if key == "ten-thousand" else pytest.param(key, marks=slow) for key in PRESETS]
)
def test_by_camera_and_buttons(start_kit, screen, key):
    kit = start_kit("demo")
    gm = screen(kit, kit.gm_path, TABLET)
    gm.tap("Menu", "Games")
    saved = next(one for one in gm.view()["games"] if one["kind"] == "dice-table")
    gm.send("open_game", game=saved["id"])
    gm.page.reload()
    gm.shows(".banner", "Sum")
    for command, fields in [
        ("choose_rule", {"key": key}),
        ("leave", {"seat": 3}),
        *SHORT_FORMS.get(key, ()),
    ]:
        gm.send(command, **fields)
    eventually(lambda: len(gm.view()["players"]) < 3)
    while True:
        roll, view = throw_for_the_camera(gm), gm.view()
        if not (view["calls"] or view["ending"] or roll["outcome"] == "bust"):
            press_to_end_the_turn(gm)
        if key not in SHORT_FORMS or gm.view()["ending"]:
            break
    gm.shows(*((".victory", "Player") if key in SHORT_FORMS else (".banner", "Player 2's turn")))
