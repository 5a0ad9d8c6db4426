"""What a game is, and what games share. No I/O, clock or chance: those are passed in."""
