import pytest

from device.camera.messages import UseZones
from overtable.games import GAMES
from overtable.plan import connect
from table.session import Table
from vision.sightings import Zone

TRAY = [[0.3, 0.3], [0.6, 0.3], [0.6, 0.7], [0.3, 0.7]]


class CameraPipe:
    """Stands in for the camera's process."""

    def __init__(self):
        self.sent = []
        self.send = self.sent.append


def test_drawn_zones_reach_the_camera_and_outlive_undo_and_a_restart(gm, table):
    camera = CameraPipe()
    connect(table.camera, camera)
    gm.command("sit", seat=1, player="Ann")
    zones = [{"corners": TRAY, "seat": None}, {"corners": TRAY, "seat": 2}]
    assert gm.post("/api/setup/zones", json={"zones": zones}).status_code == 200
    gm.command("undo", entry=gm.view["undo"]["entry"])
    assert gm.get("/api/setup").json["zones"] == zones
    table.close()
    again = Table(table.folder, GAMES)
    connect(again.camera, restarted := CameraPipe())
    again.close()
    corners = tuple(map(tuple, TRAY))
    drawn = UseZones((Zone(corners), Zone(corners, seat=2)))
    assert (camera.sent, restarted.sent) == ([UseZones(()), drawn], [drawn])


def test_a_second_tab_does_not_wipe_what_the_first_has_drawn(gm):
    seen = gm.get("/api/setup").json["revision"]
    first = gm.post("/api/setup/zones", json={"zones": [{"corners": TRAY}], "revision": seen})
    second = gm.post("/api/setup/zones", json={"zones": [], "revision": seen})
    assert (first.status_code, second.status_code) == (200, 409)
    assert len(gm.get("/api/setup").json["zones"]) == 1


@pytest.mark.parametrize(
    ("zones", "words"),
    [
        ([{"corners": [TRAY[0], TRAY[2], TRAY[1], TRAY[3]]}], "crossed"),
        ([{"corners": [[0.3, 0.3], [0.31, 0.3], [0.31, 0.31], [0.3, 0.31]]}], "too small"),
        ([{"corners": [[-1, 0.3], *TRAY[1:]]}], "must be 0"),
        ([{"corners": TRAY, "seat": 1}] * 2, "two zones"),
        ([{"corners": TRAY}] * 11, "the limit is 10"),
    ],
)
def test_a_bad_zone_is_refused_by_its_cause(gm, zones, words):
    answer = gm.post("/api/setup/zones", json={"zones": zones})
    assert (answer.status_code, words in answer.json["error"]) == (400, True)
    assert gm.get("/api/setup").json["zones"] == []
