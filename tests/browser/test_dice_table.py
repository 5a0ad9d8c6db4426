"""The dice table on a tablet, a phone and the TV."""

from playwright.sync_api import expect

from tests.browser.screens import TABLET

TV = (1920, 1080)


def dice(*faces):
    return [{"face": face} for face in faces]


def open_table(start_kit, screen):
    kit = start_kit("serve", "--camera", "none")
    gm = screen(kit, size=TABLET)
    gm.tap("Dice table")
    gm.shows(".banner", "Sum")
    return kit, gm


def seat_al(start_kit, screen):
    """Returns the GM's tablet, Al's phone and the TV."""
    kit, gm = open_table(start_kit, screen)
    phone, tv = screen(kit), screen(kit, "/tv", TV)
    phone.tap("Seat 1")
    phone.top.get_by_label("Your name").fill("Al")
    phone.tap("Sit down")
    phone.shows(".banner", "Your turn")
    return gm, phone, tv


def test_five_dice_by_touch(start_kit, screen):
    gm, phone, tv = seat_al(start_kit, screen)
    for seat, name in enumerate(["Bo", "Cordelia", "דנה", "Ebenezer Scrooge", "Flo"], 2):
        gm.send("sit", seat=seat, player=name)
    gm.tap("Change rule")
    gm.shows("dialog", "Five dice")
    gm.is_usable("dice-table-rules")
    gm.top.get_by_label("Find your game").fill("yahtzee")
    expect(gm.top.locator(".documents > li")).to_have_count(1)
    gm.tap("Use Five dice")

    phone.tap("Roll 5 dice")
    phone.key_in(2, 2, 3, 5, 6)
    phone.tap("Throw again", "Keep die 1", "Keep die 2", "Throw the others")
    tv.shows(".call", "Throw 3 dice")
    phone.key_in(2, 4, 4)
    tv.shows(".score", "Full house")
    for one, name in ((phone, "phone"), (gm, "tablet"), (tv, "tv")):
        one.is_usable(f"dice-table-sheet-{name}")
    expect(tv.page.locator(".score-sheet .total")).to_be_in_viewport(ratio=0.9999)  # float32
    widths = tv.page.locator(".score-sheet thead th").evaluate_all(
        "all => all.map((one) => one.offsetWidth)"
    )
    assert widths[1] > max(widths[2:])
    phone.tap("Write 25 in Full house")
    tv.shows(".banner", "Bo's turn")

    gm.send("throw", dice=dice(1, 6, 6, 6, 3))
    gm.send("throw", dice=dice(6, 6))
    gm.shows(".roll", "Which dice were kept?")
    gm.tap("Keep die 3", "Keep die 4", "Keep die 5", "Keep these")
    tv.shows(".score", "Five alike")

    gm.tap("Change rule", "Use Hit, wound, save", "Allow it anyway")
    gm.send("throw", dice=dice(*[1, 2, 3, 4, 5, 6] * 10))
    tv.shows(".call", "Throw 40 dice")
    gm.page.get_by_role("group", name="Hit").get_by_role("button", name="4+").click()
    tv.shows(".call", "Throw 30 dice")
    for one, name in ((gm, "tablet"), (tv, "tv")):
        one.is_usable(f"dice-table-chain-{name}")


def test_a_rule_is_made_tried_and_shared(start_kit, screen, tmp_path):
    _, gm = open_table(start_kit, screen)
    gm.send("throw", dice=dice(1, 4, 6))
    gm.tap("Change rule", "Copy Two dice")
    gm.shows(".trial", "11, Success")
    gm.top.get_by_label("Name", exact=True).fill("Grim <b>")
    gm.top.get_by_label("Worth of a 6").fill("0")
    gm.top.get_by_label("Worth of a 6").blur()
    gm.page.reload()
    gm.shows(".trial", "5, Miss")
    gm.shows(".odds", "Success2.78%")
    gm.is_usable("dice-table-editor")
    gm.tap("Save and use")
    gm.shows(".banner", "Grim <b>")

    gm.tap("Change rule")
    with gm.page.expect_download() as shared:
        gm.top.get_by_role("link", name="Share").first.click()
    text = shared.value.path().read_text()
    (file := tmp_path / "rule.toml").write_text(text.replace("dice = 2", "dice = 0"))
    gm.top.locator("input[type=file]").set_input_files(file)
    gm.shows(".problems", "dice: “0” must be 1 or more")

    gm.tap("Make a rule")
    gm.top.get_by_label("Name", exact=True).fill("Pips")
    gm.top.get_by_label("Dice", exact=True).fill("3")
    expect(gm.top.get_by_label("Outcome", exact=True)).to_have_count(0)
    gm.tap("Faces with names", "Add set", "Points are at stake", "Add counter", "Add change")
    gm.top.get_by_label("Face 6").fill("crown")
    gm.top.get_by_role("group", name="Made only of").get_by_role("button", name="crown").click()
    gm.top.get_by_label("Wins at").fill("200")
    gm.shows(".odds", "Bust57.87%")
    gm.is_usable("dice-table-new-rule")
    gm.tap("Save and use")
    gm.tap("Roll 3 dice")
    gm.key_in("crown", "crown", 2)
    gm.tap("Bank 200")
    gm.shows(".victory", "The table wins with 200 points.")
