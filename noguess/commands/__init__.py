"""The commands. Each takes a Job, turns records into rows, and says how to lay them out."""
