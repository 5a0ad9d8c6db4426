"""How a game describes its cards to the card library, the editor and the printer."""
