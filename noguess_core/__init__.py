"""What the two libraries share. It is no part of their interface."""
