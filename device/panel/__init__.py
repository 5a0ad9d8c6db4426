"""The buttons and LEDs."""
