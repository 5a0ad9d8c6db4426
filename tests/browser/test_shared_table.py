"""What every game's screens share: corrections, consents, notices, seats, history and the overlay."""

import cv2
import numpy as np
from playwright.sync_api import expect

from tests.browser.screens import TABLET
from tests.kits import BRANNOCH, WREN, eventually


def seated(start_kit, screen, **options):
    kit = start_kit("serve", "--camera", "none")
    gm = screen(kit, size=TABLET, **options)
    gm.tap("I am the GM")
    expect(gm.page.locator(".first-page")).to_have_count(0)
    eventually(lambda: gm.view()["role"] == "gm")
    gm.send("sit", seat=1, player="Ann", name="Wren", cards=WREN)
    view = gm.send("sit", seat=2, player="Bo", name="Brannoch", cards=BRANNOCH)
    return kit, gm, [hero["id"] for hero in view["heroes"]]


def roll(sender, gm, who, face):
    [call] = gm.send("call", who=who, stat="STR")["calls"]
    return sender.send("throw", call=call["id"], dice=[{"face": face}] * call["dice"])


def test_nothing_changes_unasked_or_unsaid(start_kit, screen):
    kit, gm, (wren, brannoch) = seated(start_kit, screen)
    phone, overlay = screen(kit), screen(kit, "/overlay", (1280, 720))
    phone.tap("Seat 1")
    phone.shows(".join", "Waiting for the GM to let you into seat 1")
    gm.tap("No")
    phone.shows(".join", "The GM said no.")
    phone.take_seat(1, gm)

    gm.tap("Menu", "Kit and settings", "Keyed dice and corrections need my yes")
    expect(gm.top.get_by_role("button", name="Keyed dice")).to_have_attribute(
        "aria-pressed", "true"
    )
    roll(phone, gm, wren, 6)
    phone.shows("#requests", "Waiting for the GM")
    gm.shows("dialog #requests", "keys in 6, 6")
    phone.is_usable("phone-waiting")
    gm.is_usable("gm-consent")
    gm.tap("Allow", "Close")
    phone.shows(".roll .source", "Keyed")
    overlay.shows(".plate .summary", "Successes")
    assert overlay.page.locator(".code").count() == 0
    shot = overlay.page.screenshot(omit_background=True)
    opaque = cv2.imdecode(np.frombuffer(shot, np.uint8), cv2.IMREAD_UNCHANGED)[..., 3] > 0
    assert 0.01 < opaque.mean() < 0.25

    gm.tap("Undo")
    for page in (gm, phone):
        page.was_told("GM", "Successes")

    foe = gm.send("add_foe", foe={"kind": {"name": "Cellar Spider", "wounds": 1}})["foes"][0]["id"]
    gm.send("cancel", call=gm.view()["calls"][0]["id"])
    attack = {"who": brannoch, "attack": "melee", "targets": [foe], "overrule": True}
    [call] = gm.send("call", **attack)["calls"]
    gm.send("throw", call=call["id"], dice=[{"face": 1}] * call["dice"])
    before = gm.view()["history"]
    gm.tap("Change die 1", "6")
    gm.shows("dialog", "This is what will change")
    gm.shows("dialog .change.new >> nth=-1", "Now:")
    gm.is_usable("gm-preview")
    gm.tap("No")
    assert gm.view()["history"] == before
    gm.tap("Change die 1", "6", "Correct it")
    phone.shows(".roll .source", "orrected")
    phone.was_told(" corrected ")

    for _ in range(31):
        for on in (False, True):
            gm.send("approve_dice", on=on)
    phone.tap("Menu", "History")
    expect(phone.top.locator(".history li")).to_have_count(60)
    phone.tap("Earlier")
    phone.shows("dialog .history li >> nth=-1", "Ann")
    phone.tap("Close", "Leave this seat", "Leave")
    phone.take_seat(1, gm)
    gm.tap("Seats", "Free for another phone")
    phone.shows(".join", "I am Ann")


def test_a_second_tap_is_not_for_the_control_that_the_first_brought(start_kit, screen):
    _, gm, (wren, _) = seated(start_kit, screen, settles=True)
    for _ in range(2):
        roll(gm, gm, wren, 6)
    undo = gm.page.get_by_role("button", name="Undo")
    expect(gm.page.locator("[aria-disabled=true]")).to_have_count(0)
    gm.page.clock.install()
    gm.page.clock.pause_at(gm.page.evaluate("Date.now()") / 1000 + 1)
    box, sent = undo.bounding_box(), []
    gm.page.on("request", lambda asked: "/api/commands" in asked.url and sent.append(asked))

    def tap():
        gm.page.touchscreen.tap(box["x"] + 20, box["y"] + 20)

    tap()
    gm.shows(".call", "Throw")
    gm.page.clock.run_for(180)
    tap()
    gm.page.clock.run_for(400)
    assert len(sent) == 1
    tap()
    expect(gm.page.locator(".call")).to_have_count(0)
    assert len(sent) == 2

    gm.page.clock.resume()
    gm.send("call", who=wren, stat="STR")
    gm.page.get_by_role("button", name="Key in").first.press("Enter")
    six = gm.top.locator(".faces").get_by_role("button", name="6")
    for _ in range(gm.view()["calls"][0]["dice"]):
        six.press("Space")
    gm.no_dialog()
    expect(gm.page.locator(".call")).to_have_count(0)
