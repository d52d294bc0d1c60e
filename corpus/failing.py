"""Make boards of each failing verdict, by spoiling generated ones as a careless maker might."""

import json
import sys
from collections.abc import Callable, Iterator
from itertools import islice
from pathlib import Path

from tatami_logic import SCHEDULE, Board, Level, Verdict, check, generate

Spoiler = Callable[[Board], Board]


def unchanged(board: Board) -> Board:
    return board


def dropping_every(step: int) -> Spoiler:
    return lambda board: board.with_numbers((*number, 0) for number in list(board.numbers)[::step])


def mistyped(board: Board) -> Board:
    square, number = next(iter(board.numbers.items()))
    return board.with_numbers([(*square, number % board.room.mat_length + 1)])


def doubled(board: Board) -> Board:
    square, number = next(iter(board.numbers.items()))
    return board.with_numbers([(*board.room.neighbours(square)[0], number)])


# The verdict, how many, the level (None for a room large enough to outlast the search), and how.
RECIPES: list[tuple[Verdict, int, int | None, Spoiler]] = [
    (Verdict.STUCK, 1, 3, unchanged),
    (Verdict.STUCK, 3, 12, unchanged),
    (Verdict.AMBIGUOUS, 1, 4, dropping_every(99)),
    (Verdict.AMBIGUOUS, 2, 20, dropping_every(99)),
    (Verdict.UNSOLVABLE, 1, 7, doubled),
    (Verdict.UNSOLVABLE, 2, 31, mistyped),
    (Verdict.UNKNOWN, 1, None, dropping_every(3)),
]


def records() -> Iterator[dict[str, object]]:
    for verdict, count, level, spoil in RECIPES:
        shape = SCHEDULE[level].shape if level else (27, 27, 3)
        made = generate(Level(*shape), 500, seed=f"failing/{level}", unique_only=spoil is unchanged)
        boards = (board for board in map(spoil, made) if check(board).verdict is verdict)
        for number, board in enumerate(islice(boards, count), 1):
            name = f"{verdict}{level or ''}-{number}"
            yield {"id": name, "level": level, "mats": board.mats, "givens": board.givens}


if __name__ == "__main__":
    lines = (json.dumps(record, separators=(",", ":")) + "\n" for record in records())
    Path(sys.argv[1]).write_text("".join(lines), "utf-8")
