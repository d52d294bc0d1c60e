"""How this package is compiled, and how its records are laid out."""

from collections.abc import Callable
from functools import cache
from typing import Any, Protocol, TypeVar, cast, get_type_hints

import numpy as np
from numpy.typing import NDArray

from noguess_jit import Entries
from noguess_jit import inlined as inlined
from noguess_jit import inner as inner

Record = TypeVar("Record", covariant=True)

entry = Entries(__file__, "**/compiled/*.py", "terms.py", "room.py")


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
