"""The rules, positions, and the game in plain Python."""
