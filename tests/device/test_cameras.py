import os
import queue
import signal
import struct

import cv2
import numpy as np
import pytest

from device.camera.messages import CameraChoice
from device.camera.process import CameraProcess
from device.camera.slideshow import pictures_in
from device.camera.sources import CameraError
from device.camera.video import Video
from tests.kits import tray_with


def test_a_folder_is_shown_in_counting_order(tmp_path):
    with pytest.raises(CameraError, match="no pictures"):
        pictures_in(tmp_path)
    for name in ("roll 10.JPG", "Roll 2.png", "notes.txt", "._roll 1.jpg"):
        (tmp_path / name).touch()
    assert [path.name for path in pictures_in(tmp_path)] == [
        "Roll 2.png",
        "roll 10.JPG",
    ]


@pytest.mark.parametrize(
    ("blow", "cause"), [(signal.SIGKILL, "died"), (signal.SIGSTOP, "stopped answering")]
)
def test_the_camera_process_is_replaced_when_it_dies_or_wedges(blow, cause, tmp_path):
    heard, photo = queue.Queue(), tmp_path / "dice.png"
    cv2.imwrite(str(photo), tray_with([4]).picture())

    def hear(status, trouble):
        if status == "failed":
            camera._silence_s = 120
        heard.put((status, trouble))

    camera = CameraProcess(CameraChoice("path", str(photo)), hear, lambda _: None, silence_s=120)
    try:
        assert [heard.get(timeout=120)[0] for _ in range(2)] == ["starting", "ok"]
        if blow == signal.SIGSTOP:
            camera._silence_s = 2  # only now, since starting may take long on a busy machine
        os.kill(camera.child.pid, blow)
        assert cause in heard.get(timeout=60)[1]
        assert heard.get(timeout=120) == ("ok", "")
        assert camera.read(photo.read_bytes())[0].faces == [4]
    finally:
        camera.close()


def test_a_phones_video_is_turned_as_its_tag_says(tmp_path):
    path, picture = tmp_path / "upright.mp4", np.zeros((48, 64, 3), np.uint8)
    picture[:, :16] = 255
    writer = cv2.VideoWriter(str(path), cv2.VideoWriter.fourcc(*"mp4v"), 10, (64, 48))
    writer.write(picture)
    writer.release()
    data = bytearray(path.read_bytes())
    quarter_turn = (0, 1 << 16, 0, -1 << 16, 0, 0, 0, 0, 1 << 30)
    struct.pack_into(">9i", data, data.index(b"tkhd") + 44, *quarter_turn)
    path.write_bytes(data)
    seen = next(Video(path).recorded()).picture
    assert (seen.shape, seen[:12].min() > 200, seen[20:].max() < 50) == ((64, 48, 3), True, True)
