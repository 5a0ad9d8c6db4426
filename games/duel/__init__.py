"""The duel: two players with real cards, by the Epic Card Game's rules."""
