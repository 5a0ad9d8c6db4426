"""Where the camera's sightings and uploaded photos enter the table."""
