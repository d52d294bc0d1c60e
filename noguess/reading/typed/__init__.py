"""Grids and drawings as people type them, with titles among them."""
