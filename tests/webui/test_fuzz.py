"""Commands and saved games with values swapped at random: each is played or refused in words."""

import json
import os
from typing import get_args

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from gamekit.commands import TableCommand
from gamekit.viewers import SPECTATOR, Viewer
from overtable.games import GAMES
from table import exports
from table.views import view_of
from tests.webui.who_may import EXAMPLES

SCALARS = st.one_of(
    st.sampled_from([None, True, False, "", " ", "\0", "\ud800", "x" * 41, 1e308, 2**63, 10**30]),
    st.integers(-2, 101),
    st.floats(),
    st.text(max_size=5),
)
JUNK = st.recursive(
    SCALARS,
    lambda inner: (
        st.lists(inner, max_size=3) | st.dictionaries(st.text(max_size=3), inner, max_size=2)
    ),
    max_leaves=4,
)


def examples(count):
    """FUZZ multiplies them."""
    return settings(
        max_examples=count * int(os.environ.get("FUZZ", 1)), suppress_health_check=list(HealthCheck)
    )


def places_in(value):
    """Each container within, with each of its keys."""
    keys = (
        value if isinstance(value, dict) else range(len(value)) if isinstance(value, list) else ()
    )
    for key in keys:
        yield value, key
        yield from places_in(value[key])


def spoil(data, value, plausible):
    """Drops, doubles or replaces one value. `plausible` ones get further than junk does."""
    if not (places := list(places_in(value))):
        return
    holder, key = places[data.draw(st.integers(0, len(places) - 1))]
    how = data.draw(st.sampled_from(["alike", "alike", "alike", "junk", "drop", "double"]))
    alike = [one for one in plausible if holder[key] is None or type(one) is type(holder[key])]
    if how == "drop":
        del holder[key]
    elif how == "double" and isinstance(holder, list):
        holder.append(holder[key])
    else:
        holder[key] = data.draw(st.sampled_from(alike) if how == "alike" and alike else JUNK)


def plausible_values(*sources):
    found = [holder[key] for source in sources for holder, key in places_in(source)]
    scalars = [one for one in found if not isinstance(one, dict | list)]
    return list({repr(one): one for one in (*scalars, -1, 0, 7, 99, 10**9)}.values())


def is_played_or_refused(table, gm, path, body):
    table.clock.now += 1
    before = table.snapshot
    answer = gm.post(path, data=json.dumps(body))
    assert answer.status_code in (200, 400, 409), answer.json
    after = table.snapshot
    if answer.status_code != 200:
        assert (after.state, after.games, bool(answer.json["error"])) == (
            before.state,
            before.games,
            True,
        )
        return False
    assert after.game.validate(after.state, after.deck) is None
    for viewer in (SPECTATOR, Viewer(seat=1)):
        json.dumps(view_of(after, viewer), allow_nan=False)
    return True


@pytest.mark.parametrize("kind", GAMES)
def test_commands(table, gm, kind):
    rows = {name: fields for name, (_, fields) in EXAMPLES[kind](table).items()}
    start, game = table.journal.head, table.snapshot.games[0].id
    plausible, played = plausible_values(rows, table.snapshot.state.model_dump(mode="json")), []
    fields_of = {
        name: sorted(set(model.model_fields) - {"type"})
        for model in get_args(GAMES[kind].commands | TableCommand)
        for name in get_args(model.model_fields["type"].annotation)
    }

    @examples(80)
    @given(st.data())
    def fuzz(data):
        table.queue(lambda: (table.journal.open(game), table.journal.move_head(start))).result()
        for name in data.draw(st.lists(st.sampled_from(sorted(rows)), min_size=1, max_size=3)):
            fields = json.loads(json.dumps(rows[name]))
            if fields_of[name] and data.draw(st.booleans()):
                more = st.sampled_from(plausible)
                fields[data.draw(st.sampled_from(fields_of[name]))] = data.draw(
                    more | st.lists(more, max_size=2) | JUNK
                )
            else:
                spoil(data, fields, plausible)
            body = {"id": str(len(played)), "type": name, **fields}
            played.append(is_played_or_refused(table, gm, "/api/commands", body))

    fuzz()
    assert set(played) == {True, False}


@pytest.mark.parametrize("kind", GAMES)
def test_saved_games(table, gm, kind):
    rows = EXAMPLES[kind](table)
    for name in ("undo", "redo", "new_game", "open_game", "delete_game", "rename_game"):
        del rows[name]
    whole, first = gm.get("/api/game").data, table.snapshot.games[0].id
    plausible, imported = plausible_values(json.loads(whole)["game"]), []

    @examples(60)
    @given(st.data())
    def fuzz(data):
        saved = json.loads(whole)
        part = data.draw(st.sampled_from(["game", "game", "game", "deck", "history", None]))
        spoil(data, saved[part] if part else saved, plausible)
        imported.append(is_played_or_refused(table, gm, "/api/game", saved))
        if imported[-1]:
            names = data.draw(st.lists(st.sampled_from(sorted(rows)), min_size=3, max_size=3))
            for name in names:
                body = {"id": str(table.snapshot.version), "type": name, **rows[name][1]}
                is_played_or_refused(table, gm, "/api/commands", body)
            assert gm.get("/recap").status_code == 200
            copy = table.snapshot.games[0].id
            table.queue(lambda: (table.journal.open(first), table.journal.delete(copy))).result()

    fuzz()
    assert set(imported) == {True, False}


@examples(100)
@given(st.binary(max_size=20) | JUNK.map(lambda junk: json.dumps({"format": junk}).encode()))
def test_what_is_no_saved_game_at_all(data):
    with pytest.raises(exports.Malformed, match="not a saved"):
        exports.read_game(data, GAMES)
