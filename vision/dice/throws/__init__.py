"""Follows a tray over time, and reports each throw once."""
