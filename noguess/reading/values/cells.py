"""Single cells and rows, as JSON, spreadsheets and typists write them."""

import re
import unicodedata
from typing import Any

import msgspec

BLANKS = frozenset(["", *"._-0*xX"])
DIGITS = frozenset("123456789")
_SPREADSHEET_DIGIT = re.compile(r"[0-9]([.,]00?|(\.0+)?E\+00)")
_CELL_BREAK = re.compile(r"\s*+,\s*|\s+")
_SIDES = re.compile(r"\s*+([0-9]{1,3})\s*+[xX×]\s*+([0-9]{1,3})\s*+")
ROUNDED_NUMBER = re.compile(r"[1-9](?:[.,][0-9]{1,20})?[Ee]\+?(?:1[1-9]|[2-9][0-9]|[1-9][0-9]{2})")
"""How a spreadsheet shows a long run of digits that it took for a number."""
_ZEROED_NUMBER = re.compile(r"[0-9]{15}0{3,}+|[0-9]{17}0{10,}+")
_AS_A_NUMBER_IS_SHOWN = re.compile(r"[.,]00?$|,(?=[0-9]{3}\b)")


def cell_text(value: Any, what: str) -> str:
    """Return a square's mark as text, with nothing for an empty cell."""
    if value is None:
        return ""
    if type(value) not in (str, int, float):
        raise ValueError(f"{what}: expected a number or a text for a square, not {shown(value)}")
    text = str(value).strip()
    if len(text) < 2 and text.isascii():
        return text
    text = unicodedata.normalize("NFKC", text)
    if isinstance(value, float):
        return text.removesuffix(".0")
    return text[0] if _SPREADSHEET_DIGIT.fullmatch(text) else text


def shown(value: Any) -> str:
    text = msgspec.json.encode(value).decode()
    return text if len(text) <= 40 else f"{text[:37]}..."


def whole_number(value: Any, what: str) -> int | None:
    """Read 5, 5.0 or "5". Returns None for nothing."""
    if value is None or type(value) is int:
        return value
    text = cell_text(value, what) if isinstance(value, str | float) else "?"
    if match := re.fullmatch(r"([-+]?[0-9]{1,18})(?:[.,]0{1,2}|E\+00)?", text):
        return int(match[1])
    if text.lower() in ("", "null", "none", "na", "n/a", "nan", "-"):
        return None
    raise ValueError(f"{what}: expected a whole number, not {shown(value)}")


def as_count(value: Any) -> int | None:
    """Return a whole number from 0 up, and None for anything else."""
    try:
        count = whole_number(value, "")
    except ValueError:
        return None
    return None if count is None or count < 0 else count


def as_sides(value: Any) -> tuple[int, int] | None:
    """Read "6x9" or [6, 9]. Returns None for anything else."""
    if isinstance(value, str) and (match := _SIDES.fullmatch(value)):
        value = list(match.groups())
    if not isinstance(value, list) or len(value) != 2:
        return None
    one, other = map(as_count, value)
    return None if one is None or other is None else (one, other)


def is_words(value: Any) -> bool:
    """Return whether a value is a text that starts with a letter, and so is no figure."""
    return isinstance(value, str) and value.lstrip()[:1].isalpha()


def refuse_rounded(text: str, what: str, marks: frozenset[str], shortest: int) -> None:
    """Refuse digits of which a spreadsheet kept only 15. `marks` are the declared blanks."""
    advice = "Format its cells as text and enter them again"
    if ROUNDED_NUMBER.fullmatch(text.strip()):
        raise ValueError(f"{what}: a spreadsheet has rounded the digits to {text}. {advice}")
    digits = _AS_A_NUMBER_IS_SHOWN.sub("", text.strip())
    if len(digits) >= shortest and _ZEROED_NUMBER.fullmatch(digits) and "0" not in marks:
        raise ValueError(
            f"{what}: all but its first digits are 0, as when a spreadsheet has rounded them. "
            f"{advice}; or if the zeros are blank squares, give --marks cleared=0"
        )


def refuse_two_blanks(marks: list[str], what: str, declared: frozenset[str], advice: str) -> None:
    """Refuse a grid with two marks for a blank, as one of them may mean something else."""
    blanks = [mark for mark in dict.fromkeys(marks) if mark not in DIGITS and mark not in declared]
    if len(blanks) > 1:
        one, other = (mark or "null" for mark in blanks[:2])
        raise ValueError(f"{what}: it has both {one} and {other}; {advice.format(one, other)}")


def decoded(text: str) -> Any:
    """Return the list that a cell holds as JSON, or else the text as it is."""
    if not text.lstrip().startswith("["):
        return text
    try:
        return msgspec.json.decode(text)
    except ValueError:
        return text


def unpacked(text: str) -> Any:
    """Return the rows of a grid that was packed into one text, or the text if it has no rows."""
    if "\n" in text.strip():
        return decoded(text) if "[" in text else text.strip("\r\n").splitlines()
    if "/" in text:
        return text.removesuffix("/").split("/")
    return decoded(text)


def split_cells(row: str) -> list[str]:
    """Split a row at its commas or spaces if it has any, and else into its characters."""
    row = unicodedata.normalize("NFKC", row).strip()
    cells = _CELL_BREAK.split(row)
    return cells if len(cells) > 1 else list(row)


def cut(cells: list[Any], width: int) -> list[list[Any]]:
    return [cells[start : start + width] for start in range(0, len(cells), width)]
