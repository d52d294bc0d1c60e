"""The Tatami commands. Each module has one's options, its result and its table."""
