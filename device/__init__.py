"""Cameras, the camera process, buttons and LEDs."""
