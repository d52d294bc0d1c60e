"""How the hot loops are compiled and cached. Nothing outside this package imports numba."""
