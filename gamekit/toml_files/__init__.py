"""TOML files that people write by hand, read so that every problem has its place."""
