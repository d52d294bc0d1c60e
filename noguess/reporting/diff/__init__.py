"""What changed between two sets of boards or deals."""
