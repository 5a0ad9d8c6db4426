"""Each module here has a Flask blueprint named `routes`."""
