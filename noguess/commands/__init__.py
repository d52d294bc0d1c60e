"""The commands. Each takes a Job, has its results built, and says how to lay them out."""
