"""Nobody can scroll a TV, so a duel fits it however crowded."""

import pytest
from playwright.sync_api import expect

from games.duel.rules.state import MAX_CHAMPIONS
from tests.browser.duelling import BrowserDuel, side
from tests.kits import eventually

pytestmark = pytest.mark.duel
SIZES = [(3840, 2160), (1920, 1080), (1280, 720)]
LONG_NAME = "Wilhelmina Montgomery-Featherstonehaugh"
_CUT_OFF = """() => [...document.querySelectorAll(
    `.champion, .champion .words > *, .more-champions, .standing > *, .forecast, .duel-card,
    .history li`)]
  .filter((node) => {
    const own = node.getBoundingClientRect();
    const room = node.parentNode.closest(".champion, .field-of-play, .duel-side, .fit").getBoundingClientRect();
    const over = Math.max(room.left - own.left, own.right - room.right,
      room.top - own.top, own.bottom - room.bottom, room.bottom - innerHeight);
    return over > 2;
  }).map((node) => node.textContent)"""


def fits(tv, name):
    for width, height in SIZES:
        tv.page.set_viewport_size({"width": width, "height": height})
        eventually(lambda: not tv.page.evaluate(_CUT_OFF))
    tv.is_usable(name)


def test_every_champion_is_shown_or_counted(start_kit, screen):
    duel = BrowserDuel(start_kit("serve", "--camera", "none"), screen)
    duel.start(1, LONG_NAME, "דנה")
    for seat in (1, 2):
        duel.send("by_hand", seat=seat, effect={"do": "draw", "amount": 23}, overrule=True)
    duel.play(2, "Hedge Chaplain", "Dovecote Sentry", "Old Sir Anvil", "Walking Gatehouse")
    duel.play(2, "Candle Thief", "Furnace Duke", "Keyhole Spy", "Clockwork Owl", "Lens Grinder")
    duel.play(1, "Hill That Walks", "Avalanche Boar", "Gutter Imp")
    tv = duel.tv()
    expect(side(tv, 2).locator(".champion")).to_have_count(9)
    fits(tv, "duel-tv-nine")

    for offense in range(22):
        figures = {"offense": offense, "defense": 12, "keywords": ["Blitz"]}
        duel.send("enter_card", seat=1, kind="champion", **figures)
    for seat, token in ((1, "Zombie"), (2, "Human")):
        duel.send("by_hand", seat=seat, effect={"do": "token", "token": token, "amount": 83})
    attackers = duel.champions(1)
    assert len(attackers) + len(duel.champions(2)) == MAX_CHAMPIONS
    duel.send("attack", seat=1, moment=duel.state["moment"], champions=attackers, overrule=True)
    tv.shows(".forecast", "108 attackers")
    expect(side(tv, 1).locator(".champion")).to_have_count(17)
    tv.shows(".more-champions", "+9 more")
    tv.shows('[data-seat="1"] .tiles', "×83")
    fits(tv, "duel-tv-crowded")
    duel.host().is_usable("duel-tablet-crowded")
