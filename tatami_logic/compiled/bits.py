"""Single machine instructions on 64-bit masks."""

from collections.abc import Callable
from typing import Any

from numba import types
from numba.extending import intrinsic


def _instruction(emit: Callable[[Any, Any], Any]) -> Any:
    def declare(_typing: Any, _mask: Any) -> Any:
        def generate(_context: Any, builder: Any, _signature: Any, arguments: Any) -> Any:
            return emit(builder, arguments[0])

        return types.int64(types.int64), generate

    return intrinsic(declare)


count: Callable[[int], int] = _instruction(lambda builder, mask: builder.ctpop(mask))
"""How many bits are set."""

lowest: Callable[[int], int] = _instruction(
    lambda builder, mask: builder.cttz(mask, builder.icmp_signed("==", mask, mask).type(0))
)
"""The position of the lowest set bit."""
