"""Whether something that a layout has no use for could be a board or a deal."""

import re
import unicodedata
from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import chain, groupby
from types import NoneType
from typing import Any

from tatami_logic import BoardError, Room
from tatami_logic.model.room import MAX_MAT, MAX_SIDE

from ..model import Item, Notice, RawRecord
from .cells import DATE, OR_STOP, ROUNDED_NUMBER, cut, flattened, shown, split_cells

FEWEST_SQUARES = 16
"""Fewer, among words, are more likely a date or a count."""
_A_ROW = 9
_TOKEN = re.compile(r"[\w.*?·-]+")
_PACKED = re.compile(rf"(?<!\w)\w++(?:/\w++{OR_STOP})++")
_SOME_BLANKS = re.compile(r"[-._0]{3}")
_ROW_BREAK = re.compile(r"[\n/;]|\\n|\] ?, ?\[")
_SQUARES = re.compile(r"[-0-9._xX*?·]+")
_LONG_RUN = re.compile(r"[1-9][0-9._]{26}|(?<![\w.])[1-9]{18}")
_A_NUMBER_BY_NAME = re.compile(
    r"\b(?:seed|id|hash|version|no|number|info)\b\W{0,3}[0-9]{1,20}\b(?!/)", re.I
)
_A_RECORD = re.compile(r"""\b(?:mats|givens|areas|rows)\\?["']?\s{0,9}[:=]\s{0,9}\[""", re.I)
_WALL = re.compile(r"\+--?-?\+|(?: -){3}|[\u2500-\u257f]{3}")
_DIRECTION = re.compile(r"horiz|vert|upright|across|orient|\bdir", re.I)
_CORNER = re.compile(r"\b(r|row|y|start|corner|origin)\b", re.I)
_FIGURE = re.compile(r"[0-9]{1,4}+(?:\.[0-9]{1,3})?(?![0-9.])")
_OF_A_SQUARE = {None, *range(-1, 10)}
_POSTS = re.compile(r"[|│┃║]")


def set_aside(line: int, text: str, what: str = "title") -> Iterator[Item]:
    """Every text that isn't used comes through here. A board in a comment is switched off."""
    if not could_be_puzzle(text, even_a_row=what == "title"):
        return
    if what == "comment":
        yield Notice(line, "a comment holds what could be a board or a deal, which isn't read")
    else:
        cause = f"this {what} could hold a board or a deal, but it can't be read as one"
        yield RawRecord(line, {}, f"{cause}: {shown(' '.join(text[:200].split()))}")


def could_be_puzzle(text: str, even_a_row: bool = False) -> bool:
    if len(text) < 5:
        return False
    if surely_holds_board(text) or ROUNDED_NUMBER.search(text):
        return True
    text = _A_NUMBER_BY_NAME.sub(" ", DATE.sub(" ", unicodedata.normalize("NFKC", text)))
    runs = groupby(_TOKEN.findall(text), lambda token: _SQUARES.fullmatch(token) and len(token))
    return bool(_LONG_RUN.search(text)) or any(
        _are_rows(list(rows), even_a_row) for width, rows in runs if width
    )


def is_named_number(text: str) -> bool:
    return _A_NUMBER_BY_NAME.fullmatch(text) is not None


def _are_rows(rows: list[str], even_a_row: bool) -> bool:
    """They are of one length, and made of digits and blanks."""
    squares, is_usual_width = "".join(rows), len(rows[0]) in (1, _A_ROW)
    is_a_row = even_a_row and is_usual_width and "0" not in squares
    if len(squares) < (_A_ROW if is_a_row else FEWEST_SQUARES):
        return False
    if (digits := sum(map(str.isdigit, squares))) < 3:  # sparse givens, or just a row of dots
        return len(rows) > 2 and "." in squares and (digits > 0 or len(rows[0]) > 3)
    are_figures = "0" in squares and squares.replace(".", "", len(rows)).isdigit()
    return is_usual_width or (not are_figures and (len(rows) > 1 or squares.count(".") > 1))


def surely_holds_board(value: Any) -> bool:
    """Whether there are mats in it, in any form, or a record as text."""
    if isinstance(value, dict):
        return any(map(surely_holds_board, value.values())) or any(map(name_holds_board, value))
    if isinstance(value, list):
        return is_room(value) or any(map(surely_holds_board, value))
    return isinstance(value, str) and len(value) > 4 and _text_holds_board(value)


def name_holds_board(name: str) -> bool:
    """Mats alone may be a tiling's name."""
    return _SOME_BLANKS.search(name) is not None and surely_holds_board(name)


def _text_holds_board(text: str) -> bool:
    if _A_RECORD.search(text) or (_WALL.search(text) and len(_POSTS.findall(text)) > 3):
        return True
    tokens = _TOKEN.findall(text)
    flat = [list(labels) for labels in (*tokens, tokens) if len(labels) >= FEWEST_SQUARES]
    packed = [grid.split("/") for grid in _PACKED.findall(text)]
    lines = [split_cells(line) for line in _ROW_BREAK.split(text.strip("[] "))]
    return any(map(is_room, flat + packed)) or _has_room(tokens) or _has_room(lines)


def _has_room(rows: Sequence[Sequence[str]]) -> bool:
    """Among rows of equal width, perhaps beside givens and a solution, or a word as long."""
    for width, run in groupby(rows, len):
        alike = list(run)
        count = len(alike)
        heights = {count, count - 1, count // 2, count // 3} if width > 1 else ()
        for height in (height for height in heights if 1 < height <= MAX_SIDE):
            starts = {0, 1, height, count - height, count - height - 1}
            windows = (
                alike[start : start + height] for start in starts if 0 <= start <= count - height
            )
            beside = (alike[first :: count // height][:height] for first in (0, 1))
            if height * width >= FEWEST_SQUARES and any(map(is_room, chain(windows, beside))):
                return True
    return False


def is_room(value: Sequence[Any]) -> bool:
    """As rows, flat with any width, or as mats with a corner and a direction."""
    if len(value) < 2:
        return False
    if all(isinstance(mat, dict) and len(mat) > 1 for mat in value):
        return len(value) > 3 and all(_is_placed_mat(" ".join(mat)) for mat in value)
    if all(isinstance(row, list) or (isinstance(row, str) and row[1:]) for row in value):
        rows = [split_cells(row) if isinstance(row, str) else row for row in value[: MAX_SIDE + 1]]
        if _tiles(rows):
            return True
    if not FEWEST_SQUARES <= len(value) <= MAX_SIDE**2 or any(
        isinstance(label, list | dict) for label in value
    ):
        return False
    if all(type(label) in (int, float) and label > len(value) for label in value):
        return False  # mats are numbered from 0 or 1
    sizes = set(Counter(value).values())
    widths = range(2, MAX_SIDE + 1) if 1 < min(sizes) <= MAX_MAT else ()
    return any(_tiles(cut(list(value), width)) for width in widths if len(value) % width == 0)


def _is_placed_mat(keys: str) -> bool:
    return bool(_DIRECTION.search(keys) and _CORNER.search(keys))


def _tiles(rows: Sequence[Sequence[Any]]) -> bool:
    if (
        len(rows) < 2
        or len(rows[0]) < 2
        or not rows[1]
        or rows[0][0] not in (rows[0][1], rows[1][0])
    ):
        return False  # which spares most grids the work
    try:
        Room.of(rows)
    except BoardError:
        return False
    return len({repr(row) for row in rows}) > 1 or len(rows) * len(rows[0]) > 4  # not "12/12"


def is_grid(value: Any) -> bool:
    """Whether it is squares, rather than a word, a count or a few numbers."""
    if isinstance(value, str):
        return _is_grid_text(value)
    if not isinstance(value, list) or not value:
        return False
    if all(isinstance(row, str) and row[1:] for row in value):
        are_squares = _SQUARES.fullmatch("".join(value).replace(" ", ""))
        return bool(are_squares) or is_room(value) or could_be_puzzle(" ".join(value))
    squares = flattened(value)
    fewest = 4 if isinstance(value[0], list) else _A_ROW
    return len(squares) >= fewest and all(map(_is_square, squares))


def _is_grid_text(text: str) -> bool:
    rows = re.split("[/\n]", text.strip())
    is_squares = all(_SQUARES.fullmatch(row.replace(" ", "")) for row in rows)
    has_rows = (len(rows) > 1 and not DATE.search(text)) or text.count(".") > 3
    return (is_squares and has_rows) or could_be_puzzle(text)


def _is_square(value: Any) -> bool:
    if isinstance(value, dict | list):
        inner = value.values() if isinstance(value, dict) else value
        return 0 < len(value) <= MAX_MAT and not any(
            isinstance(part, list | dict) for part in inner
        )
    return not isinstance(value, bool) and (value is None or len(str(value)) <= 3)


def are_figures(value: Any) -> bool:
    """Such as times or scores, in a list or a text: numbers that squares couldn't hold."""
    if isinstance(value, str) and (words := _FIGURE.findall(value)):
        are_rows = len(set(map(len, words[:-1]))) == 1 and len(words[0]) > 2
        is_list = not (are_rows or _FIGURE.sub("", value).strip(" ,;|[]"))
        value = list(map(float, words)) if is_list and words[1:] else None
    numbers = flattened(value) if isinstance(value, list) else []
    if not numbers or not all(type(number) in (int, float, NoneType) for number in numbers):
        return False
    large = [number for number in numbers if number not in _OF_A_SQUARE]
    is_enough = len(set(large)) > 2 or 2 * len(large) > len(numbers)
    return (is_enough or (bool(large) and len(numbers) < FEWEST_SQUARES)) and not is_room(value)


def grids_within(value: Any) -> int:
    """How many there are in a JSON value."""
    if are_figures(value):
        return 0
    if not isinstance(value, list | dict):
        return is_grid(value)
    inner = list(value.values()) if isinstance(value, dict) else value
    are_grids = all(isinstance(item, list) and item and len(str(item[0])) > 3 for item in inner)
    return 1 if not are_grids and is_grid(value) else sum(map(grids_within, inner))
