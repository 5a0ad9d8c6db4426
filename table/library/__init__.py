"""Decks as people write them: in a spreadsheet, in TOML, or in the card editor.

All three hold a card in one *plain* form, a dict of the slots that its game's `DeckFormat` lists.
"""
