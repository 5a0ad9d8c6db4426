import pytest

from overtable.games import GAMES
from table.session import Table

TRAY = [[0.3, 0.3], [0.6, 0.3], [0.6, 0.7], [0.3, 0.7]]


def test_drawn_zones_reach_the_camera_and_outlive_undo_and_a_restart(gm, table):
    told = []
    table.camera.use_zones = told.append
    gm.command("sit", seat=1, player="Ann")
    zones = [{"corners": TRAY, "seat": None}, {"corners": TRAY, "seat": 2}]
    assert gm.post("/api/setup/zones", json={"zones": zones}).status_code == 200
    gm.command("undo", entry=gm.view["undo"]["entry"])
    assert gm.get("/api/setup").json["zones"] == zones
    table.close()
    again = Table(table.folder, GAMES)
    assert [again.sight.zones] == told
    again.close()


@pytest.mark.parametrize(
    ("zones", "words"),
    [
        ([{"corners": [TRAY[0], TRAY[2], TRAY[1], TRAY[3]]}], "crossed"),
        ([{"corners": [[0.3, 0.3], [0.31, 0.3], [0.31, 0.31], [0.3, 0.31]]}], "too small"),
        ([{"corners": [[-1, 0.3], *TRAY[1:]]}], "greater than or equal to 0"),
        ([{"corners": TRAY, "seat": 1}] * 2, "two zones"),
        ([{"corners": TRAY}] * 11, "at most 10"),
    ],
)
def test_a_bad_zone_is_refused_by_its_cause(gm, zones, words):
    answer = gm.post("/api/setup/zones", json={"zones": zones})
    assert (answer.status_code, words in answer.json["error"]) == (400, True)
    assert gm.get("/api/setup").json["zones"] == []
