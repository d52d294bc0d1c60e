"""The generator of deals."""
