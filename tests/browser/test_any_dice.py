"""Formulas on a phone, a tablet and the TV."""

from tests.browser.screens import TABLET
from tests.browser.test_demo import throw

TV = (1920, 1080)


def pick(one, *names):
    for name in names:
        one.top.locator(".faces").get_by_role("button", name=name, exact=True).click()


def test_the_demo_throws_a_formulas_shapes_and_the_camera_scores_them(start_kit, screen):
    kit = start_kit("demo")
    gm = screen(kit, kit.gm_path, TABLET)
    gm.shows(".demo", "Simulated table")
    gm.send("new_game", name="Friday", kind="dice-table")
    gm.page.reload()
    gm.shows(".banner", "Sum")
    gm.send("choose_rule", key="any-dice")
    gm.top.get_by_label("Formula", exact=True).fill("d20 + d8 + d6 + 5")
    gm.tap("Roll")
    gm.shows(".call", "a d20")
    faces = throw(gm)
    gm.shows(".roll .score", str(sum(faces) + 5))
    (roll,) = gm.view()["rolls"]
    assert (roll["source"], sorted(die.get("sides", 6) for die in roll["dice"])) == (
        "camera",
        [6, 8, 20],
    )


def test_a_player_saves_a_formula_and_throws_it(start_kit, screen):
    kit = start_kit("serve", "--camera", "none")
    gm = screen(kit, size=TABLET)
    gm.tap("Dice table")
    gm.shows(".banner", "Sum")
    gm.send("choose_rule", key="any-dice")
    phone, tv = screen(kit), screen(kit, "/tv", TV)
    phone.tap("Seat 1")
    phone.top.get_by_label("Your name").fill("Al")
    phone.tap("Sit down")

    phone.top.get_by_label("Formula", exact=True).fill("1d7")
    phone.tap("Roll")
    phone.was_told("no d7")
    phone.top.get_by_label("Formula", exact=True).fill("D20 + 1d4 + 5")
    phone.tap("Save")
    phone.top.get_by_label("Its name").fill("Sword <b>")
    phone.tap("Save")
    phone.no_dialog()
    with phone.taking(2):
        phone.tap("Advantage", "Sword <b>")
    tv.shows(".call", "Al: Sword <b> with advantage")
    tv.shows(".call", "Throw 2 d20 and a d4")

    wrong = [{"sides": 20, "face": 20}, {"sides": 12, "face": 9}]
    gm.send("throw", call=gm.view()["calls"][0]["id"], dice=wrong)
    phone.shows(".roll", "A d12 is not part of this roll. Still to throw: a d20 and a d4.")
    phone.is_usable("any-dice-wrong-phone")
    phone.tap("Key in")
    phone.is_usable("any-dice-keypad")
    pick(phone, "7 on a d20", "3 on a d4")
    tv.shows(".score", "28")
    tv.shows(".score", "Natural 20")
    for one, name in ((phone, "phone"), (gm, "tablet"), (tv, "tv")):
        one.is_usable(f"any-dice-{name}")
    phone.tap("Change die 1, showing 20 on a d20")
    pick(phone, "2 on a d20")
    tv.shows(".roll", "Al corrected a 20 on a d20 to a 2 on a d20")
    tv.shows(".score", "15")

    phone.tap("Key in dice", "d%")
    pick(phone, "00 on a percentile die")
    phone.tap("d10")
    pick(phone, "10 on a d10")
    phone.is_usable("any-dice-shapes")
    phone.tap("Done")
    tv.shows(".score", "100")

    phone.no_dialog()
    phone.tap("Sword <b>", "Key in", "Just the total")
    phone.top.get_by_label("What does 1d20 + 1d4 + 5 come to in all?").fill("19")
    phone.tap("Score it")
    tv.shows(".score", "19")
    phone.no_dialog()
    phone.tap("Odds")
    phone.shows(".odds", "Natural 205.00%")
    gm.tap("Fair dice")
    gm.shows("dialog", "Only 2 dice")
    gm.is_usable("any-dice-fairness")
