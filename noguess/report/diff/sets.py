"""The old or the new set of a comparison, from a saved report or from records."""

from dataclasses import replace
from itertools import chain

from pairs_logic import Position
from pairs_logic.players.scoring import GRADER
from tatami_logic import Board, Gate

from ...cli.batches import chunks
from ...cli.job import Job
from ...errors import UserError
from ...output import terminal
from ...pairs.check import checked_and_scored
from ...reading.model import Record
from ...reading.saved_report import SavedBoard, SavedDeal, SavedReport, saved_report
from ...tatami.grade import CHUNK, Grader
from ..graded import graded_chunk
from .observations import Observation, observations, saved_board, saved_deal, saved_invalid

INVALID_NAMED = 5


def read_set(job: Job, path: str, gate: Gate, player: str) -> tuple[list[Observation], int]:
    """Also how many of its records are invalid."""
    if report := saved_report(path, job.reading.encoding):
        made_with = report.gate
        if report.tatami and (made_with.max_tier, made_with.allow) != (gate.max_tier, gate.allow):
            flags = f"--max-tier {made_with.max_tier} and --allow {made_with.allow or 'not given'}"
            raise UserError(f"{path} was made with {flags}; compare it under the same options")
        if report.tatami and made_with.without not in (None, list(gate.without)):
            off = ", ".join(made_with.without or ["no technique"])
            terminal.warn(f"{path} was made with {off} switched off; see --without")
        if any(board.ok and board.difficulty is None for board in report.tatami):
            terminal.warn(f"{path} has no grades for its stuck boards; make that report again")
        if report.tatami and report.tatami[0].player != player:
            terminal.warn(
                f"{path} has the {report.tatami[0].player} player's chances; see --player"
            )
        if report.invalid:
            terminal.warn(f"{path} lists invalid records, which count as failures")
        return list(observations(report)), len(report.invalid)
    reading = replace(job, paths=[path], records_read=0)
    reading.find_sources()
    records = list(map(job.as_dealt, reading.records()))
    problems = [record.problem for record in records if record.problem]
    if len(problems) == len(records):
        raise UserError(problems[0])
    for problem in problems[:INVALID_NAMED]:
        terminal.warn(f"counted as a failure: {problem}")
    return list(observations(_judged(job, records, gate, player))), len(problems)


def _judged(job: Job, records: list[Record], gate: Gate, player: str) -> SavedReport:
    grader = Grader(job.config, player)

    def on_boards(chunk: list[Record]) -> list[SavedBoard]:
        return list(
            map(saved_board, graded_chunk(job.setup, gate, grader, bool(gate.allow), chunk))
        )

    def on_deal(record: Record) -> SavedDeal:
        gated, deal = checked_and_scored(job.setup, len(deals), [GRADER], record)
        return saved_deal(deal.result, gated.check.ok)

    boards = [record for record in records if isinstance(record.puzzle, Board)]
    deals = [record for record in records if isinstance(record.puzzle, Position)]
    in_chunks = job.tracked_map("grading boards", on_boards, list(chunks(boards, CHUNK)))
    return SavedReport(
        list(chain.from_iterable(in_chunks)),
        job.tracked_map("playing deals", on_deal, deals),
        saved_invalid(records),
    )
