"""Levels, bands and sizes as people type them. Each raises a ValueError that shows the form."""

import re
from collections.abc import Collection, Iterator, Sequence
from itertools import groupby

from .limits import LEVEL

_WHOLE_RANGE = re.compile(r"\s*([0-9]{1,9})\s*(?:[-–]\s*([0-9]{1,9})\s*)?")
_NUMBER = r"\s*([0-9]{1,12}(?:\.[0-9]+)?)\s*"


def level_numbers(text: str) -> list[int]:
    """Read '5', '1-40', '1,3,5-8', or '5-20/5' for every fifth level from 5 to 20."""
    numbers: dict[int, None] = {}
    for part in text.split(","):
        span, slash, step = part.partition("/")
        match = _WHOLE_RANGE.fullmatch(span)
        first, last = (int(match[1]), int(match[2] or match[1])) if match else (0, 0)
        is_step = not slash or (first < last and re.fullmatch(r"\s*[1-9][0-9]{0,8}\s*", step))
        if not (1 <= first <= last <= LEVEL and is_step):
            raise ValueError(f"expected levels such as 5, 1-40, 1,3,5-8 or 5-20/5, not {text!r}")
        numbers.update(dict.fromkeys(range(first, last + 1, int(step or 1))))
    return list(numbers)


def band(text: str, named: dict[str, int]) -> tuple[float, float]:
    """'LOW-HIGH', or one of the names in `named`, which has each band's lowest value."""
    if text in named:
        higher = [low for low in named.values() if low > named[text]]
        return named[text], min(higher, default=10**9) - 0.001
    match = re.fullmatch(f"{_NUMBER}[-–]{_NUMBER}", text)
    if not match or float(match[1]) > float(match[2]):
        raise ValueError(
            f"expected LOW-HIGH with the lower first, or one of {', '.join(named)}; not {text!r}"
        )
    return float(match[1]), float(match[2])


def counts(text: str) -> tuple[int, int]:
    """'3' or '1-8'."""
    match = _WHOLE_RANGE.fullmatch(text)
    if not match or int(match[1]) > int(match[2] or match[1]):
        raise ValueError(f"expected a number or LOW-HIGH, such as 1-8, not {text!r}")
    return int(match[1]), int(match[2] or match[1])


def chances(text: str) -> tuple[float, float]:
    """'0.4-0.5' or '40-50%'."""
    bare, whole = re.sub(r"(?<![0-9])\.", "0.", text.replace("%", "")), 100 if "%" in text else 1
    match = re.fullmatch(f"{_NUMBER}[-–]{_NUMBER}", bare)
    if not match or not float(match[1]) < float(match[2]) <= whole:
        raise ValueError(f"expected LOW-HIGH from 0 to 1, such as 0.4-0.5, not {text!r}")
    return float(match[1]) / whole, float(match[2]) / whole


def share(text: str) -> float:
    """'0.1' or '10%'."""
    if not (match := re.fullmatch(r"\s*([0-9]{1,9}\.?[0-9]*|\.[0-9]+)\s*(%?)\s*", text)):
        raise ValueError(f"expected a share such as 0.1 or 10%, not {text!r}")
    if float(match[1]) >= 1 and not match[2]:
        number = match[1]
        raise ValueError(
            f"{number} would mean {100 * float(number):,.0f}%; for percent, write {number}%"
        )
    return float(match[1]) / (100 if match[2] else 1)


def room_size(text: str | int) -> tuple[int, int]:
    """'8', or '6x9' for rows by columns."""
    if not (match := re.fullmatch(r"\s*([0-9]{1,9})\s*(?:[xX×]\s*([0-9]{1,9})\s*)?", str(text))):
        raise ValueError(f"expected a size such as 8 or 6x9, not {text!r}")
    return int(match[1]), int(match[2] or match[1])


def levels_text(numbers: Sequence[int]) -> str:
    """'level 5' or 'levels 1–3, 7', from numbers in order."""
    return f"level{'s' if len(numbers) > 1 else ''} {', '.join(_spans(numbers, '–'))}"


def levels_option(numbers: Sequence[int]) -> str:
    """As `level_numbers` reads them."""
    return ",".join(_spans(numbers, "-"))


def _spans(numbers: Sequence[int], dash: str) -> Iterator[str]:
    for _, stretch in groupby(enumerate(numbers), lambda pair: pair[1] - pair[0]):
        first, *rest = (number for _, number in stretch)
        yield f"{first}{dash}{rest[-1]}" if rest else str(first)


def scheduled_levels(text: str, schedule: Collection[int]) -> list[int]:
    numbers = level_numbers(text)
    if max(numbers) not in schedule:
        raise ValueError(f"the schedule runs from 1 to {len(schedule)}, not to {max(numbers)}")
    return numbers


def means(text: str) -> tuple[float, float]:
    """Read '2.5-3'."""
    match = re.fullmatch(f"{_NUMBER}[-–]{_NUMBER}", text)
    if not match or float(match[1]) >= float(match[2]):
        raise ValueError(f"expected LOW-HIGH with the lower first, such as 2.5-3, not {text!r}")
    return float(match[1]), float(match[2])
