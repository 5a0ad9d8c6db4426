"""Frames to sightings: dice, and when a throw has settled. Knows no game."""
