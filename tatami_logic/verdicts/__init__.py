"""The check and the gate."""
