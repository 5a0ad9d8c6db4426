import re

from playwright.sync_api import expect

from tests.browser.screens import TABLET


def piece(gm, name):
    return gm.page.locator(".over").get_by_role("button", name=name, exact=True)


def drag(gm, thing, x, y):
    """To a place on the 900 x 506 mm table."""
    table, mouse = gm.page.locator(".over").bounding_box(), gm.page.mouse
    start = thing.bounding_box()
    mouse.move(start["x"] + start["width"] / 2, start["y"] + start["height"] / 2)
    mouse.down()
    mouse.move(
        table["x"] + table["width"] * x / 900, table["y"] + table["height"] * y / 506, steps=2
    )
    with gm.page.expect_response(lambda answer: answer.request.method == "POST"):
        mouse.up()


def open_table(gm):
    gm.no_dialog()
    gm.tap("Cards")
    gm.page.wait_for_function("() => document.querySelector('.over img')?.naturalWidth")


def test_a_hero_is_built_wounded_and_spends_a_heroic_by_moving_cards_alone(start_kit, screen):
    kit = start_kit("demo")
    gm, phone = screen(kit, kit.gm_path, TABLET), screen(kit)
    gm.tap("Order", "Free play")
    open_table(gm)
    gm.page.locator("summary", has_text="Legends").wait_for()
    spare = gm.page.evaluate("fetch('/api/demo/pieces').then((answer) => answer.json())")["pieces"]
    names = [one["name"] for one in spare if one["on_table"] and abs(one["y"] - 0.5) < 0.01]
    for name, y in zip(names, (219, 288, 357), strict=True):
        drag(gm, piece(gm, name), 54, y)
        with gm.page.expect_response("**/api/demo/piece"):
            gm.tap("Turn right")
    phone.shows(".join", "I am Player 5")
    phone.take_seat(5, gm)
    for name in names:
        phone.shows(".cards", name)
    gm.is_usable("gm-demo-cards")

    gm.tap("Close", "Player 5", "Wound")
    phone.shows(".choice", "is Wounded")
    gm.page.keyboard.press("Escape")
    open_table(gm)
    piece(gm, names[1]).dblclick()
    phone.shows(".card.flipped", names[1])
    expect(phone.page.locator(".choice")).to_have_count(0)

    tokens = phone.page.locator(".sheet .tokens")
    expect(tokens).to_have_text("◆◇◆")
    drag(gm, piece(gm, "Seat 2's token 1"), 40, 357)
    expect(tokens).to_have_text(re.compile("◆.◇"))

    gm.tap("Close", "Undo")
    phone.shows(".card-note", f"take the Heroic token off {names[2]}")
    phone.is_usable("phone-card-note")
    gm.is_usable("gm-card-note")


def test_the_set_up_page_says_what_to_mend_and_takes_a_drawn_zone(start_kit, screen):
    kit = start_kit("demo")
    gm = screen(kit, kit.gm_path, TABLET)
    open_table(gm)
    piece(gm, "Seat 3's plate").click()
    gm.tap("Take off", "Close", "Menu", "Camera")
    gm.shows(".findings", "Seat 3's plate is covered or gone")
    gm.tap("Forget what is out of view")
    gm.shows(".findings .bad", "Seat 3 is out of view")
    expect(gm.page.locator(".findings .bad")).to_have_count(1)

    gm.tap("Seat 3")
    drag(gm, gm.page.get_by_label("Seat 3, corner 1"), 300, 340)
    expect(gm.page.locator(".findings .bad")).to_have_count(0)
    gm.is_usable("gm-set-up")
    gm.page.set_viewport_size({"width": 390, "height": 844})
    gm.is_usable("gm-set-up-phone")
