"""How this package's functions are compiled and cached, and how their records are laid out."""

import zlib
from collections.abc import Callable
from functools import cache
from pathlib import Path
from typing import Any, Protocol, TypeVar, cast, get_type_hints

import numpy as np
from numba import njit
from numpy.typing import NDArray

Function = TypeVar("Function", bound=Callable[..., Any])
Record = TypeVar("Record", covariant=True)

_PACKAGE = Path(__file__).parent.parent
_SOURCES = [*sorted(_PACKAGE.rglob("compiled/*.py")), _PACKAGE / "terms.py", _PACKAGE / "room.py"]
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


class Records(Protocol[Record]):
    """A numpy array of records, as mypy should see it."""

    def __len__(self) -> int: ...

    def __getitem__(self, index: int, /) -> Record: ...


@cache
def dtype_of(record: type) -> np.dtype[np.void]:
    """The layout of a class whose fields are `Annotated[type, numpy type]`, with a shape if any."""
    hints = get_type_hints(record, include_extras=True)
    fields = np.dtype([(name, *hint.__metadata__) for name, hint in hints.items()], align=True)
    return np.dtype((np.record, fields))  # so that Python too reads fields as attributes


def new_records(
    record: type[Record], count: int = 1, allocate: Callable[..., Any] = np.zeros
) -> Records[Record]:
    return cast("Records[Record]", allocate(count, dtype_of(cast(type, record))))


def field_rows(records: Records[object], *names: str, count: int | None = None) -> "zip[Any]":
    """These fields of the first `count` records as Python values, far quicker than one by one."""
    array = cast("NDArray[np.void]", records)[:count]
    return zip(*[array[name].tolist() for name in names], strict=True)
