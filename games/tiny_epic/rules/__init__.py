"""The Tiny Epic RPG. `referee.apply` is the way in."""
