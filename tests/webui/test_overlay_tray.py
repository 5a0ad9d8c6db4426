import pytest

from tests.kits import BRANNOCH, seat, send, settle
from vision.sightings import Die, Photo, Reading, Throw


@pytest.fixture
def viewer(device):
    return device()


def shown(viewer):
    answer = viewer.get("/api/tray.jpg")
    return answer.data if answer.status_code == 200 else answer.status_code


def test_the_live_tray_is_public_only_while_the_gm_allows_it(gm, viewer):
    assert shown(viewer) == 204
    gm.post("/api/setup/overlay", json={"tray": True})
    assert (shown(viewer), gm.get("/api/setup").json["overlay_tray"]) == (b"tray", True)
    gm.post("/api/setup/overlay", json={"tray": False})
    assert shown(viewer) == 204


def test_a_secret_roll_is_not_shown_in_the_tray(table, clock, gm, viewer):
    def throw():
        dice = tuple(Die(4, 30 * at, 50, 20) for at in range(gm.view["calls"][0]["dice"]))
        clock.now += 5
        photo = Photo(b"jpeg", 0, 0, 400, 100)
        table.camera.see(Throw(clock.now, clock.now, Reading(dice), photo, False, 0))
        settle(table)

    (hero,) = seat(table, BRANNOCH)
    gm.post("/api/setup/overlay", json={"tray": True})
    assert shown(viewer) == b"tray"
    send(table, "call", who=hero, stat="STR", secret=True)
    assert shown(viewer) == 204
    throw()
    send(table, "call", who=hero, stat="STR")
    assert shown(viewer) == 204, "its dice still lie there"
    throw()
    assert shown(viewer) == b"tray"
