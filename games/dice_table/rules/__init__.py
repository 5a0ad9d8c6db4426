"""The pure rules: what a scoring rule makes of dice, and the turns of a table that uses it."""
