"""Each detector turns the scene into one kind of sighting."""
