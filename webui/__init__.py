"""The dashboard: Flask routes, who is who, and the live stream."""
