"""How this package is compiled."""

from noguess_jit import Entries, inlined, inner
from noguess_jit.records import Records, dtype_of, field_lists, field_rows, new_records

__all__ = [
    "Records",
    "dtype_of",
    "entry",
    "field_lists",
    "field_rows",
    "inlined",
    "inner",
    "new_records",
]

entry = Entries(__file__, "**/compiled/*.py", "terms.py", "room.py")
