"""The hot loops, in numba. Nothing here checks bounds: only validated boards may come in."""
