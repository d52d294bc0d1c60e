"""The old or the new set of a comparison, from a saved report or from records."""

import tomllib
from dataclasses import replace
from itertools import chain
from pathlib import Path

from pairs_logic import Position
from pairs_logic.players.scoring import GRADER
from tatami_logic import Board

from ... import config as configs
from ...cli.batches import chunks
from ...cli.job import Job
from ...config.tatami_section import Allow
from ...errors import UserError
from ...output import terminal
from ...pairs.score import scored
from ...reading.model import Record
from ...reading.saved_report import REPORT_FILES, SavedBoard, SavedDeal, SavedReport, saved_report
from ...reading.sources import find_sources
from ...tatami.grade import Grader
from ...tatami.judging import CHUNK
from ..graded import graded_chunk
from .gates import RecordSet
from .observations import observations, saved_board, saved_deal, saved_invalid

INVALID_NAMED = 5


def read_set(job: Job, path: str, player: str, is_baseline: bool) -> RecordSet:
    """A folder stands for the report in it only if it holds no other records."""
    results, paths = str(Path(path) / "results.json") if Path(path).is_dir() else path, [path]
    if report := saved_report(results, job.reading.encoding):
        paths = _beside_report(Path(path)) if results != path else []
        if not paths:
            return _saved_set(path, report, player)
        terminal.note(f"the records in {path} are compared; for its report, name {results}")
    reading = replace(job, paths=paths, records_read=0, is_baseline=is_baseline)
    reading.find_sources()
    records = list(map(job.as_dealt, reading.records()))
    problems = [record.problem for record in records if record.problem]
    if len(problems) == len(records):
        raise UserError(problems[0])
    for problem in problems[:INVALID_NAMED]:
        terminal.warn(f"counted as a failure: {problem}")
    return RecordSet(path, list(observations(_judged(job, records, player))), job.config, player)


def _beside_report(folder: Path) -> list[str]:
    reports, skipped = {str(folder / name) for name in REPORT_FILES}, dict[str, str]()
    found = find_sources([str(folder)], skipped.__setitem__)
    if paths := [source.path for source in found if source.path not in reports]:
        for path in sorted(skipped.keys() - reports):
            terminal.warn(f"skipped {path}: {skipped[path]}")
    return paths


def _saved_set(path: str, report: SavedReport, player: str) -> RecordSet:
    try:
        config = configs.parse(tomllib.loads("\n".join(report.config)))
        allow = Allow(report.gate.allow or Allow.NONE)
    except ValueError as error:
        raise UserError(f"{path}: the config in these results is damaged ({error})") from None
    config = replace(config, max_tier=report.gate.max_tier, allow=allow)
    if any(board.ok and board.difficulty is None for board in report.tatami):
        terminal.warn(f"{path} has no grades for its stuck boards; make that report again")
    timed_for = report.tatami[0].player if report.tatami else player
    if timed_for != player:
        terminal.warn(f"{path} has the {timed_for} player's chances; see --player")
    if report.invalid:
        terminal.warn(f"{path} lists invalid records, which count as failures")
    return RecordSet(path, list(observations(report)), config, timed_for, is_saved=True)


def _judged(job: Job, records: list[Record], player: str) -> SavedReport:
    grader = Grader(job.config, player)

    def on_boards(chunk: list[Record]) -> list[SavedBoard]:
        return list(map(saved_board, graded_chunk(job.setup, grader, False, chunk)))

    def on_deal(record: Record) -> SavedDeal:
        deal = scored(job.setup, len(deals), [GRADER], record)
        return saved_deal(deal.result, record.position.rows)

    boards = [record for record in records if isinstance(record.puzzle, Board)]
    deals = [record for record in records if isinstance(record.puzzle, Position)]
    in_chunks = job.tracked_map("grading boards", on_boards, list(chunks(boards, CHUNK)))
    return SavedReport(
        list(chain.from_iterable(in_chunks)),
        job.tracked_map("playing deals", on_deal, deals),
        saved_invalid(records),
    )
