"""How this package is compiled."""

from noguess_core.compiling.decorators import Entries, inlined, inner
from noguess_core.compiling.records import Records, dtype_of

__all__ = ["Records", "dtype_of", "entry", "inlined", "inner"]

entry = Entries(__file__, "compiled/*.py", "game/rules.py")
