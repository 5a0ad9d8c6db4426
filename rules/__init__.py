"""The games as pure functions. No I/O, clock or chance: luck is passed in."""
