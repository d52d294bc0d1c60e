"""Single cells and rows, as JSON, spreadsheets and typists write them."""

import re
import unicodedata
from typing import Any

import msgspec

Cells = list[list[str]]

OR_STOP = "|(?!)"
"""Ends a possessive group. Before Python 3.11.5, a round that fails would keep what it took."""
BLANKS = frozenset(["", *"._-0*xX·•×–—□", "-1", "null", "None", "NaN", "nan"])
_SPREADSHEET_DIGIT = re.compile(r"[0-9]([.,]00?|(\.0+)?E\+00)")
_CELL_BREAK = re.compile(r"\s*+,\s*|\s+")
_SIDES = re.compile(r"\s*+([0-9]{1,3})\s*+(?:[xX×]|by)\s*+([0-9]{1,3})\s*+")
DATE = re.compile(r"\b((19|20)\d\d[-/]\d\d[-/]\d\d|\d\d?/\d\d?/\d{4})\b")
ROUNDED_NUMBER = re.compile(
    r"(?<![\w.,])[1-9](?:[.,][0-9]{1,20})?[Ee]\+?(?:1[1-9]|[2-9][0-9]|[1-9][0-9]{2})\b"
)
"""How a spreadsheet shows a long run of digits that it took for a number."""
_ZEROED_NUMBER = re.compile(r"[0-9]{15}0{3,}+|[0-9]{17}0{10,}+")
_AS_A_NUMBER_IS_SHOWN = re.compile(r"[.,]00?$|,(?=[0-9]{3}\b)")


def cell_text(value: Any, what: str) -> str:
    if value is None:
        return ""
    if isinstance(value, bool) or not isinstance(value, str | int | float):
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
    """From 5, 5.0 or "5"; None for nothing."""
    if value is None or type(value) is int:
        return value
    text = cell_text(value, what) if isinstance(value, str | float) else "?"
    if match := re.fullmatch(r"([-+]?[0-9]{1,18})(?:[.,]0{1,2}|E\+00)?", text):
        return int(match[1])
    if text.lower() in ("", "null", "none", "na", "n/a", "nan", "-"):
        return None
    raise ValueError(f"{what}: expected a whole number, not {shown(value)}")


def as_count(value: Any) -> int | None:
    """None for anything but a whole number from 0 up."""
    try:
        count = whole_number(value, "")
    except ValueError:
        return None
    return None if count is None or count < 0 else count


def as_sides(value: Any) -> tuple[int, int] | None:
    """From "6x9", [6, 9] or an object with two numbers."""
    if isinstance(value, dict):
        value = list(value.values())
    if isinstance(value, str) and (match := _SIDES.fullmatch(value)):
        value = match.groups()
    if not isinstance(value, list | tuple) or len(value) != 2:
        return None
    one, other = map(as_count, value)
    return None if one is None or other is None else (one, other)


def refuse_rounded(value: Any, what: str, marks: frozenset[str], shortest: int) -> None:
    """A spreadsheet keeps 15 digits of a number. `marks` are those that the user has named."""
    if isinstance(value, list) and len(value) == 1:
        value = value[0]
    if isinstance(value, list | dict):
        return
    text = str(value).strip()
    advice = "Format its cells as text and enter them again"
    if ROUNDED_NUMBER.fullmatch(text):
        raise ValueError(f"{what}: a spreadsheet has rounded the digits to {text}. {advice}")
    digits = _AS_A_NUMBER_IS_SHOWN.sub("", text)
    if len(digits) >= shortest and _ZEROED_NUMBER.fullmatch(digits) and "0" not in marks:
        raise ValueError(
            f"{what}: all but its first digits are 0, as when a spreadsheet has rounded them. "
            f"{advice}; or if the zeros are blank squares, give --marks cleared=0"
        )


def unpacked(value: Any, width: int = 0) -> Any:
    """A grid that was packed into one text, as JSON or as rows with a mark between them.

    Spaces at the ends of the rows are blank squares, if that makes them all `width` long.
    """
    if not isinstance(value, str):
        return value
    if value.lstrip().startswith("["):
        try:
            return msgspec.json.decode(value.replace("'", '"').replace("None", "null"))
        except (ValueError, RecursionError):
            return value
    if "\n" in value.strip():
        return value.strip("\r\n").replace("\r", "").split("\n")
    *whole, last = re.split("[/|;]", value)
    has_blanks = any(" " in row for row in whole) or len(last) == width
    if has_blanks and set(map(len, whole)) == {width} and 0 < len(last) <= width:
        return [*whole, last]
    rows = [row.strip() for row in re.split("[/|;]", value.strip().strip("/|;"))]
    if len(rows) == 1:
        rows = split_cells(value)
        if len(rows) == len(value.strip()) or min(map(len, rows), default=0) < 2:
            return value
    return rows


def split_cells(row: str) -> list[str]:
    """By commas or spaces if the row has them; else a cell for each character."""
    row = unicodedata.normalize("NFKC", row).strip()
    cells = _CELL_BREAK.split(row)
    return cells if len(cells) > 1 else list(row)


def number_cells(row: Any, width: int, what: str) -> list[str]:
    """A row of one-character numbers. In a text just as wide as the board, a space is a blank."""
    if isinstance(row, list):
        return [cell_text(value, what) for value in row]
    if not isinstance(row, str):
        raise ValueError(f"{what}: expected a row of squares, not {shown(row)}")
    if len(row) == width and "," not in row:
        return [cell_text(mark, what) for mark in row]
    cells = split_cells(row)
    return cells if "," in row or len(cells) == width else [mark for cell in cells for mark in cell]


def flattened(rows: list[Any]) -> list[Any]:
    return [cell for row in rows for cell in (row if isinstance(row, list) else [row])]


def cut(cells: list[Any], width: int) -> Cells:
    return [cells[start : start + width] for start in range(0, len(cells), width)]
