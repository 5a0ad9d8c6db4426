"""A drawn table that stands in for the camera. `training/` draws its dice with the same code."""
