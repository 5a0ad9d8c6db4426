"""Every command, flag, route, command type and JSON field of release 0.1.0 still works."""

import json

import pytest

from tests.kits import eventually
from tests.released import cli, stored
from tests.released.client import FIXTURES, Device, Fields
from tests.released.commands import Table, play_duel, play_rpg
from tests.released.routes import demo_gm, use_demo_routes, use_routes

RELEASED_FIELDS = json.loads((FIXTURES / "fields-0.1.0.json").read_text())
RELEASED_COMMANDS = json.loads((FIXTURES / "commands-0.1.0.json").read_text())


def lost(part, fields):
    """The fields that the release answered with, and that are now gone or of another type."""
    return [
        f"{source}: {field}"
        for source, released in RELEASED_FIELDS[part].items()
        for field in released
        if field not in fields[source]
    ]


def test_every_command_type_with_and_without_its_optional_fields(start_kit):
    kit, fields = start_kit("serve", "--camera", "none"), Fields()
    for defaults in (None, RELEASED_COMMANDS):
        table = Table(kit, fields, defaults)
        play_rpg(table)
        play_duel(table)
    released = {name for commands in RELEASED_COMMANDS.values() for name in commands}
    assert {name for _, name in table.sent} == released
    assert lost("commands", fields) == []


def test_every_route(start_kit):
    fields = Fields()
    use_routes(start_kit("serve", "--camera", "none"), fields)
    assert lost("routes", fields) == []


def test_the_demos_routes(start_kit, tmp_path):
    stored.copy_to(tmp_path / "kit")
    fields = Fields()
    use_demo_routes(demo_gm(start_kit("demo"), fields))
    assert lost("demo", fields) == []


@pytest.mark.parametrize("command", cli.COMMANDS, ids=lambda command: command.__name__)
def test_every_command_and_flag(command, tmp_path):
    fields = Fields()
    command(tmp_path, fields)
    assert lost(command.__name__, fields) == []


def test_invite_and_a_camera_that_is_a_file(start_kit):
    kit = start_kit("serve", "--camera", str(FIXTURES / "throw-2-5-6.mp4"))
    Device(kit, "gm").ask("/api/pair", {})
    link = cli.run("invite", "--port", kit.port, "--data-dir", kit.folder)
    address, code = link.strip().split("#gm=")
    assert address.endswith(f":{kit.port}/")
    invited = Device(kit, "invited")
    assert invited.ask("/api/pair", {"code": code})["role"] == "gm"
    assert eventually(lambda: invited.view()["rolls"])[0]["faces"] == [2, 5, 6]
