"""Makes the manual's pictures by playing the kit: `python -m scripts.screenshots`."""

import io
import tempfile
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path
from typing import Any

from PIL import Image, ImageOps
from playwright.sync_api import Browser

from tests.browser.screens import TABLET, Screen, chromium
from tests.kits import RunningKit

PICTURES = Path(__file__).parents[1] / "docs" / "pictures"
PHONE, TV = (390, 768), (1280, 720)
_BACKGROUND, _GAP = "#0d0b11", 16
_FRAME_MS, _ROLLING_FRAMES = 100, 8
_MOVIE_HEIGHT = 450

_SEEK = """(ms) => document.querySelector(".roll").getAnimations({ subtree: true }).forEach((one) => {
  one.pause();
  one.currentTime = ms;
})"""
_LOADED = (
    """Promise.all([document.fonts.ready, ...[...document.images].map((one) => one.decode())])"""
)


def _shot(screen: Screen, animations: Any = "disabled") -> Image.Image:
    screen.page.evaluate(f"{_LOADED}.catch(() => {{}})")
    return Image.open(io.BytesIO(screen.page.screenshot(animations=animations))).convert("RGB")


def _side_by_side(*pictures: Image.Image, height: int = 640) -> Image.Image:
    parts = [ImageOps.contain(picture, (4 * height, height)) for picture in pictures]
    whole = Image.new("RGB", (sum(p.width + _GAP for p in parts) - _GAP, height), _BACKGROUND)
    left = 0
    for part in parts:
        whole.paste(part, (left, 0))
        left += part.width + _GAP
    return whole


def _save(name: str, *pictures: Image.Image) -> None:
    _side_by_side(*pictures).save(PICTURES / f"{name}.webp", quality=80)


@contextmanager
def _kit(*arguments: str) -> Iterator[RunningKit]:
    with tempfile.TemporaryDirectory() as folder, ExitStack() as running:
        running.callback((kit := RunningKit(Path(folder), *arguments)).stop)
        yield kit


def _address(kit: RunningKit) -> str:
    return f"http://kit.local:{kit.port}"


def walkthrough(browser: Browser) -> None:
    with _kit("serve", "--camera", "none") as kit:
        gm = Screen(browser, _address(kit), TABLET, first_page=True)
        gm.shows(".offers", "The Borrowed River")
        _save("first-page", _shot(gm))
        gm.tap("The Borrowed River")
        gm.shows(".prologue", "takes a seat")
        gathering, phones = _shot(gm), []
        for seat, name in enumerate(("Ann", "Bo", "Cy"), 1):
            phones.append(phone := Screen(browser, _address(kit), PHONE))
            phone.tap(f"Seat {seat}")
            phone.page.get_by_label("Your name").fill(name)
            phone.tap("Sit down")
            for kind in ("Avatar", "Profession", "Legend"):
                phone.shows(".draft", f"Keep one {kind}")
                if (seat, kind) == (1, "Avatar"):
                    _save("draft", gathering, _shot(phone))
                phone.tap("Keep")
        gm.shows(".prologue", "3 heroes are ready")
        gm.tap("Begin", "Show the scene")
        phones[0].shows(".story-card", "market day")
        _save("first-scene", _shot(gm), _shot(phones[0]))
        for screen in (gm, *phones):
            screen.page.context.close()


def throw(browser: Browser) -> None:
    """The demo's camera beside its TV, from the call to the score."""
    with _kit("demo") as kit:
        gm = Screen(browser, _address(kit) + kit.gm_path, TABLET)
        tv = Screen(browser, f"{_address(kit)}/tv", TV)

        def tray() -> Image.Image:
            as_gm = {"Authorization": f"Bearer {gm.page.context.cookies()[0]['value']}"}
            jpeg = gm.page.request.get(f"{kit.url}/api/camera.jpg?tray", headers=as_gm).body()
            return Image.open(io.BytesIO(jpeg)).convert("RGB")

        gm.page.wait_for_function("() => document.querySelector('img.live')?.naturalWidth")
        gm.tap("Brannoch: roll STR")
        tv.shows(".call", "Throw")
        trays, called = [tray()], _shot(tv)
        gm.tap("Throw")
        while not kit.ask("/api/state")["rolls"]:
            if (latest := tray()) != trays[-1]:
                trays.append(latest)
        tv.shows(".roll", "Successes")
        step = max(len(trays) // _ROLLING_FRAMES, 1)
        frames = [(one, called, _FRAME_MS) for one in trays[step::step]]
        for ms in range(0, 1500, _FRAME_MS):
            tv.page.evaluate(_SEEK, ms)
            frames.append((trays[-1], _shot(tv, "allow"), _FRAME_MS))
        frames = [(trays[0], called, 1200), *frames, (trays[-1], _shot(tv), 3000)]
        first, *rest = (_side_by_side(*frame[:2], height=_MOVIE_HEIGHT) for frame in frames)
        durations = [frame[2] for frame in frames]
        first.save(PICTURES / "throw.webp", append_images=rest, save_all=True, duration=durations)
        phone = Screen(browser, _address(kit), PHONE)
        phone.take_seat(1, gm)
        _save("first-roll", _shot(gm), _shot(phone))


if __name__ == "__main__":
    PICTURES.mkdir(exist_ok=True)
    with chromium() as opened:
        walkthrough(opened)
        throw(opened)
