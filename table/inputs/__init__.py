"""Where sightings and presses enter the table."""
