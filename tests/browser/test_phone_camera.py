"""A phone becomes the camera: past the real warning, under a name that is not localhost."""

import os
from pathlib import Path

import cv2
from playwright.sync_api import expect

from bench.phone_rig import phone, write_film
from table.invitations import invite
from tests.browser.screens import TABLET
from tests.kits import tray_with

_KEEP_TRACKS = """if (navigator.mediaDevices) {
  const open = navigator.mediaDevices.getUserMedia.bind(navigator.mediaDevices);
  window.opened = [];
  navigator.mediaDevices.getUserMedia = async (wanted) => opened[opened.push(await open(wanted)) - 1];
}"""
# Android's camera as Chrome drives it: "manual" keeps neither the ISO nor the distance in use.
_HOLD = """async (focusRange) => {
  const { Lens } = await import("/phone/lens.js");
  const modes = ["manual", "continuous"];
  const now = { exposureTime: 200, iso: 100, focusDistance: 1 };
  const track = {
    getCapabilities: () => ({
      exposureMode: modes, exposureTime: { min: 1, max: 5000 }, iso: { min: 50, max: 3200 },
      focusMode: modes, focusDistance: focusRange,
    }),
    getSettings: () => now,
    applyConstraints: async ({ advanced }) => Object.assign(now, ...advanced),
  };
  const measure = async () => ({
    level: now.exposureMode === "manual" ? 120 * (now.exposureTime * now.iso / 160000) ** 0.45 : 120,
    sharpness: now.focusMode === "manual" ? 1 / (1 + (1 / now.focusDistance - 1 / 0.35) ** 2) : 1,
  });
  const lens = new Lens(track, { steady: async () => {}, measure });
  await lens.follow({ round: 7, share: 1 });
  const held = { ...now, settled: lens.settled };
  await lens.follow({ round: 7, share: 0.5 });
  return [held, now.iso];
}"""


def test_a_phone_becomes_the_camera_helps_to_aim_and_comes_back(
    start_kit, screen, browser, tmp_path
):
    table = cv2.copyMakeBorder(
        tray_with([2, 3, 6]).picture(), 30, 30, 80, 80, cv2.BORDER_CONSTANT, value=(150, 170, 190)
    )
    write_film(film := tmp_path / "film.y4m", [table], fps=5)
    kit = start_kit("serve", "--camera", "none")
    gm = screen(kit, f"/#gm={invite(kit.folder)}", TABLET)
    gm.tap("Menu", "Camera", "Use a phone")
    gm.shows(".warnings", "visit this website")
    gm.is_usable("gm-phone-code")
    link = gm.page.locator(".phone-code .code figcaption").inner_text()
    with phone(browser.browser_type, film, link, script=_KEEP_TRACKS) as (page, wifi):
        page.on("pageerror", lambda error: gm.errors.append(error.message))
        expect(page.locator("#findings")).to_contain_text("Near enough: the dice are 4")
        expect(page.locator("polygon")).to_have_count(1)
        assert "code" not in page.url
        if folder := os.environ.get("SCREENSHOTS"):
            page.screenshot(path=Path(folder) / "camera-phone.png")
        page.get_by_role("button", name="Dim the screen").click()
        expect(page.locator("#shade")).to_be_visible()
        gm.shows(".camera-page", "Is that the tray?")
        gm.is_usable("gm-proposed-tray")
        gm.tap("Use this tray")
        expect(gm.top.locator(".shape.drawn")).to_have_count(1)
        expect(gm.top.locator(".shape.proposed")).to_have_count(0)

        wifi.is_up.clear()
        gm.shows(".cameras", "In use, but away")
        gm.shows(".tray", "Camera away")
        gm.is_usable("gm-cameras")
        page.evaluate("opened.at(-1).getTracks()[0].stop()")  # as when another app takes the camera
        wifi.is_up.set()
        gm.shows(".tray", "Ready")
        page.wait_for_function("() => opened.length > 1")
        assert gm.view()["rolls"] == []
        gm.send("throw", dice=[{"face": 4}, {"face": 5}])
        gm.shows(".camera-page", "Last roll")

        held, dimmed_iso = page.evaluate(_HOLD, {"min": 0.1, "max": 5})
        assert (held["exposureMode"], held["focusMode"], held["settled"]) == ("manual", "manual", 7)
        assert abs(held["exposureTime"] - 200) < 1
        assert abs(held["focusDistance"] - 0.35) < 0.03
        assert 630 < held["iso"] < 1000
        assert abs(2 * dimmed_iso - held["iso"]) <= 1
        assert page.evaluate(_HOLD, {"min": 1, "max": 5})[0]["focusMode"] == "continuous"
