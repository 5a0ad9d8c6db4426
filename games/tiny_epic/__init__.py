"""The Tiny Epic RPG at the table: who may see and do what, and what dice, cards and buttons mean."""
