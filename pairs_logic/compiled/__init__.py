"""The hot loops, in numba. Nothing here checks bounds: only a `Position` may come in."""
