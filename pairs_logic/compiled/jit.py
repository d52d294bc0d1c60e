"""How this package is compiled and cached. Each library has its own, to stand alone."""

import zlib
from collections.abc import Callable
from pathlib import Path
from typing import Any, Protocol, TypeVar, cast, get_args, get_type_hints

import numpy as np
from numba import njit

Function = TypeVar("Function", bound=Callable[..., Any])
Record = TypeVar("Record", covariant=True)

_HERE = Path(__file__).parent
_SOURCES = [*sorted(_HERE.glob("*.py")), _HERE.parent / "rules.py"]
_STAMP = zlib.crc32(b"".join(source.read_bytes() for source in _SOURCES))
_INNER = {"no_cpython_wrapper": True, "no_cfunc_wrapper": True, "error_model": "numpy"}


class Records(Protocol[Record]):
    """An array of records, as compiled code sees it."""

    def __len__(self) -> int: ...
    def __getitem__(self, index: int, /) -> Record: ...


def dtype_of(record: type) -> np.dtype[np.void]:
    """For a class whose fields are `Annotated[type, numpy type]`, and then a shape if an array."""
    fields = get_type_hints(record, include_extras=True)
    return np.dtype([(name, *get_args(hint)[1:]) for name, hint in fields.items()], align=True)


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
