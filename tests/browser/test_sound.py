"""One screen speaks, once, and never behind play. Phones buzz and stay awake."""

from playwright.sync_api import expect

from tests.browser.screens import TABLET
from tests.kits import BRANNOCH, WREN

# Chromium on a server has no voices or motor, so these stand in for the device's.
_DEVICE = """
window.heard = [];
window.SpeechSynthesisUtterance = class { constructor(text) { this.text = text; } };
speechSynthesis.getVoices = () => [
  { name: "online", lang: "en-GB", localService: false, default: true },
  { name: "offline", lang: "en-GB", localService: true },
];
speechSynthesis.speak = (it) => it.text && heard.push([it.voice.name, it.text, it.volume]);
speechSynthesis.cancel = () => heard.push("cancel");
window.notes = 0;
const start = OscillatorNode.prototype.start;
OscillatorNode.prototype.start = function (at) { notes += 1; start.call(this, at); };
navigator.vibrate = () => { window.buzzed = true; };
"""


def spoken(screen):
    return [one[1] for one in screen.page.evaluate("heard") if one != "cancel"]


def says(screen, words):
    screen.page.wait_for_function(
        "(words) => heard.at(-1)?.[1].includes(words)", arg=words, polling=100
    )


def test_one_screen_speaks(start_kit, screen):
    kit = start_kit("serve", "--camera", "none")
    gm = screen(kit, size=TABLET)
    phone = screen(kit, script=_DEVICE, first_page=True)
    tv = screen(kit, "/tv", (1280, 720), script=_DEVICE)
    gm.tap("I am the GM")
    expect(gm.page.locator(".first-page")).to_have_count(0)
    gm.send("sit", seat=1, player="Ann", name="Wren", cards=WREN)
    view = gm.send("sit", seat=2, player="Bo", name="Brannoch", cards=BRANNOCH)
    wren, brannoch = (hero["id"] for hero in view["heroes"])
    phone.take_seat(1, gm)
    phone.page.wait_for_function("() => !awake.paused && awake.videoWidth > 0")

    def roll(who, face):
        [call] = gm.send("call", who=who, stat="STR")["calls"]
        gm.send("throw", call=call["id"], dice=[{"face": face}] * call["dice"])

    with tv.taking(1):
        tv.tap("Sound here")
    says(tv, "Sound is on")
    tv.page.evaluate("notes = 0")
    roll(brannoch, 6)
    says(tv, "Legendary")
    tv.was_told(spoken(tv)[-1])
    assert tv.page.locator(".score .number").bounding_box()["height"] > 30
    assert tv.page.evaluate("heard.at(-2)") == "cancel"
    assert tv.page.evaluate("[heard.at(-1)[0], notes]") == ["offline", 4]
    assert phone.page.evaluate("[heard, notes, !!window.buzzed]") == [[], 0, False]

    was = kit.ask("/api/state")["speaker"]
    with tv.page.expect_response("**/api/speaker"):
        tv.page.reload()
    assert kit.ask("/api/state")["speaker"] not in (was, None)
    tv.tap("Settings", "Volume: less")
    says(tv, "Sound is on")
    assert (spoken(tv), tv.page.evaluate("heard.at(-1)[2]")) == (["Sound is on."], 0.7)
    tv.is_usable("tv-settings")

    phone.tap("Menu", "Sound here")
    says(phone, "Sound is on")
    tv.shows("dialog", "Another screen has the sound")
    phone.tap("Chimes only")
    phone.is_usable("phone-menu")
    phone.page.evaluate("notes = 0")
    roll(wren, 1)
    phone.was_told("Failed")
    assert phone.page.evaluate("[notes, buzzed]") == [2, True]
    assert spoken(phone) == spoken(tv) == ["Sound is on."]

    gm.tap("Menu", "Sound here")
    gm.shows("dialog", "no offline English voice")
