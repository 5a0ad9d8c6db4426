"""Adventures: their files, how one is played, and how hard its fights are."""
