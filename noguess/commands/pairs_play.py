"""noguess pairs replay, hint and solve."""

from functools import partial
from textwrap import fill

import pairs_logic as pairs
from pairs_logic.moves import square_name, squares_of

from ..errors import Exit
from ..job import Job, heading, identity
from ..output.rows import Data, Layout, Row
from ..output.terminal import counted, plain
from ..reading.model import Record

GAME_KEYS = ("id", "level", "status", "score", "rows", "adds_left")
_HOW = {
    pairs.Connection.ADJACENT: "side by side",
    pairs.Connection.GAP: "across cleared squares",
    pairs.Connection.DIAGONAL: "on a diagonal",
    pairs.Connection.WRAP: "on the wrap",
}


def replay(job: Job) -> None:
    """Play each record's moves, and give the status, score and board, or the illegal move."""
    job.write(Layout((*GAME_KEYS, "reason")), job.each(lambda record: _replayed(record)[1], 64))
    job.sum_up("game", "legal", "with an illegal move")


def _replayed(record: Record) -> tuple[pairs.Game, Row]:
    game, fault = pairs.replay(record.position, record.moves)
    data = identity(record) | {"status": "illegal" if fault else game.status, "score": game.score}
    data |= {"rows": game.rows, "adds_left": game.adds_left, "reason": fault}

    def detail() -> str:
        title = (
            f"{heading(record)}  {data['status']}  score {game.score:,}, "
            f"{counted(game.adds_left, 'add')} left"
        )
        return "\n".join(filter(None, [title, plain(fault or ""), *board_lines(game.rows)]))

    return game, Row(data, Exit.FAILED if fault else Exit.OK, detail)


def hint(job: Job) -> None:
    """List the legal pairs after any moves, and recommend one that keeps a clearing line open."""

    def work(record: Record) -> Row:
        game, row = _replayed(record)
        if row.status:
            row.data |= {"pairs": [], "best": None}
            return row
        sight = pairs.look(game.position)
        line = pairs.solve(game.position, budget=job.pairs_budget, seed=job.seed)
        data = row.data | {
            "pairs": list(map(str, sight.pairs)),
            "connections": {str(pair): pair.connection for pair in sight.pairs},
            "at_once": sight.at_once,
            "alone": list(map(square_name, sight.alone)),
            "best": line.moves[0] if line.moves else None,
            **proof_data(line),
        }
        return Row(
            data,
            Exit.OK if line.found else Exit.FAILED,
            partial(_advice, record, game, sight, line),
        )

    keys = (
        *GAME_KEYS,
        "pairs",
        "connections",
        "at_once",
        "alone",
        "best",
        "min_adds",
        "proven",
        "reason",
    )
    job.write(Layout(keys), job.each(work, 8))
    job.sum_up("position", "with a clearing line", "without one found")


def _advice(record: Record, game: pairs.Game, sight: pairs.Sight, line: pairs.Solution) -> str:
    if not game.cells:
        return f"{heading(record)}  cleared  score {game.score:,}"
    lines = [f"{heading(record)}  {game.status}  {counted(game.adds_left, 'add')} left"]
    lines += board_lines(game.rows, squares_of(line.moves[0]) if line.moves else ())
    lines += [f"  {pair}  {_pair_words(game, pair)}" for pair in sight.pairs]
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
        positions = [as_dealt(job, record) for record in records]
        lines = pairs.solve_many(positions, budget=job.pairs_budget, seed=job.seed)
        return list(map(row, records, lines))

    def row(record: Record, line: pairs.Solution) -> Row:
        position = record.position
        data = identity(record) | {"rows": position.rows, "adds_left": position.adds_left}
        data |= {"moves": line.moves, "score": line.score, **proof_data(line)}
        return Row(
            data, Exit.OK if line.found else Exit.FAILED, partial(_walkthrough, record, line)
        )

    keys = ("id", "level", "rows", "adds_left", "moves", "score", "min_adds", "proven", "reason")
    job.write(Layout(keys), job.results(work, 256))
    job.sum_up("deal", "with a clearing line", "without one found")


def as_dealt(job: Job, record: Record) -> pairs.Position:
    if record.moves:
        job.reading.warn_once(
            "moves", "a record's moves are ignored here; only replay and hint play them"
        )
    return record.position


def proof_data(line: pairs.Solution) -> Data:
    return {"min_adds": line.min_adds, "proven": line.proven, "reason": line.reason}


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


def play_in_words(game: pairs.Game, move: str) -> str:
    """Make a legal move, and say what it did."""
    squares, rows = squares_of(move), len(game.rows)
    words = _pair_words(game, game.pair(*squares)) if squares else ""
    game.play(move)
    if not squares:
        return "the live numbers are copied to the end"
    gone = rows - len(game.rows)
    result = (
        "; the board is cleared" if not game.cells else ("", "; a row goes", "; two rows go")[gone]
    )
    return words + result


def _pair_words(game: pairs.Game, pair: pairs.Pair) -> str:
    return f"{game.number(pair.first)} and {game.number(pair.second)}, {_HOW[pair.connection]}"


def board_lines(rows: list[str], marked: tuple[tuple[int, int], ...] = ()) -> list[str]:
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
