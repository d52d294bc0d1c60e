"""Records: how a class with annotated fields is laid out in a numpy array."""

from collections.abc import Callable
from functools import cache
from typing import Any, Protocol, TypeVar, cast, get_type_hints

import numpy as np
from numpy.typing import NDArray

Record = TypeVar("Record", covariant=True)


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


def field_lists(records: Records[object], *names: str, count: int | None = None) -> list[list[Any]]:
    """These fields of the first `count` records as Python values, far quicker than one by one.

    A field that is an array gives tuples.
    """
    array = cast("NDArray[np.void]", records)[:count]
    columns = (array[name].T.tolist() for name in names)
    return [
        list(zip(*column, strict=True)) if array[name].ndim > 1 else column
        for name, column in zip(names, columns, strict=True)
    ]


def field_rows(records: Records[object], *names: str, count: int | None = None) -> "zip[Any]":
    return zip(*field_lists(records, *names, count=count), strict=True)
