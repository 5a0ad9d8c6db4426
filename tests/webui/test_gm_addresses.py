"""The GM's place follows the tablet from one of the kit's addresses to another."""

import pytest

from webui import addresses
from webui.routes.gm_addresses import TICKET_S

NAME, HOTSPOT = "http://dice.example", "http://10.42.0.1"


@pytest.fixture
def tablet(device, monkeypatch):
    monkeypatch.setattr(addresses, "own_ips", lambda: ["10.42.0.1"])
    tablet = device()
    assert tablet.post(f"{NAME}/api/pair").json["role"] == "gm"
    return tablet


def role(browser, origin):
    return browser.get(f"{origin}/api/state").json["role"]


def ticket_link(browser):
    return browser.get(f"{NAME}/gm/carry?to={HOTSPOT}").location


def test_a_browser_is_not_sent_for_a_place_that_could_not_be_brought_back(tablet):
    tablet.get(f"{NAME}/api/addresses")
    assert tablet.get("http://stranger.local:8000/api/addresses").json["likely"] is None


def test_the_place_is_carried_to_another_address(tablet):
    tablet.get(f"{NAME}/api/addresses")
    assert role(tablet, HOTSPOT) == "spectator"
    assert tablet.get(f"{HOTSPOT}/api/addresses").json["likely"] == NAME
    assert tablet.get(ticket_link(tablet)).location == "/"
    assert (role(tablet, HOTSPOT), role(tablet, NAME)) == ("gm", "gm")


def test_it_can_be_planted_there_ahead_of_need(tablet):
    link = tablet.get(f"{NAME}/gm/carry?to={HOTSPOT}&back=1").location
    assert tablet.get(link).location == f"{NAME}/"
    assert role(tablet, HOTSPOT) == "gm"


def test_a_phone_gets_no_ticket(tablet, device):
    assert ticket_link(device()) == f"{HOTSPOT}/#not-gm"


@pytest.mark.parametrize("spoiled", ["used", "late", "elsewhere"])
def test_a_ticket_is_good_once_briefly_and_at_one_address(tablet, device, clock, spoiled):
    link, phone, origin = ticket_link(tablet), device(), HOTSPOT
    if spoiled == "used":
        tablet.get(link)
    elif spoiled == "late":
        clock.now += TICKET_S
    else:
        link, origin = link.replace(HOTSPOT, NAME), NAME
    phone.get(link)
    assert role(phone, origin) == "spectator"


@pytest.mark.parametrize("to", ["http://192.0.2.9", "http://other.local", f"{HOTSPOT}:81", ""])
def test_no_ticket_or_browser_is_sent_anywhere_else(tablet, to):
    assert tablet.get(f"{NAME}/gm/carry?to={to}").status_code == 400
    assert tablet.get(f"{NAME}/gm/arrive?ticket=x&back={to or '/'}").status_code == 400


def test_a_home_screen_app_fetches_a_file_at_another_address(tablet, device):
    link = tablet.get(f"{NAME}/gm/carry?to={HOTSPOT}&file=/api/game").location
    safari = device()
    saved = safari.get(HOTSPOT + safari.get(link).location)
    assert saved.headers["Content-Disposition"].startswith("attachment")
    for file in ("//other.local/api/", "http://other.local", "/api/%0D%0Ax"):
        assert tablet.get(f"{NAME}/gm/carry?to={HOTSPOT}&file={file}").status_code == 400
        assert tablet.get(f"{NAME}/gm/arrive?ticket=x&file={file}").status_code == 400
