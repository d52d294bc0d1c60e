"""noguess pairs replay, hint, solve and review."""

from collections.abc import Sequence
from enum import StrEnum
from functools import partial
from textwrap import fill
from typing import Annotated

from typer import Option

import pairs_logic as pairs
from pairs_logic.game.moves import square_name, squares_of

from ..errors import Exit
from ..job import LINE_WORDS, Job, heading, line_row
from ..output.keys import csv_columns
from ..output.rows import Layout, Row
from ..output.terminal import counted, plain, warn_once
from ..reading.model import Record
from ..results.games import (
    BestScoreResult,
    HintResult,
    ReplayResult,
    ReviewResult,
    SolveResult,
    best_score_result,
    hint_result,
    pair_words,
    play_in_words,
    replay_result,
    review_result,
    solve_result,
)

MOST_MOVES_DRAWN = 150


def replay(job: Job) -> None:
    """Play each record's moves, and give the status, score and board, or the illegal move."""

    def work(record: Record) -> Row:
        result = replay_result(record, *pairs.replay(record.position, record.moves))
        return Row(result, Exit.of(not result.reason), partial(_ending, record, result))

    job.write(Layout(csv_columns(ReplayResult)), job.each(work, 64))
    job.sum_up("game", "legal", "with an illegal move")


def _ending(record: Record, game: ReplayResult) -> str:
    title = f"{heading(record)}  {game.status}  score {game.score:,}, {_adds(game.adds_left)}"
    return "\n".join(filter(None, [title, plain(game.reason or ""), *board_lines(game.rows)]))


def _adds(left: int | None) -> str:
    return "unlimited adds" if left is None else f"{counted(left, 'add')} left"


def hint(job: Job) -> None:
    """List the legal pairs after any moves, and recommend one that keeps a clearing line open."""

    def work(record: Record) -> Row:
        game, fault = pairs.replay(record.position, record.moves)
        if fault:
            result = replay_result(record, game, fault)
            return Row(
                HintResult(game=result),
                Exit.FAILED,
                partial(_ending, record, result),
                "with an illegal move",
            )
        sight = pairs.look(game.position)
        line = pairs.solve(game.position, budget=job.setup.pairs_budget, seed=job.setup.seed)
        advice = partial(_advice, record, game, sight, line)
        return line_row(hint_result(record, game, sight, line), line, advice)

    job.write(Layout(csv_columns(HintResult)), job.each(work, 8))
    job.sum_up("position", *LINE_WORDS)


def _advice(record: Record, game: pairs.Game, sight: pairs.Sight, line: pairs.Solution) -> str:
    if not game.cells:
        return f"{heading(record)}  cleared  score {game.score:,}"
    lines = [f"{heading(record)}  {game.status}  {_adds(game.position.add_limit)}"]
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


class Goal(StrEnum):
    ADDS = "adds"
    SCORE = "score"


def solve(
    job: Job,
    goal: Annotated[
        Goal, Option("--for", help="The fewest adds, or the highest score.")
    ] = Goal.ADDS,
) -> None:
    """Find a clearing line with the fewest adds. With --format jsonl, it pipes into replay."""
    if goal is Goal.SCORE:
        job.write(Layout(csv_columns(BestScoreResult)), job.each(partial(_best_row, job), 1))
        job.sum_up("deal", "with a best line that clears", "with one that doesn't")
        return

    def work(records: list[Record]) -> list[Row]:
        positions = [job.as_dealt(record).position for record in records]
        lines = pairs.solve_many(positions, budget=job.setup.pairs_budget, seed=job.setup.seed)
        return [
            line_row(solve_result(each, line), line, partial(_solved, each, line))
            for each, line in zip(records, lines, strict=True)
        ]

    job.write(Layout(csv_columns(SolveResult)), job.results(work, 256))
    job.sum_up("deal", *LINE_WORDS)


def _best_row(job: Job, record: Record) -> Row:
    position, setup = job.as_dealt(record).position, job.setup
    result = best_score_result(
        record, pairs.best_score(position, budget=setup.pairs_budget, seed=setup.seed)
    )

    def detail() -> str:
        title = f"{heading(record)}  score {result.score:,} ({result.reason})"
        if len(result.moves) > MOST_MOVES_DRAWN:
            return f"{title}\n{fill(' '.join(result.moves), 100, break_on_hyphens=False)}"
        return _walkthrough(title, position, result.moves)

    return Row(result, Exit.of(result.clears), detail)


def review(job: Job) -> None:
    """For each played game: could it be won, which move lost it, and what would have won?"""

    def work(record: Record) -> Row:
        game, setup = replay_result(record, *pairs.replay(record.position, record.moves)), job.setup
        if game.reason:
            return Row(
                review_result(record, game, None), Exit.FAILED, partial(_ending, record, game)
            )
        if not record.moves:
            warn_once("a record has no moves, so only its deal is judged")
        found = pairs.review(
            record.position, record.moves, budget=setup.pairs_budget, seed=setup.seed
        )
        result = review_result(record, game, found)
        return Row(result, detail=partial(_post_mortem, record, result, found))

    job.write(Layout(csv_columns(ReviewResult)), job.each(work, 1))
    job.sum_up("game", "reviewed", "with an illegal move")


def _post_mortem(record: Record, result: ReviewResult, found: pairs.Review) -> str:
    title = plain(f"{heading(record)}  {result.status}  {result.reason}")
    if not found.instead:
        return title
    made = found.winnable_after or 0
    played, game = record.moves[made], pairs.Game(found.position)
    return "\n".join(
        [
            title,
            plain(f"Before move {made + 1} ({played}), with {_adds(result.adds_left)}:"),
            *board_lines(game.rows, squares_of(played)),
            f"{found.instead[0]} would have won: {play_in_words(game, found.instead[0])}.",
            fill(f"Then: {' '.join(found.instead[1:]) or 'nothing'}", 100, break_on_hyphens=False),
        ]
    )


def _cost(line: pairs.Solution) -> str:
    if line.min_adds is None:
        return line.reason
    return (
        f"{counted(line.min_adds, 'add')} ({'proved least: ' if line.proven else ''}{line.reason})"
    )


def _solved(record: Record, line: pairs.Solution) -> str:
    score = "" if line.score is None else f", score {line.score:,}"
    return _walkthrough(f"{heading(record)}  {_cost(line)}{score}", record.position, line.moves)


def _walkthrough(title: str, position: pairs.Position, moves: Sequence[str]) -> str:
    """The board is shown afresh whenever a row goes or comes, since that renames the squares."""
    game = pairs.Game(position)
    lines = [title, *board_lines(game.rows)]
    for number, move in enumerate(moves, 1):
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
