"""What laying a card and pressing a button mean."""
