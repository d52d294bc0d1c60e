"""How this package is compiled."""

from noguess_core.compiling.decorators import Entries, inlined, inner
from noguess_core.compiling.records import Records, dtype_of, field_lists, field_rows, new_records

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

entry = Entries(__file__, "**/compiled/*.py", "model/terms.py", "model/room.py")
