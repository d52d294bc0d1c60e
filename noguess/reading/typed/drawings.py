"""Boards drawn with walls, in ASCII or box-drawing characters."""

import re
import unicodedata
from math import gcd
from typing import NamedTuple

from tatami_logic.model.room import MAX_SIDE

from .grids import Block, Cells

_BOXES = [chr(code) for code in range(0x2500, 0x2580)]
_THIN, _THICK = "─│┄┆┈┊╌╎", "━┃═║"
_BORDER = re.compile(r"\s*+[-+=][-+= ]*+")
_HAS_WALLS = re.compile("[|│┃║┆┊╎]")


def _ascii(box: str) -> str:
    words = unicodedata.name(box).split()
    if "AND" in words:
        return "+"
    return "-" if "HORIZONTAL" in words else "|" if "VERTICAL" in words else "+"


_TO_ASCII = str.maketrans({box: _ascii(box) for box in _BOXES})


class Drawing(NamedTuple):
    block: Block
    length: int
    margins: str
    """What its lines hold to the left and right of it, such as quotes or row numbers."""


def drawing_at(lines: list[str], start: int, number: int) -> Drawing | None:
    """Rows of squares alternate with rows of walls, which may be blank."""
    if not (walls := _outer_walls(lines[start : start + 3])):
        return None
    left, right = walls
    end = start + 1
    while end < len(lines) and _is_row(lines[end].translate(_TO_ASCII), left):
        end += 2
    drawn = lines[start:end]
    block = Block(number, [[""]], drawn_mats=[[""]])
    try:
        block.drawn_mats, block.rows = read_drawing([line[left:right] for line in drawn])
    except ValueError as error:
        block.problem = str(error)
    sides = [line[:left] for line in drawn] + [line[right:] for line in drawn]
    if beyond := [
        index for index, line in enumerate(drawn[1::2], 1) if _HAS_WALLS.search(line[right:])
    ]:
        block.problem = f"row {beyond[0]} of the drawing doesn't line up with its outer walls"
    return Drawing(block, len(drawn), "\n".join(side for side in sides if side.strip()))


def _outer_walls(lines: list[str]) -> tuple[int, int] | None:
    """Where a drawing starts and ends on each line, if these are its first."""
    if len(lines) < 2 or not _HAS_WALLS.search(lines[1]):
        return None
    top, first = (line.translate(_TO_ASCII) for line in lines[:2])
    left, right = first.find("|"), first.rfind("|") + 1
    # Typed rows with bars among them may stand under a ruler.
    is_typed = first[:left].strip() and "".join(lines[2:]).startswith("|", left)
    return (
        (left, right)
        if right - left > 2 and _BORDER.fullmatch(top[left:right]) and not is_typed
        else None
    )


def _is_row(line: str, left: int) -> bool:
    return line.startswith("|", left) or line.lstrip().startswith("|")


def read_drawing(lines: list[str]) -> tuple[Cells, Cells]:
    """The mats' labels and the givens."""
    if len(lines) > 2 * MAX_SIDE + 1:
        raise ValueError(f"the drawing has more than {MAX_SIDE} rows, which is the limit")
    text = "\n".join(lines)
    if any(thick in text for thick in _THICK):  # then thin lines only part the squares of a mat
        text = text.translate(dict.fromkeys(map(ord, _THIN), " "))
    lines = text.translate(_TO_ASCII).split("\n")
    left, right = lines[1].find("|"), lines[1].rfind("|")
    if left < 0:
        raise ValueError("the drawing has no outer walls")
    lines = [line.ljust(right + 1)[left:] for line in lines]
    for row, line in enumerate(lines[1::2], 1):
        if not line.startswith("|") or len(line.rstrip()) != right - left + 1:
            raise ValueError(f"row {row} of the drawing doesn't line up with its outer walls")
    if len(lines) % 2 == 0 or not _BORDER.fullmatch(lines[-1]):
        raise ValueError("the drawing has no bottom wall; rows of squares and of walls take turns")
    starts = _column_starts(lines, right - left)
    givens = [
        [line[start + 1 : start + starts.step].strip() for start in starts] for line in lines[1::2]
    ]
    return _labels(lines, starts, starts.step), givens


def _column_starts(lines: list[str], width: int) -> range:
    posts = [index for line in lines for index, mark in enumerate(line) if mark in "|+"]
    posts += [index for index, mark in enumerate(lines[0][:width]) if mark == " "]
    pitch = gcd(*posts)
    if pitch < 2 or width // pitch > MAX_SIDE:
        raise ValueError(f"the drawing's walls don't mark out up to {MAX_SIDE} equal columns")
    starts = range(0, width, pitch)
    for row, line in enumerate(lines[1::2], 1):
        if stray := [start // pitch for start in starts if line[start] not in " |:¦.·"]:
            raise ValueError(
                f"row {row} of the drawing has a mark between columns {stray[0]} and {stray[0] + 1}"
            )
    return starts


def _labels(lines: list[str], starts: range, pitch: int) -> Cells:
    labels: Cells = []
    for row, (above, line) in enumerate(zip(lines[::2], lines[1::2], strict=False)):
        labels.append([])
        for column, start in enumerate(starts):
            joins_left = column > 0 and line[start] != "|"
            joins_up = row > 0 and not above[start + 1 : start + pitch].strip(" .·")
            if joins_left and joins_up:
                raise ValueError(
                    f"mats: the mat at r{row + 1}c{column + 1} is bent; is a wall missing?"
                )
            if joins_up:
                labels[row].append(labels[row - 1][column])
            else:
                labels[row].append(labels[row][-1] if joins_left else f"{row},{column}")
    return labels
