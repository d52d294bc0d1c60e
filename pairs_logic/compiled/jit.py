"""How this package is compiled."""

from noguess_jit import Entries, inlined, inner
from noguess_jit.records import Records, dtype_of

__all__ = ["Records", "dtype_of", "entry", "inlined", "inner"]

entry = Entries(__file__, "compiled/*.py", "rules.py")
