"""An HTTP client that notes the fields of every answer, so that two releases can be compared."""

import json
import re
import secrets
import time
import urllib.error
import urllib.request
from collections import defaultdict
from pathlib import Path

FIXTURES = Path(__file__).parents[1] / "fixtures"
_TYPES = {bool: "boolean", int: "number", float: "number", str: "string"}
_OPENER = urllib.request.build_opener(urllib.request.ProxyHandler({}))


def fields_of(value, path=""):
    """Yields `path:type` for each value. A key that is data, such as an id or a name, becomes `*`."""
    if isinstance(value, dict):
        yield f"{path}:object"
        for key, inner in value.items():
            is_field = re.fullmatch(r"[a-z_]+|[A-Z]{2,3}", key)
            yield from fields_of(inner, f"{path}.{key if is_field else '*'}")
    elif isinstance(value, list):
        yield f"{path}:array"
        for inner in value:
            yield from fields_of(inner, f"{path}[]")
    elif value is not None:
        yield f"{path}:{_TYPES[type(value)]}"
    yield path


class Fields(defaultdict):
    """The fields that have been seen, by route or command."""

    def __init__(self):
        super().__init__(set)

    def note(self, source, value):
        self[source].update(filter(None, fields_of(value)))
        return value


class Device:
    """A tablet, a phone or a TV. Its bearer token is made from `name`."""

    timeout_s = 60

    def __init__(self, kit, name, fields=None):
        self._url, self._token = kit.url, f"released-{name}"
        self._fields = Fields() if fields is None else fields

    def open(self, path, body=None):
        data = body if isinstance(body, bytes | None) else json.dumps(body).encode()
        headers = {"Authorization": f"Bearer {self._token}"}
        try:
            return _OPENER.open(
                urllib.request.Request(self._url + path, data, headers), timeout=self.timeout_s
            )
        except urllib.error.HTTPError as refusal:
            if refusal.code != 429:
                return refusal
        time.sleep(0.1)  # the rate limit
        return self.open(path, body)

    def ask(self, path, body=None, status=200):
        with self.open(path, body) as response:
            data = response.read()
        assert response.status == status, (path, body, response.status, data[:500])
        answer = json.loads(data)
        if isinstance(answer, dict) and {"role", "kind"} <= answer.keys():
            source = f"{answer['kind']} view of the {answer['role']}"
        else:
            source = f"{'GET' if body is None else 'POST'} {path.partition('?')[0]} {status}"
        return self._fields.note(source, answer)

    def download(self, path, media_type):
        with self.open(path) as response:
            assert response.status == 200, (path, response.status, response.read()[:500])
            assert response.headers.get_content_type() == media_type, path
            return response.read()

    def view(self):
        return self.ask("/api/state")

    def send(self, command, status=200, /, **fields):
        body = {"id": secrets.token_hex(8), "type": command, **fields}
        return self.ask("/api/commands", body, status)

    def open_game(self, name):
        [game] = [game["id"] for game in self.view()["games"] if game["name"] == name]
        return self.send("open_game", game=game)
