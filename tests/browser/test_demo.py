import cv2
from playwright.sync_api import expect

from tests.browser.screens import TABLET
from tests.kits import tray_with

OUTCOMES = ["Failed", "Mortal", "Mortal", "Noteworthy", "Noteworthy"] + ["Legendary"] * 30


def throw(gm, how="Throw"):
    with gm.page.expect_response("**/api/demo/tray") as answer:
        gm.tap(how)
    return answer.value.json()["faces"]


def shown_faces(screen):
    return sorted(
        int(die.get_attribute("aria-label"))
        for die in screen.page.locator(".roll .dice .die[role=img]").all()
    )


def test_a_throw_is_scored_on_two_pages_and_a_button_passes_the_turn(start_kit, screen):
    kit = start_kit("demo")
    gm, phone = screen(kit, kit.gm_path, TABLET), screen(kit)
    assert not gm.page.evaluate("isSecureContext")
    phone.take_seat(1, gm)
    phone.shows("h1", "Your Turn")

    gm.tap("Brannoch: roll STR")
    phone.shows(".call", "Throw 7 dice")
    phone.is_usable("phone-call")
    faces = throw(gm)
    scored = sum(face >= 4 for face in faces)
    for page in (gm, phone):
        page.shows(".roll .outcome", OUTCOMES[scored])
        expect(page.page.locator(".roll .number")).to_have_text(str(scored))
        expect(page.page.locator(".roll .mark")).to_have_count(7)
        assert shown_faces(page) == sorted(faces)
        page.page.locator(".roll .photo img").evaluate("image => image.decode()")
    assert gm.page.locator("img.live").evaluate("image => image.naturalWidth") > 0
    gm.is_usable("gm-demo")
    phone.is_usable("phone-roll")

    def led(seat):
        return gm.page.locator(f"[data-key=seat{seat}] .led")

    expect(led(1)).to_have_attribute("aria-label", "lit")
    gm.tap("Seat 1 button")
    expect(led(2)).to_have_attribute("aria-label", "lit")
    expect(led(1)).to_have_attribute("aria-label", "dark")
    phone.shows("h1", "Wren's Turn")


def test_an_unsure_roll_waits_and_two_taps_change_add_or_remove_a_die(start_kit, screen, tmp_path):
    kit = start_kit("demo")
    gm, phone, tv = screen(kit, kit.gm_path, TABLET), screen(kit), screen(kit, "/tv", (1280, 720))
    phone.take_seat(2, gm)
    phone.tap("Wren: roll CHA")
    photo = tmp_path / "my dice.png"
    cv2.imwrite(str(photo), tray_with([2, 4, 6], cocked=True).picture())
    phone.shows(".call", "Throw 3 dice")
    phone.page.get_by_label("Photo of dice").set_input_files(photo)
    for page in (gm, phone, tv):
        page.shows(".tray", "Please check")
        expect(page.page.locator(".mark.doubt")).to_have_count(1)
        page.shows(".call", "Throw 3 dice")
    for name, page in {"gm": gm, "phone": phone, "tv": tv}.items():
        page.is_usable(f"{name}-check")

    with phone.taking(2):
        phone.tap("Change doubtful die", "5")
    tv.shows(".roll .outcome", "Noteworthy")
    with gm.taking(2):
        gm.tap("Change die 3", "Not a die")
    tv.shows(".roll", "2 of 3: throw one more, or score")
    with gm.taking(2):
        gm.tap("Add a die", "1")
    tv.shows(".roll .outcome", "Mortal")
    gm.tap("Menu", "Camera")
    gm.shows("dialog[aria-label=Camera]", "asked about 1. People corrected 1")


def test_an_uncalled_throw_is_claimed_with_one_tap(start_kit, screen):
    kit = start_kit("demo")
    gm = screen(kit, kit.gm_path, TABLET)
    faces = throw(gm)
    gm.shows(".roll", "Nobody called this")
    assert shown_faces(gm) == sorted(faces)
    gm.is_usable("gm-uncalled")
    with gm.taking(1):
        gm.tap("Brannoch STR")
    gm.shows(".roll", "6 of 7: throw one more, or score")
    more = throw(gm)
    gm.shows(".roll .outcome", OUTCOMES[sum(face >= 4 for face in faces + more)])
    assert shown_faces(gm) == sorted(faces + more)
