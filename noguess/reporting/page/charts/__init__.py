"""The page's charts, as inline SVG that takes its colours from the page's theme."""
