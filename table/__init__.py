"""The running game: one command queue, the journal, and what each viewer may see and do."""
