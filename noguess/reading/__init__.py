"""From files to records. Every layout is first turned into the fields of a clean JSON record."""
