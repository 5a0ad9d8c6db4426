"""Raw presses in, LED levels out."""
