"""Importing this gives picamera2 what libcamera's virtual camera lacks, and changes nothing else."""

import mmap
import os
import sys
from contextlib import nullcontext
from pathlib import Path
from unittest.mock import MagicMock

for unused in ("kms", "pykms", "pidng", "pidng.core", "pidng.camdefs"):  # screens and raw files
    sys.modules[unused] = MagicMock()

import libcamera  # noqa: E402
from picamera2 import picamera2
from picamera2.allocators import Allocator

CABLE_OUT = Path("/run/cable-out")
"""While this exists no request goes back to the camera, which is how a dropped cable looks."""
_withheld = []


class PlainMemory(Allocator):
    """In place of a Pi's DMA heap."""

    def __init__(self):
        self._buffers, self._memory = {}, {}

    def sync(self, allocator, buffer, write):
        return nullcontext(self._memory[buffer])

    def buffers(self, stream):
        return self._buffers[stream]

    def allocate(self, libcamera_config, use_case):
        for stream in libcamera_config:
            self._buffers[stream.stream] = [
                self._yuv420(stream) for _ in range(stream.buffer_count)
            ]

    def _yuv420(self, stream):
        luma, planes = stream.stride * stream.size.height, []
        with open(os.memfd_create("frame"), "rb+") as file:
            file.truncate(stream.frame_size)
            for offset, length in [(0, luma), (luma, luma // 4), (luma * 5 // 4, luma // 4)]:
                planes.append(plane := libcamera.FrameBuffer.Plane())
                plane.fd, plane.offset, plane.length = file.fileno(), offset, length
            buffer = libcamera.FrameBuffer(planes)
            self._memory[buffer] = mmap.mmap(file.fileno(), stream.frame_size)
        return buffer


def _withhold(request):
    if CABLE_OUT.exists():
        request.acquire()
        _withheld.append(request)


def _raw_modes(camera):
    """Called as each camera opens. These are Camera Module 3's pixels."""
    camera.pre_callback = _withhold
    return [{"format": "YUV420", "size": (4608, 2592)}]


picamera2.DmaAllocator = PlainMemory
picamera2.Picamera2._get_raw_modes = _raw_modes
