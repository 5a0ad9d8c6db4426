"""One folder for each game. Only `overtable` imports them."""
