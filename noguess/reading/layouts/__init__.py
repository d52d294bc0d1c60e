"""A module for each layout, and what they share. A layout returns its warnings as `Notice`s."""
