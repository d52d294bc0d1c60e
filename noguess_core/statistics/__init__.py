"""Intervals and tests. Floats are added with `fsum`, as the rounding of `sum` depends on Python."""
