"""noguess pairs replay, hint and solve."""

from collections.abc import Sequence
from functools import partial
from textwrap import fill

import pairs_logic as pairs
from pairs_logic.moves import square_name, squares_of

from ..errors import Exit
from ..job import Job, heading
from ..output.keys import csv_columns
from ..output.rows import Layout, Row
from ..output.terminal import counted, plain
from ..reading.model import Record
from ..results.games import (
    HintResult,
    ReplayResult,
    SolveResult,
    hint_result,
    pair_words,
    play_in_words,
    replay_result,
    solve_result,
)


def replay(job: Job) -> None:
    """Play each record's moves, and give the status, score and board, or the illegal move."""

    def work(record: Record) -> Row:
        result = replay_result(record, *pairs.replay(record.position, record.moves))
        return Row(result, Exit.of(not result.reason), partial(_ending, record, result))

    job.write(Layout(csv_columns(ReplayResult)), job.each(work, 64))
    job.sum_up("game", "legal", "with an illegal move")


def _ending(record: Record, game: ReplayResult) -> str:
    adds = counted(game.adds_left, "add")
    title = f"{heading(record)}  {game.status}  score {game.score:,}, {adds} left"
    return "\n".join(filter(None, [title, plain(game.reason or ""), *board_lines(game.rows)]))


def hint(job: Job) -> None:
    """List the legal pairs after any moves, and recommend one that keeps a clearing line open."""

    def work(record: Record) -> Row:
        game, fault = pairs.replay(record.position, record.moves)
        if fault:
            result = replay_result(record, game, fault)
            return Row(HintResult(game=result), Exit.FAILED, partial(_ending, record, result))
        sight = pairs.look(game.position)
        line = pairs.solve(game.position, budget=job.setup.pairs_budget, seed=job.setup.seed)
        advice = partial(_advice, record, game, sight, line)
        return Row(hint_result(record, game, sight, line), Exit.of(line.found), advice)

    job.write(Layout(csv_columns(HintResult)), job.each(work, 8))
    job.sum_up("position", "with a clearing line", "without one found")


def _advice(record: Record, game: pairs.Game, sight: pairs.Sight, line: pairs.Solution) -> str:
    if not game.cells:
        return f"{heading(record)}  cleared  score {game.score:,}"
    lines = [f"{heading(record)}  {game.status}  {counted(game.adds_left, 'add')} left"]
    lines += board_lines(game.rows, squares_of(line.moves[0]) if line.moves else ())
    lines += [f"  {pair}  {pair_words(game, pair)}" for pair in sight.pairs]
    lines.append(f"{counted(len(sight.pairs), 'pair')}; {sight.at_once} could be taken at once.")
    if sight.alone:
        lines.append(fill(f"No partner in sight: {', '.join(map(square_name, sight.alone))}.", 90))
    best = (
        f"Best: {line.moves[0]}, which keeps open a line with"
        if line.moves
        else "No move to recommend:"
    )
    return "\n".join([*lines, f"{best} {_cost(line)}."])


def solve(job: Job) -> None:
    """Find a clearing line with the fewest adds. With --format jsonl, it pipes into replay."""

    def work(records: list[Record]) -> list[Row]:
        positions = [job.as_dealt(record).position for record in records]
        lines = pairs.solve_many(positions, budget=job.setup.pairs_budget, seed=job.setup.seed)
        return [
            Row(solve_result(each, line), Exit.of(line.found), partial(_walkthrough, each, line))
            for each, line in zip(records, lines, strict=True)
        ]

    job.write(Layout(csv_columns(SolveResult)), job.results(work, 256))
    job.sum_up("deal", "with a clearing line", "without one found")


def _cost(line: pairs.Solution) -> str:
    if line.min_adds is None:
        return line.reason
    return (
        f"{counted(line.min_adds, 'add')} ({'proved least: ' if line.proven else ''}{line.reason})"
    )


def _walkthrough(record: Record, line: pairs.Solution) -> str:
    """The board is shown afresh whenever a row goes or comes, since that renames the squares."""
    game = pairs.Game(record.position)
    score = "" if line.score is None else f", score {line.score:,}"
    lines = [f"{heading(record)}  {_cost(line)}{score}", *board_lines(game.rows)]
    for number, move in enumerate(line.moves, 1):
        squares = len(game.cells)
        lines.append(f"{number:>4}. {move:<12} {play_in_words(game, move)}")
        if len(game.cells) != squares:
            lines += board_lines(game.rows)
    return "\n".join(lines)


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
