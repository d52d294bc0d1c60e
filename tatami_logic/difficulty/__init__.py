"""Grades, the time model, level curves, fitting and tuning."""
