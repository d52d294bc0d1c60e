"""The old or the new set of a comparison, from a saved report or from records."""

import tomllib
from dataclasses import replace
from itertools import chain
from pathlib import Path

from pairs_logic import Position
from pairs_logic.players.scoring import GRADER
from tatami_logic import Board

from ... import configuration as configs
from ...calls.arguments import user_path
from ...calls.call import Call
from ...calls.inputs import Input, items_of
from ...calls.workers import chunks
from ...configuration.tatami_section import Allow
from ...errors import UserError
from ...pairs.scores import scored
from ...reading.model import Record
from ...reading.saved_report import REPORT_FILES, SavedBoard, SavedDeal, SavedReport, saved_report
from ...reading.sources import Source, find_sources
from ...tatami.grades import Grader
from ...tatami.judging import CHUNK
from ..graded import graded_chunk
from .gates import RecordSet
from .observations import observations, saved_board, saved_deal, saved_invalid

INVALID_NAMED = 5


def read_set(call: Call, source: object, player: str, is_baseline: bool) -> RecordSet:
    """Read and judge one side. A folder stands for its report only if it has no other records."""
    items, name = items_of(source), "the old set" if is_baseline else "the new set"
    if len(items) == 1 and isinstance(items[0], str):
        name, path = items[0], user_path(items[0])
        results = path / "results.json" if path.is_dir() else path
        if report := saved_report(str(results), call.input.reading.encoding):
            call.output.protect([Source(str(results))])
            items = list(_beside_report(call, path)) if results != path else []
            if not items:
                return _saved_set(call, name, report, player)
            call.messages.note(
                f"the records in {name} are compared; for its report, name {results}"
            )
    side = Input(call.input.reading, call.messages, is_baseline=is_baseline)
    side.add(items)
    call.output.protect(side.sources)
    records = list(map(side.as_dealt, side.records()))
    problems = [record.problem for record in records if record.problem]
    if len(problems) == len(records):
        raise UserError(problems[0])
    for problem in problems[:INVALID_NAMED]:
        call.messages.warn(f"counted as a failure: {problem}")
    return RecordSet(name, list(observations(_judged(call, records, player))), call.config, player)


def _beside_report(call: Call, folder: Path) -> list[str]:
    reports, skipped = {str(folder / name) for name in REPORT_FILES}, dict[str, str]()
    found = find_sources([str(folder)], skipped.__setitem__)
    if paths := [source.path for source in found if source.path not in reports]:
        for path in sorted(skipped.keys() - reports):
            call.messages.warn(f"skipped {path}: {skipped[path]}")
    return paths


def _saved_set(call: Call, path: str, report: SavedReport, player: str) -> RecordSet:
    try:
        config = configs.parse(tomllib.loads("\n".join(report.config)))
        allow = Allow(report.gate.allow or Allow.NONE)
    except ValueError as error:
        raise UserError(f"{path}: the config in these results is damaged ({error})") from None
    config = replace(config, max_tier=report.gate.max_tier, allow=allow)
    if any(board.ok and board.difficulty is None for board in report.tatami):
        call.messages.warn(f"{path} has no grades for its stuck boards; make that report again")
    timed_for = report.tatami[0].player if report.tatami else player
    if timed_for != player:
        call.messages.warn(f"{path} has the {timed_for} player's chances; see --player")
    if report.invalid:
        call.messages.warn(f"{path} lists invalid records, which count as failures")
    return RecordSet(path, list(observations(report)), config, timed_for, is_saved=True)


def _judged(call: Call, records: list[Record], player: str) -> SavedReport:
    grader = Grader(call.setup, player)

    def on_boards(chunk: list[Record]) -> list[SavedBoard]:
        return list(map(saved_board, graded_chunk(call.setup, grader, False, chunk)))

    def on_deal(record: Record) -> SavedDeal:
        deal = scored(call.setup, len(deals), [GRADER], record)
        return saved_deal(deal.result, record.position.rows)

    boards = [record for record in records if isinstance(record.puzzle, Board)]
    deals = [record for record in records if isinstance(record.puzzle, Position)]
    in_chunks = call.workers.tracked_map("grading boards", on_boards, list(chunks(boards, CHUNK)))
    return SavedReport(
        list(chain.from_iterable(in_chunks)),
        call.workers.tracked_map("playing deals", on_deal, deals),
        saved_invalid(records),
    )
