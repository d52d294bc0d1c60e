"""Rooms, boards, the three rules, symmetry and drawing."""
