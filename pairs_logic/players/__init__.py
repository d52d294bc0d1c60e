"""Simulated players, and what deals cost them."""
