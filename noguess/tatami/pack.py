"""noguess tatami pack."""

from functools import partial
from itertools import chain
from typing import Annotated

from msgspec import UNSET
from typer import Option

import tatami_logic as tatami
from noguess_core.arguments import NO_LIMIT

from ..cli.command import command
from ..cli.job import Job, Setup
from ..cli.packing import PackFormatOption, passing, write_pack
from ..output import terminal
from ..ranges import levels_text
from ..reading.model import Record
from .grade import CHUNK, graded
from .pack_format import FILES, PackedBoard, module_text
from .pack_hints import bare_hints, explained_hints


@command(lacks=["format"])
def pack(
    job: Job,
    form: PackFormatOption = None,
    explain_hints: Annotated[
        bool,
        Option("--explain-hints", help="Give each hint its technique, its squares and a sentence."),
    ] = False,
) -> None:
    """Gate the boards, and write them as one small ES module with its types, or as JSON."""
    write_pack(job, form, partial(_gated, job, explain_hints), module_text, FILES / "pack.d.mts")


def _gated(job: Job, explain_hints: bool) -> list[PackedBoard]:
    done = job.in_chunks(partial(packed_boards, job.setup, explain_hints), CHUNK)
    boards, gate = passing(job, chain.from_iterable(done)), job.gate
    levels = {board.level for board in boards}
    if not job.status and (missing := [number for number in gate.schedule if number not in levels]):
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
