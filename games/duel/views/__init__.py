"""The duel as screens show it."""
