"""Nobody can scroll a TV, so a duel fits it however crowded."""

import pytest
from playwright.sync_api import expect

from tests.browser.duelling import champions, host, side, start

pytestmark = pytest.mark.duel
SIZES = [(1280, 720), (1920, 1080), (3840, 2160)]
LONG_NAME = "Wilhelmina Montgomery-Featherstonehaugh"
_CUT_OFF = """() => [...document.querySelectorAll(
    ".champion, .more-champions, .standing > *, .forecast, .duel-card, .history li")]
  .filter((node) => {
    const own = node.getBoundingClientRect();
    const room = node.closest(".field-of-play, .duel-side, .fit").getBoundingClientRect();
    const over = Math.max(room.left - own.left, own.right - room.right,
      room.top - own.top, own.bottom - room.bottom, room.bottom - innerHeight);
    return over > 2;
  }).map((node) => node.textContent)"""


def fits(tv, name):
    for width, height in SIZES:
        tv.page.set_viewport_size({"width": width, "height": height})
        tv.page.wait_for_function(f"() => !({_CUT_OFF})().length")
    tv.page.set_viewport_size({"width": 1920, "height": 1080})
    tv.page.wait_for_function(f"() => !({_CUT_OFF})().length")
    tv.is_usable(name)


def test_every_champion_is_shown_or_counted(start_kit, screen):
    kit = start_kit("serve", "--camera", "none")
    tablet = host(kit, screen)
    start(kit, tablet, 1, LONG_NAME, "דנה")
    tv = screen(kit, "/tv", SIZES[0])
    cards = kit.ask("/api/reference")["cards"].values()
    plain = [
        card["marker"]
        for card in cards
        if card["kind"] == "champion" and not any("→" in line for line in card["rules"][-1:])
    ]

    def enter(seat, offense):
        fields = {"kind": "champion", "offense": offense, "defense": 12, "keywords": ["Blitz"]}
        tablet.send("enter_card", seat=seat, overrule=True, **fields)

    for seat in (1, 2):
        tablet.send("by_hand", seat=seat, effect={"do": "draw", "amount": 23})
    for marker in plain[:9]:
        tablet.send("play_card", seat=2, card=marker, overrule=True)
    for marker in plain[9:12]:
        tablet.send("play_card", seat=1, card=marker, overrule=True)
    expect(side(tv, 2).locator(".champion")).to_have_count(9)
    fits(tv, "duel-tv-nine")

    for offense in range(22):
        enter(1, offense)
    for seat, token, amount in ((1, "Zombie", 83), (2, "Human", 83)):
        effect = {"do": "token", "token": token, "amount": amount}
        tablet.send("by_hand", seat=seat, effect=effect)
    moment, attackers = kit.ask("/api/state")["moment"], champions(kit, 1)
    assert len(attackers) + len(champions(kit, 2)) == 200
    tablet.send("attack", seat=1, moment=moment, champions=attackers, overrule=True)
    tv.shows(".forecast", "108 attackers")
    expect(side(tv, 1).locator(".champion")).to_have_count(17)
    tv.shows(".more-champions", "+9 more")
    tv.shows('[data-seat="1"] .tiles', "×83")
    fits(tv, "duel-tv-crowded")
    tablet.is_usable("duel-tablet-crowded")
