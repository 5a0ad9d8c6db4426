"""What throws, cards and presses mean in the RPG."""
