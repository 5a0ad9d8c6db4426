"""Every route and command with every role. One that `who_may` does not list fails these tests."""

import re
from typing import get_args

import pytest

from gamekit.commands import TableCommand
from overtable.games import GAMES
from tests.kits import BRANNOCH, WREN, seat
from tests.webui.who_may import ANYONE, EXAMPLES, ROUTES

_ALLOWED = (200, 202, 409)
"""Done, waiting for a yes, or left to the rules to refuse."""


def people_at(table, device, gm):
    people = {"gm": gm, "owner": device(), "other": device(), "stranger": device()}
    for number, role in ((1, "owner"), (2, "other")):
        people[role].sit(number, table.snapshot.players[number], gm)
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
def test_every_command_with_every_role(table, device, gm, kind):
    rows = EXAMPLES[kind](table)
    models = get_args(GAMES[kind].commands | TableCommand)
    assert set(rows) == {
        name for model in models for name in get_args(model.model_fields["type"].annotation)
    }
    people = people_at(table, device, gm)
    start = table.snapshot

    def go_back():
        table.journal.open(start.game_id)
        table.journal.move_head(table.journal.entry(start.head))

    def answer(person, name, fields):
        table.queue(go_back).result()
        before, status = table.snapshot, person.command(name, **fields).status_code
        assert status == 200 or table.snapshot.head == before.head
        return status

    for name, (may, fields) in rows.items():
        table.clock.now += 1
        statuses = {role: answer(one, name, fields) for role, one in people.items()}
        answers = {
            role: "may" if status in _ALLOWED else status for role, status in statuses.items()
        }
        assert answers == expected(may), name
