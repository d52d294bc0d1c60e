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

mirrored: Callable[[int], int] = _instruction(
    lambda builder, mask: builder.lshr(builder.bitreverse(mask), mask.type(32))
)
"""A line's mask, of 32 bits at most, read from the other end."""

wide: Callable[[int], int] = _instruction(lambda _builder, mask: mask)
"""The same number in 64 bits: numba compiles a callee anew for each type or constant it gets."""


def _declare_only_if(_typing: Any, _condition: Any, _mask: Any) -> Any:
    def generate(_context: Any, builder: Any, _signature: Any, arguments: Any) -> Any:
        condition, mask = arguments
        return builder.and_(builder.sext(condition, mask.type), mask)

    return types.int64(types.boolean, types.int64), generate


only_if: Callable[[bool, int], int] = intrinsic(_declare_only_if)
"""The mask if the condition holds, else 0, with no branch to mispredict."""
