"""From files to records. Every layout is first turned into the members of a JSON record.

docs/formats.md is the grammar. A file's structure says what is a record, and each record is read
or is invalid. Nothing else in a file is searched for puzzles.
"""
