"""Results and records as JSON lines, CSV, tables and packs, and files replaced safely."""
