"""Serves the installed kit, which must hold the released data folder, and uploads /var/dice.jpg.

It runs inside the root, and needs only the standard library.
"""

import json
import subprocess
import urllib.request
from pathlib import Path

kit = subprocess.Popen(
    ["overtable", "serve", "--host", "127.0.0.1", "--port", "0", "--camera", "none"],
    stdout=subprocess.PIPE,
    text=True,
)
address = next(line for line in kit.stdout if "http://" in line).split()[-1]


def ask(path, body=None):
    request = urllib.request.Request(address + path, body, {"Authorization": "Bearer released-gm"})
    with urllib.request.urlopen(request, timeout=300) as response:
        return response.read()


try:
    assert Path(f"/proc/{kit.pid}").owner() == "overtable"
    assert b"<title>Overtable" in ask("")
    view = json.loads(ask("api/photo", Path("/var/dice.jpg").read_bytes()))
    assert {game["name"] for game in view["games"]} == {"Demo", "Demo duel"}, view["games"]
    assert view["rolls"][0]["photo"] != view["rolls"][1]["photo"]
    assert view["rolls"][0]["faces"], view["rolls"]
    link = subprocess.check_output(["overtable", "invite"], text=True)
    assert ":8080/" in link, link
    assert Path("/var/lib/overtable/overtable.db").owner() == "overtable"
finally:
    kit.terminate()
assert kit.wait(30) == 0
print("The installed kit has its games, and read a photo")
