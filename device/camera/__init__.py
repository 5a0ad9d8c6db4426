"""Frame sources, and the child process that reads them."""
