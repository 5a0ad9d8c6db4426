"""The duel at the table: what cards and presses mean, and what screens and lights show."""
