"""How long people wait: for a score, for an LED, and for their phones."""

import select
import socket
import threading
import time
import zlib
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager, suppress
from functools import partial
from itertools import cycle, islice
from statistics import median

from playwright.sync_api import Page

from bench.figures import Figure, p95
from bench.film import POOLS
from bench.kit import Device, Refusal
from bench.projector import FPS
from bench.stage import Stage, until
from bench.throttle import throttled

PHONES = 20
_OWES_A_WOUND = b'"owed_wounds":1'
_WATCH_FOR_A_SCORE = """() => { window.drawn = new Promise((done) => {
  const photo = () => document.querySelector(".roll .photo img")?.src, before = photo();
  const watcher = new MutationObserver(() => {
    if (photo() === before || !document.querySelector(".roll .outcome")) return;
    watcher.disconnect();
    requestAnimationFrame(() => setTimeout(() => done(Date.now())));
  });
  watcher.observe(document.body, { subtree: true, childList: true, attributes: true });
  setTimeout(() => done(Date.now()), 10000);
}) }"""


class _Screen:
    """On a bare socket, since a buffer would hide from `select` what has already come."""

    def __init__(self, device: Device) -> None:
        self.stream = socket.create_connection(("127.0.0.1", device.port))
        headers = (
            f"Host: localhost\r\nAccept-Encoding: gzip\r\nAuthorization: Bearer {device.token}"
        )
        self.stream.sendall(f"GET /api/events HTTP/1.0\r\n{headers}\r\n\r\n".encode())
        with self.stream.makefile("rb", buffering=0) as answer:
            head = b"".join(iter(answer.readline, b"\r\n"))
        assert b"200 OK" in head, head
        self._unpacker, self._begun = zlib.decompressobj(31), b""

    def fileno(self) -> int:
        return self.stream.fileno()

    def new_views(self) -> list[bytes]:
        text = self._begun + self._unpacker.decompress(self.stream.recv(2**16))
        *events, self._begun = text.split(b"\n\n")
        return [event for event in events if event.startswith(b"data")]


class Screens:
    """The GM's tablet and twenty phones, of which six have seats, each on its live stream."""

    def __init__(self, stage: Stage) -> None:
        onlookers = [Device(stage.kit.port, "onlooker")] * (PHONES - len(stage.players))
        self._screens = [_Screen(device) for device in (stage.gm, *stage.players, *onlookers)]

    def wait_for(self, text: bytes, present: bool = True) -> None:
        """Until every screen has had a whole view with that in it, or without."""
        waiting, deadline = set(self._screens), time.monotonic() + 60
        while waiting:
            assert time.monotonic() < deadline, "a phone was never told"
            for screen in select.select(self._screens, [], [], 1)[0]:
                if any((text in view) == present for view in screen.new_views()):
                    waiting.discard(screen)

    def close(self) -> None:
        for screen in self._screens:
            screen.stream.close()
        time.sleep(1.2)  # for the kit to free their places


@contextmanager
def _meanwhile(*chores: Callable[[], object]) -> Iterator[None]:
    def repeat(chore: Callable[[], object]) -> None:
        while not over.is_set():
            chore()

    over = threading.Event()
    threads = [threading.Thread(target=repeat, args=(chore,)) for chore in chores]
    for thread in threads:
        thread.start()
    try:
        yield
    finally:
        over.set()
        for thread in threads:
            thread.join()


def _scores(stage: Stage, page: Page, throws: int) -> list[float]:
    waits = []
    for number in islice(cycle(range(len(POOLS))), throws):
        stage.call_for(POOLS[number])
        page.evaluate(_WATCH_FOR_A_SCORE)
        stage.start(f"throw {number}")
        drawn = page.evaluate("window.drawn") / 1000 - time.time() + time.monotonic()
        # The last die stopped at some time between two frames.
        waits.append(1000 * (drawn - stage.finish() + 0.5 / FPS))
        until(lambda: not stage.gm.ask()["calls"])
        assert stage.gm.ask()["rolls"][0]["faces"] == stage.reel.clips[f"throw {number}"].faces
        stage.play(f"scoop {number}", then_s=0.4)
    return waits


def _flips(stage: Stage, count: int) -> list[float]:
    waits, hero = [], stage.gm.ask()["heroes"][0]["id"]
    with closing(Screens(stage)) as screens:
        for _ in range(count):
            stage.gm.send({"type": "fate", "who": hero, "what": "wound"})
            screens.wait_for(_OWES_A_WOUND)
            stage.start("flip")
            screens.wait_for(_OWES_A_WOUND, present=False)
            waits.append(1000 * (time.monotonic() - stage.finish()))
            stage.gm.send({"type": "fate", "who": hero, "what": "heal"})
            stage.play("flip back", then_s=0.8)
    return waits


def _presses(stage: Stage, count: int) -> list[float]:
    with closing(Screens(stage)):
        return [
            stage.gm.ask(f"/bench/press/{stage.a_players_turn()}", {})["ms"] for _ in range(count)
        ]


def _taps(stage: Stage, count: int) -> list[float]:
    waits, phone = [], stage.players[0]
    hero = phone.ask()["heroes"][0]["id"]
    with closing(Screens(stage)) as screens:
        for _ in range(count):
            started = time.monotonic()
            name = f"Tap {started:.3f}"
            command = {"id": name, "type": "describe", "who": hero, "name": name}
            with closing(phone.connect("/api/commands", command)) as sent:
                screens.wait_for(name.encode())
                waits.append(1000 * (time.monotonic() - started))
                sent.getresponse().read()
            time.sleep(0.1)
    return waits


def as_on_a_pi_4(stage: Stage, page: Page, share: float) -> Iterator[Figure]:
    """The browser stands for the phone, so it keeps its speed."""
    unheld = _scores(stage, page, len(POOLS))
    with throttled(stage.kit.family, share):
        waits = _scores(stage, page, 20)
    beside = f"median {median(waits):.0f} ms; at full speed {median(unheld):.0f} ms"
    name = f"Last die still to score drawn, at {share:.0%} of each core, p95"
    yield Figure(name, p95(waits), "ms", 600, beside)


def figures(stage: Stage, page: Page) -> Iterator[Figure]:
    photo = (stage.reel.folder / "table.jpg").read_bytes()

    def upload() -> None:
        with suppress(Refusal):  # it has no dice, so it changes nothing
            stage.gm.fetch("/api/photo", photo)

    def throw() -> None:
        stage.play("throw 2", then_s=0.4)
        stage.play("scoop 2", then_s=0.4)

    measures: list[tuple[str, int, Callable[[], list[float]], list[Callable[[], None]]]] = [
        ("Last die still to score drawn", 500, partial(_scores, stage, page, 20), [upload]),
        (f"Flipped card to all of {PHONES} phones", 1000, partial(_flips, stage, 5), [upload]),
        ("Button to LED", 30, partial(_presses, stage, 40), [upload, throw]),
        (f"Tap to all of {PHONES} phones", 100, partial(_taps, stage, 60), [upload, throw]),
    ]
    for name, most, measure, chores in measures:
        for when, busy_with in (("", []), (", vision busy", chores)):
            with _meanwhile(*busy_with):
                waits = measure()
            bare = median(_timed(stage.gm, "/healthz") for _ in range(20))
            beside = f"median {median(waits):.0f} ms of {len(waits)}; a bare request {bare:.1f} ms"
            yield Figure(f"{name}{when}, p95", p95(waits), "ms", most, beside)
        page.goto("about:blank")


def _timed(device: Device, path: str) -> float:
    started = time.monotonic()
    device.fetch(path)
    return 1000 * (time.monotonic() - started)
