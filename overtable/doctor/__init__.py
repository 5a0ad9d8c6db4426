"""Tests each part of the kit, and says how to mend it."""
