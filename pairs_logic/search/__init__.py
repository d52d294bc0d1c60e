"""Clearing lines, best scores, and the move that lost a game."""
