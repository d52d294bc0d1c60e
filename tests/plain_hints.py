"""Follows a hint's sentence as a player would, on sets, sharing nothing with the product."""

import re
from functools import cache

import plain_beyond as plain

DEDUCTION = re.compile(
    r"(?:line-fill on (\w+ \d+)|what-if) rules out "
    r"((?:(?:\d in r\d+c\d+|r\d+c\d+|\d)(?:, | and )?)+)"
)
REMOVAL = re.compile(r"(\d) in r(\d+)c(\d+)|r(\d+)c(\d+)|(\d)")


def named_deductions(sentence, mark):
    """In order: each one's line, or "" for what-if, and the candidates that it rules out."""
    for line, listed in DEDUCTION.findall(sentence):
        removals = []
        for number, row, column, lone_row, lone_column, lone_number in REMOVAL.findall(listed):
            square = int(row or lone_row or mark[0]), int(column or lone_column or mark[1])
            removals.append((square, int(number or lone_number or mark[2])))
        yield line, removals


def pencil_marks(room, written, without):
    """What the written numbers leave each square, with no further number written."""
    can = {square: set(range(1, room.mat_length + 1)) for square in room.squares}
    counted = list(room.mats)
    for line in room.lines:
        rest = [at for at in line.squares if not set(room.mat_of[at]) <= set(line.squares)]
        if "line-full" not in without:
            counted.append(line.squares)
        if "mat-supply" not in without and len(rest) < len(line.squares):
            counted.append(rest)
    for squares in counted:
        held = [written.get(square) for square in squares]
        full = {number for number in held if held.count(number) == len(held) // room.mat_length}
        for square in squares:
            can[square] -= full
    for square, number in written.items():
        for other in room.neighbours(square):
            can[other].discard(number)
    return can | {square: {number} for square, number in written.items()}


def can_be_filled(room, line, can):
    """As `plain.ways_to_fill`, but quick enough for a line with few numbers written."""
    squares = line.squares

    @cache
    def fills(place, used, last, in_mat):
        if place == len(squares):
            return True
        if squares[place - 1] not in room.mat_of[squares[place]]:
            in_mat = frozenset()
        return any(
            fills(place + 1, tuple(sorted((*used, number))), number, in_mat | {number})
            for number in can[squares[place]] - in_mat - {last}
            if used.count(number) < line.quota
        )

    return fills(0, (), None, frozenset())


def is_contradicted(room, can, without):
    try:
        plain.deduced(room, can, without)
    except plain.Contradiction:
        return True
    return False


def can_be_followed(sentence, room, written, mark, without=()):
    """Whether each deduction that it names holds in its turn, and then the number follows."""
    can, lines = pencil_marks(room, written, without), {line.name: line for line in room.lines}
    for line, removals in named_deductions(sentence, mark):
        for square, number in removals:
            supposed = can | {square: {number}}
            if line and can_be_filled(room, lines[line], supposed):
                return False
            if not line and not is_contradicted(room, supposed, without):
                return False
        for square, number in removals:
            can[square].discard(number)
    return plain.deduced(room, can, without)[mark[:2]] == {mark[2]}
