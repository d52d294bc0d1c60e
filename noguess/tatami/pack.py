"""noguess tatami pack."""

from contextlib import ExitStack
from enum import StrEnum
from functools import partial
from typing import Annotated

from msgspec import UNSET
from typer import Option

import tatami_logic as tatami
from noguess_core.arguments import NO_LIMIT

from ..cli.command import command
from ..cli.job import Job, Setup, heading
from ..errors import Exit
from ..output import terminal
from ..output.sink import Sink
from ..ranges import levels_text
from ..reading.model import Record
from .grade import CHUNK, graded
from .pack_format import PackedBoard, declarations_text, json_text, module_text
from .pack_hints import bare_hints, explained_hints

FAILURES_NAMED = 20
_DECLARATIONS = {".mjs": ".d.mts", ".js": ".d.ts"}


class PackFormat(StrEnum):
    MODULE = "module"
    JSON = "json"


@command(lacks=["format"])
def pack(
    job: Job,
    form: Annotated[
        PackFormat | None, Option("--format", help="An ES module, unless --out ends in .json.")
    ] = None,
    explain_hints: Annotated[
        bool,
        Option("--explain-hints", help="Give each hint its technique, its squares and a sentence."),
    ] = False,
) -> None:
    """Gate the boards, and write them as one small ES module with its types, or as JSON."""
    suffix = job.out.suffix.lower() if job.out else ""
    is_json = form is PackFormat.JSON or (form is None and suffix == ".json")
    if job.out and not is_json and suffix not in _DECLARATIONS:
        terminal.warn(f"{job.out} will hold an ES module; only a .mjs or .js file gets its types")
    with ExitStack() as files:
        sink = files.enter_context(job.open_sink())
        boards = _gated(job, explain_hints)
        if job.status or (job.strict and terminal.warnings):
            terminal.say("no pack is written")
            sink.abandon()
            return
        sink.write(text := json_text(boards) if is_json else module_text(boards))
        if job.out and suffix in _DECLARATIONS and not is_json:
            types = Sink(job.out.with_suffix(_DECLARATIONS[suffix]))
            files.enter_context(types).write(declarations_text())
    levels = terminal.counted(len({board.level for board in boards} - {None}), "level")
    size = f"{len(text.encode()) / 1000:,.0f} kB"
    terminal.say(f"packed {terminal.counted(len(boards), 'board')} for {levels} in {size}")


def _gated(job: Job, explain_hints: bool) -> list[PackedBoard]:
    boards, gate = [], job.gate
    for done in job.in_chunks(partial(packed_boards, job.setup, explain_hints), CHUNK):
        for record, board in done:
            if isinstance(board, PackedBoard):
                boards.append(board)
                continue
            job.statuses[Exit.FAILED if board else Exit.BAD_INPUT] += 1
            if job.statuses.total() <= FAILURES_NAMED:
                terminal.say(f"{heading(record)}: {board}" if board else str(record.problem))
    job.status, job.statuses[Exit.OK] = max([Exit.OK, *job.statuses]), len(boards)
    levels = {board.level for board in boards}
    if job.status:
        job.sum_up("board", "ok")
    elif missing := [number for number in gate.schedule if number not in levels]:
        terminal.warn(f"the pack has no board for {levels_text(missing)}")
    if off := [
        board.level or 0 for board in boards if gate.is_off_target(board.level, board.difficulty)
    ]:
        count, where = terminal.counted(len(off), "board"), levels_text(sorted(set(off)))
        terminal.warn(f"outside the config's difficulty at {where}: {count}")
    if None in levels:
        terminal.warn("boards with no level have no clock; board(null) draws them")
    return boards


def packed_boards(
    setup: Setup, explain_hints: bool, records: list[Record]
) -> list[PackedBoard | str]:
    """Or, for a board that isn't `ok`, the reason."""
    boards, budget = [record.board for record in records], setup.tatami_budget
    gate = setup.config.gate
    orders = tatami.hint_orders(boards, without=gate.without, allow=gate.allow, budget=budget)
    packed: list[PackedBoard | str] = []
    for record, (check, grade), order in zip(records, graded(setup, records), orders, strict=True):
        ruling, board = gate.judge(check, record.level, record.solution), record.board
        if ruling.ok and grade and check.solution and order is not None:
            clock = None if record.level is None else gate.schedule[record.level].clock
            grids = (board.mats, board.givens, check.solution)
            if explain_hints:
                proof = tatami.explain(board, without=gate.without, budget=NO_LIMIT, beyond=True)
                hints = explained_hints(proof)
            else:
                hints = bare_hints(order, check.solution)
            packed.append(
                PackedBoard(
                    record.id,
                    record.level,
                    *grids,
                    clock,
                    grade.difficulty,
                    order,
                    check.beyond or UNSET,
                    hints,
                )
            )
        else:
            packed.append(str(ruling.reason))
    return packed
