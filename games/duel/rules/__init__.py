"""The Epic Card Game duel. `referee.apply` is the way in."""
