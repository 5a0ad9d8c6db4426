"""Dice table: any game of d6, scored by a rule that is a small file."""
