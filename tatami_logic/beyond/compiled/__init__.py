"""The hot loops of line-fill and what-if."""
