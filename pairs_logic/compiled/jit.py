"""How this package is compiled, and how its records are laid out."""

from typing import Protocol, TypeVar, get_args, get_type_hints

import numpy as np

from noguess_jit import Entries
from noguess_jit import inlined as inlined
from noguess_jit import inner as inner

Record = TypeVar("Record", covariant=True)

entry = Entries(__file__, "compiled/*.py", "rules.py")


class Records(Protocol[Record]):
    """An array of records, as compiled code sees it."""

    def __len__(self) -> int: ...
    def __getitem__(self, index: int, /) -> Record: ...


def dtype_of(record: type) -> np.dtype[np.void]:
    """For a class whose fields are `Annotated[type, numpy type]`, and then a shape if an array."""
    fields = get_type_hints(record, include_extras=True)
    return np.dtype([(name, *get_args(hint)[1:]) for name, hint in fields.items()], align=True)
