"""The decorators for hot loops. Python calls an entry, which calls `inner` functions.

`internals` compiles them several times as fast, by way of numba's private names. A numba that it
wasn't tried with never imports it, and gets only numba's documented options.
"""

import zlib
from collections.abc import Callable
from pathlib import Path
from typing import Any, TypeVar, cast

from numba import config, njit, version_info
from numba.core import event

from .watching import compile_started

Function = TypeVar("Function", bound=Callable[..., Any])

NEWEST_TRIED_NUMBA = (0, 68)
if version_info.short <= NEWEST_TRIED_NUMBA:
    from .internals import compile_entry, compile_inner
else:

    def compile_inner(function: Any, **options: Any) -> Any:
        return njit(**options)(function)

    def compile_entry(function: Any, vectorises: bool, **options: Any) -> Any:
        try:
            return njit(cache=True, **options)(function)
        except RuntimeError:  # no cache folder is writable
            return njit(**options)(function)


config.DISABLE_JIT = False  # the loops use machine instructions, and can't run as Python


class _Listener(event.Listener):  # type: ignore[misc]
    def on_start(self, started: Any) -> None:
        compile_started(bool(started.data["dispatcher"].stats.cache_path))

    def on_end(self, _ended: Any) -> None:
        pass


event.register("numba:compile", _Listener())


def inner(function: Function) -> Function:
    """Compile a function that only compiled code calls."""
    return cast(Function, compile_inner(function, error_model="numpy"))


def inlined(function: Function) -> Function:
    """As `inner`, for a few lines in a hot loop."""
    return cast(Function, compile_inner(function, error_model="numpy", forceinline=True))


class Entries:
    """Compiles the functions that Python calls. They free the GIL, and are cached if possible."""

    def __init__(self, jit_file: str, *patterns: str) -> None:
        # Numba misses edits to a callee in another file, so the cache's name covers every source.
        folder = Path(jit_file).parent.parent
        sources = sorted(path for pattern in patterns for path in folder.glob(pattern))
        sources += sorted(Path(__file__).parent.rglob("*.py"))
        self._stamp = zlib.crc32(b"".join(source.read_bytes() for source in sources))

    def vectorised(self, function: Function) -> Function:
        """For an entry that is measured to run faster so."""
        return self(function, vectorises=True)

    def __call__(self, function: Function, vectorises: bool = False) -> Function:
        function.__qualname__ += f"_{self._stamp:08x}"
        return cast(Function, compile_entry(function, vectorises, nogil=True, error_model="numpy"))
