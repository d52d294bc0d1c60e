"""The generator and the repair."""
