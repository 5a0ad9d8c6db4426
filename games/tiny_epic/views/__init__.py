"""The RPG as screens show it."""
