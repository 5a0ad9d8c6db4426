"""What cards and presses mean in a duel."""
