"""From files to records. Every layout is first turned into the members of a JSON record.

The reader accounts for everything: each line, cell and member is used, is plainly not a puzzle, or
is reported. Whatever a layout doesn't use must go through `leftovers`.
"""
