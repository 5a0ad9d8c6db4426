"""The demo's buttons as a pointer works them, what they ask on the screens, and the doctor's page."""

from playwright.sync_api import expect

from tests.browser.screens import TABLET
from tests.kits import eventually

_TIME_THE_BUTTON = """() => {
  const send = fetch;
  window.sentAt = [];
  window.fetch = async (path, options) => {
    if (!path.endsWith("/button")) return send(path, options);
    sentAt.push(Date.now());
    const answer = await (await send(path, options)).json();
    window.answered = true;
    return { json: () => answer };
  };
}"""


def test_taps_and_holds_reach_the_tablet_and_the_phones(start_kit, screen):
    kit = start_kit("demo")
    gm, phone = screen(kit, kit.gm_path, TABLET), screen(kit)
    phone.take_seat(1, gm)

    def led(name, state):
        expect(gm.page.locator(f"[data-led={name}]")).to_have_attribute("aria-label", state)

    def hold(key):
        """Until its LED, which was dark, shows that the hold counts."""
        gm.page.locator(f"[data-key={key}]").hover()
        gm.page.mouse.down()
        gm.page.wait_for_function(f"() => document.querySelector('[data-led={key}].lit')")
        gm.page.mouse.up()

    def offer(*powers):
        """As a hold does at a seat with no Heroic LEDs."""
        phone.send("offer", who=kit.ask("/api/state")["heroes"][0]["id"], powers=powers)

    expect(gm.page.locator("[data-led]")).to_have_count(25)
    led("seat4-heroic3", "lit")
    gm.tap("Seat 4 button")
    gm.shows(".stage .ask", "Pipkin has a hand up")
    gm.tap("Dumb Luck")
    led("seat4-heroic1", "dark")
    expect(gm.page.get_by_text("has a hand up")).to_have_count(0)

    # Dame Odile has one Instant, so the length of the hold is no matter.
    hold("seat3")
    led("seat3-heroic1", "dark")
    gm.tap("Seat 6 button")
    gm.shows(".stage", "Seat 6 has no hero.")

    offer("Walk the Seam", "Toll the Hour")
    gm.tap("Seat 2 button")
    phone.shows(".ask", "Which Heroic?")
    gm.shows(".stage", "Wren has a hand up")
    gm.is_usable("gm-buttons")
    phone.is_usable("phone-which-heroic")
    phone.tap("Walk the Seam")
    led("seat1-heroic1", "dark")

    gm.tap("Add foe", "Goblin")
    gm.no_dialog()
    offer("Toll the Hour")
    phone.shows(".ask", "Toll the Hour: on whom?")
    phone.tap("Goblin Squad")
    phone.shows(".call", "Toll the Hour")

    gm.tap("Order", "Press round the table")
    phone.tap("I go first")
    gm.shows(".ask ol", "Brannoch")
    gm.tap("Seat 3 button")
    phone.shows(".ask ol", "Dame Odile")
    gm.is_usable("gm-line-up")
    gm.tap("Done")
    gm.shows(".whose p", "next Dame Odile")

    # The kit gets a hold of 1.15 s at its full length, though it hears of it late.
    gm.page.clock.install()
    gm.page.clock.pause_at(gm.page.evaluate("Date.now()") / 1000 + 1)
    gm.page.evaluate(_TIME_THE_BUTTON)
    gm.page.locator("[data-key=seat6]").hover()
    gm.page.mouse.down()
    gm.page.clock.run_for(300)
    eventually(lambda: gm.page.evaluate("window.answered"))
    gm.page.clock.run_for(850)
    gm.page.mouse.up()
    gm.page.clock.run_for(300)
    assert gm.page.evaluate("sentAt[1] - sentAt[0]") == 1150
    gm.page.clock.resume()

    gm.page.goto(gm.page.url.split("#")[0] + "doctor")
    gm.shows("[aria-label='Dice reader']", "It reads a test throw of 8 dice")
    gm.tap("Try each LED and button")
    gm.shows(".parts [aria-pressed=true]", "Seat 2")
    gm.page.evaluate("fetch('/api/demo/button', {method: 'POST', body: '{\"button\": \"next\"}'})")
    gm.shows(".parts .works", "GM Next")
    gm.is_usable("doctor")
    assert kit.ask("/api/state")["turn"]["name"] == "Brannoch"
    gm.tap("Done")
    phone.page.goto(gm.page.url)
    phone.shows(".trouble", "This page is for the GM's device")
