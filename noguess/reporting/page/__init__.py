"""A finished analysis in; a page, a summary, JSON and CSV out. Nothing here solves."""
