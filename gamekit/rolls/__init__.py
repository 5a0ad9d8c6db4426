"""The flow of a roll, from call to correction, for any game with dice."""
