"""A Raspberry Pi camera, through picamera2."""

from device.camera.pi.camera import PiCamera

__all__ = ["PiCamera"]
