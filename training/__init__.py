"""Draws pictures of dice and trains the reader on them: `python -m training`."""
