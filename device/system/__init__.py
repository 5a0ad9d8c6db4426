"""Power, the hotspot and the watchdog."""
