"""Boards, moves and lines as the terminal shows them."""

from collections.abc import Callable, Sequence

import pairs_logic as pairs
from pairs_logic import Solution
from pairs_logic.game.moves import squares_of

from ..errors import Status
from ..text import counted
from ..writing.keys import Result as Keyed
from ..writing.rows import Row

LINE_WORDS = ("with a clearing line", "with none found within the budget")

_HOW = {
    pairs.Connection.ADJACENT: "side by side",
    pairs.Connection.GAP: "across cleared squares",
    pairs.Connection.DIAGONAL: "on a diagonal",
    pairs.Connection.WRAP: "on the wrap",
}


def play_in_words(game: pairs.Game, move: str) -> str:
    """Make a legal move, and say what it did."""
    squares, rows = squares_of(move), len(game.rows)
    words = pair_words(game, game.pair(*squares)) if squares else ""
    game.play(move)
    if not squares:
        return "the live numbers are copied to the end"
    gone = rows - len(game.rows)
    result = (
        "; the board is cleared" if not game.cells else ("", "; a row goes", "; two rows go")[gone]
    )
    return words + result


def pair_words(game: pairs.Game, pair: pairs.Pair) -> str:
    is_stacked = pair.connection is pairs.Connection.ADJACENT and pair.first[0] != pair.second[0]
    how = "one above the other" if is_stacked else _HOW[pair.connection]
    return f"{game.number(pair.first)} and {game.number(pair.second)}, {how}"


def adds_left_text(left: int | None) -> str:
    return "unlimited adds" if left is None else f"{counted(left, 'add')} left"


def adds_needed_text(line: pairs.Solution) -> str:
    if line.min_adds is None:
        return line.reason
    if not line.min_adds:
        return "no add"
    return (
        f"{counted(line.min_adds, 'add')} ({'proved least: ' if line.proven else ''}{line.reason})"
    )


def board_lines(rows: Sequence[str], marked: tuple[tuple[int, int], ...] = ()) -> list[str]:
    if not rows:
        return []
    lines = [" " * 10 + "".join(f"{f'c{column}':<3}" for column in range(1, len(rows[0]) + 1))]
    for row, text in enumerate(rows, 1):
        cells = (
            f"[{mark}]" if (row, column) in marked else f" {mark} "
            for column, mark in enumerate(text, 1)
        )
        lines.append(f"{f'r{row}':>9} {''.join(cells)}")
    return [line.rstrip() for line in lines]


def line_row(result: Keyed, line: Solution, detail: Callable[[], str] | None = None) -> Row:
    """For a deal that passes if it has a clearing line."""
    is_hopeless = line.proven and not line.found
    return Row(
        result, Status.of(line.found), detail, "proved to have none" if is_hopeless else None
    )


def least_adds_text(min_adds: int | None, proven: bool) -> str:
    if min_adds is None:
        return "no line" if proven else "unknown"
    return f"{min_adds}{' proved' if proven else ' or fewer'}"


def series_rules_text(rules: pairs.Rules) -> str:
    cap = f"up to {counted(rules.max_hints, 'hint')}" if rules.max_hints else "its hints"
    hints = f"carries {cap} from level to level" if rules.hints_bank else "banks no hints"
    if rules.retry_lost_level:
        return (
            f"A run plays a lost level again, and {hints}. A level's figures are of the first try."
        )
    return f"A run ends at its first loss, and {hints}."
