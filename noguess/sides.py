"""One side of a comparison."""

from dataclasses import replace

from tatami_logic import Gate

from .errors import UserError
from .job import Job
from .output import terminal
from .reading.saved_report import saved_report
from .results.observations import Observation, from_report, observed

INVALID_NAMED = 5


def read_side(job: Job, path: str, gate: Gate, player: str) -> tuple[list[Observation], int]:
    """From a saved report, or from records. Also how many are invalid."""
    if report := saved_report(path):
        return list(from_report(report)), 0
    side = replace(job, paths=[path], records_read=0)
    side.find_sources()
    records = list(map(job.as_dealt, side.records()))
    problems = [each.problem for each in records if each.problem]
    if len(problems) == len(records):
        raise UserError(problems[0])
    for problem in problems[:INVALID_NAMED]:
        terminal.warn(f"counted as a failure: {problem}")
    return list(observed(job.setup, job.run, gate, player, records)), len(problems)
