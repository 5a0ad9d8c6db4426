"""The commands. Each imports its own parts, so `read` loads no server and `serve` no OpenCV."""
