"""Boards drawn with walls, in ASCII or box-drawing characters."""

import re
import unicodedata
from math import gcd

from tatami_logic.room import MAX_SIDE

from .cells import Cells

_BOXES = [chr(code) for code in range(0x2500, 0x2580)]
_THIN, _THICK = "─│┄┆┈┊╌╎", "━┃═║"
_BORDER = re.compile(r"\s*[-+=][-+= ]*")


def _ascii(box: str) -> str:
    words = unicodedata.name(box).split()
    if "AND" in words:
        return "+"
    return "-" if "HORIZONTAL" in words else "|" if "VERTICAL" in words else "+"


_TO_ASCII = str.maketrans({box: _ascii(box) for box in _BOXES})


def starts_drawing(line: str, following: str) -> bool:
    top, first_row = line.translate(_TO_ASCII), following.translate(_TO_ASCII).strip()
    return (
        bool(_BORDER.fullmatch(top)) and len(first_row) > 2 and first_row[0] == first_row[-1] == "|"
    )


def drawing_length(lines: list[str], start: int) -> int:
    """Rows of squares alternate with rows of walls, which may be blank."""
    end = start + 1
    while end < len(lines) and lines[end].translate(_TO_ASCII).lstrip().startswith("|"):
        end += 2
    return min(end, len(lines)) - start


def read_drawing(lines: list[str]) -> tuple[Cells, Cells]:
    """The mats' labels and the givens."""
    if len(lines) > 2 * MAX_SIDE + 1:
        raise ValueError(f"the drawing has more than {MAX_SIDE} rows, which is the limit")
    text = "\n".join(lines)
    if any(thick in text for thick in _THICK):  # then thin lines only part the squares of a mat
        text = text.translate(dict.fromkeys(map(ord, _THIN), " "))
    lines = text.translate(_TO_ASCII).split("\n")
    left, right = lines[1].find("|"), lines[1].rfind("|")
    lines = [line.ljust(right + 1)[left:] for line in lines]
    for row, line in enumerate(lines[1::2], 1):
        if not line.startswith("|") or len(line.rstrip()) != right - left + 1:
            raise ValueError(f"row {row} of the drawing doesn't line up with its outer walls")
    if len(lines) % 2 == 0 or not _BORDER.fullmatch(lines[-1]):
        raise ValueError("the drawing has no bottom wall; rows of squares and of walls take turns")
    posts = [at for line in lines for at, mark in enumerate(line) if mark in "|+"]
    posts += [at for at, mark in enumerate(lines[0][: right - left]) if mark == " "]
    pitch = gcd(*posts)
    if pitch < 2 or (right - left) // pitch > MAX_SIDE:
        raise ValueError(f"the drawing's walls don't mark out up to {MAX_SIDE} equal columns")
    starts = range(0, right - left, pitch)
    for row, line in enumerate(lines[1::2], 1):
        if stray := [at // pitch for at in starts if line[at] not in " |:¦.·"]:
            raise ValueError(
                f"row {row} of the drawing has a mark between columns {stray[0]} and {stray[0] + 1}"
            )
    givens = [[line[at + 1 : at + pitch].strip() for at in starts] for line in lines[1::2]]
    return _labels(lines, starts, pitch), givens


def _labels(lines: list[str], starts: range, pitch: int) -> Cells:
    labels: Cells = []
    for row, (above, line) in enumerate(zip(lines[::2], lines[1::2], strict=False)):
        labels.append([])
        for column, at in enumerate(starts):
            joins_left = column > 0 and line[at] != "|"
            joins_up = row > 0 and not above[at + 1 : at + pitch].strip(" .·")
            if joins_left and joins_up:
                raise ValueError(
                    f"mats: the mat at r{row + 1}c{column + 1} is bent; is a wall missing?"
                )
            own = f"{row},{column}"
            labels[row].append(
                labels[row][-1] if joins_left else labels[row - 1][column] if joins_up else own
            )
    return labels
