"""Every route and command with every role. One that `who_may` does not list fails these tests."""

import re
from typing import get_args

import pytest

from gamekit.commands import TableCommand
from overtable.games import GAMES
from tests.kits import BRANNOCH, WREN, seat
from tests.webui.who_may import ANYONE, GAMES, ROUTES


def people_at(table, device, gm):
    people = {"gm": gm, "owner": device(), "other": device(), "stranger": device()}
    for number, role in ((1, "owner"), (2, "other")):
        body = {"seat": number, "player": table.snapshot.players[number]}
        assert people[role].post("/api/seat", json=body).json["seat"] == number
    return people


def expected(may):
    return {role: "may" if role in may else 401 if role == "stranger" else 403 for role in ANYONE}


def test_every_route_with_every_role(table, device, gm):
    app = gm.get.__self__.application
    routes = {
        f"{method} {rule}"
        for rule in app.url_map.iter_rules()
        for method in rule.methods - {"HEAD", "OPTIONS"}
    }
    assert routes == set(ROUTES)
    seat(table, BRANNOCH, WREN)
    people = people_at(table, device, gm)
    for route, may in ROUTES.items():
        method, rule = route.split(" ", 1)
        path = re.sub(r"<(?:any\((\w+))?[^>]*>", lambda part: part[1] or "1", rule)
        answers = {}
        for role, person in people.items():
            with person.get.__self__.open(path, method=method, data="{not json") as answer:
                answers[role] = answer.status_code if answer.status_code in (401, 403) else "may"
                policy = answer.headers["Content-Security-Policy"]
                assert ("default-src 'self'" in policy, "unsafe" in policy) == (True, False)
        assert answers == expected(may), route


@pytest.mark.parametrize("kind", GAMES)
def test_every_command_with_every_role(table, device, gm, kind, monkeypatch):
    rows = GAMES[kind](table)
    models = get_args(GAMES[kind].commands | TableCommand)
    assert set(rows) == {
        name for model in models for name in get_args(model.model_fields["type"].annotation)
    }
    people = people_at(table, device, gm)
    done = []
    monkeypatch.setattr(table, "do", done.append)  # so that each is asked of the same game
    for name, (may, fields) in rows.items():
        table.clock.now += 1
        statuses = {role: one.command(name, **fields).status_code for role, one in people.items()}
        answers = {role: "may" if status == 200 else status for role, status in statuses.items()}
        assert answers == expected(may), name
    assert len(done) == sum(len(may) for may, _ in rows.values())
