"""What the pages do with markup in names, a damaged database, and no stream to be had."""

import itertools
from http.client import HTTPConnection

from playwright.sync_api import expect

from games.tiny_epic.deck.starter import starter_deck
from table.invitations import invite
from tests.browser.screens import TABLET
from tests.kits import WREN, eventually
from webui.streams import MAX_STREAMS

_ids = itertools.count()


def marked_up(word):
    return f"""{word}"'><i id=x>&lt;{{{{7*7}}}}\\"""


def served(start_kit):
    kit = start_kit("serve", "--camera", "none")
    kit.ask("/api/pair", {}, "gm")

    def send(**command):
        return kit.ask("/api/commands", {"id": str(next(_ids)), **command}, "gm")

    return kit, send


def as_gm(kit, screen):
    return screen(kit, f"/#gm={invite(kit.folder)}", TABLET)


def shows_as_text(screen, *words):
    for word in words:
        screen.shows("body", marked_up(word))
    assert screen.page.locator("#x").count() == 0


def test_markup_and_quotes_in_every_name_stay_text(start_kit, screen):
    kit, send = served(start_kit)
    send(type="new_game", name=marked_up("Game"))
    view = send(type="sit", seat=1, player=marked_up("Player"), cards=WREN, name=marked_up("Hero"))
    foe = starter_deck().foes[0].model_dump(mode="json") | {"name": marked_up("Foe")}
    encounter = {
        "name": marked_up("Ambush"),
        "notes": marked_up("Notes"),
        "foes": [{"kind": foe}],
        "areas": [{"name": marked_up("Area")}],
    }
    send(type="save_encounter", encounter=encounter)
    send(type="start_fight", encounter=encounter["name"])
    send(type="call", who=view["heroes"][0]["id"], stat="STR")
    gm, phone, tv = as_gm(kit, screen), screen(kit), screen(kit, "/tv", TABLET)
    shows_as_text(phone, "Player")
    phone.take_seat(1, gm)
    for page in (gm, phone, tv):
        shows_as_text(page, "Hero", "Foe", "Area")
    shows_as_text(screen(kit, "/recap"), "Game", "Player", "Hero", "Foe")
    gm.tap("Menu", "Games")
    expect(gm.page.get_by_label("This game")).to_have_value(marked_up("Game"))

    send(type="new_game", name="Duel", kind="duel")
    for number, word in ((1, "One"), (2, "Two")):
        send(type="sit", seat=number, player=marked_up(word))
    for page in (gm, phone, tv):
        shows_as_text(page, "One", "Two")


def test_after_damage_the_gm_is_offered_the_backup(start_kit, screen):
    kit, send = served(start_kit)
    send(type="sit", seat=1, player="Ann", cards=WREN, name="Wren")
    kit.stop()
    (kit.folder / "overtable.db").write_bytes(b"rubbish" * 999)
    gm = as_gm(start_kit("serve", "--camera", "none"), screen)
    gm.shows("[role=alert]", "This is the newest good backup of “First game”")
    gm.is_usable("gm-recovery")
    gm.tap("Carry on with this game")
    expect(gm.page.locator("[role=alert]")).to_have_count(0)
    gm.shows("body", "Wren")


def test_with_every_stream_taken_a_phone_polls_and_later_gets_one(start_kit, screen):
    kit, send = served(start_kit)
    taken = []
    for _ in range(MAX_STREAMS):
        connection = HTTPConnection("127.0.0.1", kit.port)
        connection.request("GET", "/api/events", headers={"Connection": "close"})
        taken.append(connection.getresponse())
    phone, statuses = screen(kit), []
    phone.page.on("response", lambda got: "/events" in got.url and statuses.append(got.status))
    phone.shows("body", "Seat 1")
    send(type="sit", seat=1, player="Annika")
    phone.shows("body", "Annika")
    assert 200 not in statuses
    for stream in taken:
        stream.close()
    eventually(lambda: phone.page.wait_for_timeout(200) or 200 in statuses)
