"""How this package's functions are compiled and cached."""

import zlib
from collections.abc import Callable
from pathlib import Path
from typing import Any, TypeVar, cast

from numba import njit

Function = TypeVar("Function", bound=Callable[..., Any])

_HERE = Path(__file__).parent
_SOURCES = [*sorted(_HERE.glob("*.py")), _HERE.parent / "terms.py", _HERE.parent / "room.py"]
_STAMP = zlib.crc32(b"".join(source.read_bytes() for source in _SOURCES))
_INNER = {"no_cpython_wrapper": True, "no_cfunc_wrapper": True, "error_model": "numpy"}


def inner(function: Function) -> Function:
    """Compile a function that only compiled code calls."""
    return cast(Function, njit(**_INNER)(function))


def inlined(function: Function) -> Function:
    """As `inner`, for a few lines in a hot loop."""
    return cast(Function, njit(forceinline=True, **_INNER)(function))


def spliced(function: Function) -> Function:
    """As `inner`, for a thin layer over much code, which numba would otherwise optimise again."""
    return cast(Function, njit(inline="always", **_INNER)(function))


def entry(function: Function) -> Function:
    """Compile a function that Python calls. It frees the GIL, and is cached where it can be."""
    # Numba misses edits to a callee in another file, so the cache's name covers every source.
    function.__qualname__ += f"_{_STAMP:08x}"
    try:
        return cast(Function, njit(cache=True, nogil=True, error_model="numpy")(function))
    except RuntimeError:  # no cache folder is writable
        return cast(Function, njit(nogil=True, error_model="numpy")(function))
