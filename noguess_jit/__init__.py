"""How both libraries compile and cache their hot loops. It is no part of their interface."""

import zlib
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from pathlib import Path
from typing import Any, TypeVar, cast

from numba import config, njit

from .caching import CheckedCache
from .linking import EntryCompiler, InnerCompiler, VectorisingCompiler

Function = TypeVar("Function", bound=Callable[..., Any])

config.DISABLE_JIT = False  # the loops use machine instructions, and can't run as Python
# Nothing is allocated and no array expression is used, so those parts of numba are left out.
_LEAN = {"_nrt": False, "no_rewrites": True, "no_cfunc_wrapper": True, "error_model": "numpy"}
_INNER = _LEAN | {"no_cpython_wrapper": True, "pipeline_class": InnerCompiler}


def inner(function: Function) -> Function:
    """Compile a function that only compiled code calls."""
    return cast(Function, njit(**_INNER)(function))


def inlined(function: Function) -> Function:
    """As `inner`, for a few lines in a hot loop."""
    return cast(Function, njit(forceinline=True, **_INNER)(function))


class Entries:
    """Compiles the functions that Python calls. They free the GIL, and are cached if possible."""

    def __init__(self, jit_file: str, *patterns: str) -> None:
        # Numba misses edits to a callee in another file, so the cache's name covers every source.
        folder = Path(jit_file).parent.parent
        sources = sorted(path for pattern in patterns for path in folder.glob(pattern))
        sources += sorted(Path(__file__).parent.glob("*.py"))
        self._stamp = zlib.crc32(b"".join(source.read_bytes() for source in sources))

    def vectorised(self, function: Function) -> Function:
        """For an entry that is measured to run faster so."""
        return self(function, VectorisingCompiler)

    def __call__(self, function: Function, compiler: type = EntryCompiler) -> Function:
        function.__qualname__ += f"_{self._stamp:08x}"
        compiled = njit(nogil=True, pipeline_class=compiler, **_LEAN)(function)
        with suppress(RuntimeError):  # no cache folder is writable
            compiled._cache = CheckedCache(function)
            compiled.compile = partial(compiled._cache.in_turn, compiled.compile)
        return cast(Function, compiled)
