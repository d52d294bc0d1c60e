"""Lengths of time as people write them."""

import re
from typing import Any

from tatami_logic.difficulty.timing import MOST_SECONDS

from .cells import shown

_CLOCK_TIME = re.compile(r"(?:([0-9]{1,6}):)?([0-9]{1,6}):([0-5][0-9](?:[.,][0-9]+)?)")


def read_clock(value: Any) -> float | None:
    """Read a board's clock, in seconds. Returns None if it has none."""
    if value in (None, ""):
        return None
    seconds: float = value if type(value) in (int, float) else typed_seconds(str(value))
    if not 0 < seconds <= MOST_SECONDS:
        raise ValueError(f"expected seconds above 0 and up to {MOST_SECONDS:,}, not {shown(value)}")
    return int(seconds) if seconds % 1 == 0 else seconds


def typed_seconds(text: str) -> float:
    """Read 95.5, 95,5, 95.5 s or 1:35.5. Returns 0 for what is no time."""
    if re.fullmatch(r"[1-9][0-9]{0,2},[0-9]{3}", text):
        raise ValueError(
            f"in {text!r} the comma could mark decimals or thousands; write it without"
        )
    number = re.sub(r"s(ec(ond)?s?)?$", "", text).strip().replace(",", ".")
    if clock := _CLOCK_TIME.fullmatch(number):
        return int(clock[1] or 0) * 3600 + int(clock[2]) * 60 + float(clock[3])
    try:
        return float(number)
    except ValueError:
        return 0
