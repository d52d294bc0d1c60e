"""Limits on what is read. Those on boards and deals themselves are in the two libraries."""

MB = 1 << 20

RECORD_LENGTH = 8 * MB
"""One JSON record or one line. The proof of a 30×30 board takes about a twentieth of it."""
NESTING = 200
WHOLE_FILE = 128 * MB
"""A JSON document or a table, which can't be streamed as JSON lines are."""
JSON_PARTS = 16_000_000
"""Texts and arrays in one document, with an object counted as four."""
ROWS = 5_000_000
"""In a table, a log or an array."""
BLANK_STRETCH = 16 * MB
SAVED_REPORT = 1024 * MB
"""A results.json takes about a kilobyte for each board."""
GRID_FILE = 8 * MB
"""Text grids, drawings, sheets and XML."""
GRID_LINE = 1 << 18
WORKBOOK_CELLS = 20_000_000
"""In all its sheets, with the empty ones before the last of each row."""
CONFIG_FILE = MB
ID_LENGTH = 1000
LEVEL = 1_000_000
IDS_COMPARED = 2_000_000
"""Ids after this many are still compared with these, but not with each other."""
ENTRIES = 100_000
CSV_COLUMNS = 16_384
"""As many as a spreadsheet takes."""
