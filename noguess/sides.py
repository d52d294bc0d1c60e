"""One side of a comparison."""

from dataclasses import replace

from tatami_logic import Gate

from .errors import UserError
from .job import Job
from .output import terminal
from .reading.saved_report import SavedGate, saved_report
from .results.observations import Observation, from_report, observed

INVALID_NAMED = 5


def read_side(job: Job, path: str, gate: Gate, player: str) -> tuple[list[Observation], int]:
    """From a saved report, or from records. Also how many are invalid."""
    if report := saved_report(path):
        made_with = report.gate
        if report.tatami and made_with != SavedGate(gate.max_tier, gate.allow):
            flags = f"--max-tier {made_with.max_tier} and --allow {made_with.allow or 'not given'}"
            raise UserError(f"{path} was made with {flags}; compare it under the same options")
        if report.tatami and report.tatami[0].player != player:
            terminal.warn(
                f"{path} has the {report.tatami[0].player} player's chances; see --player"
            )
        if report.invalid:
            terminal.warn(f"{path} lists invalid records, which count as failures")
        return list(from_report(report)), len(report.invalid)
    side = replace(job, paths=[path], records_read=0)
    side.find_sources()
    records = list(map(job.as_dealt, side.records()))
    problems = [each.problem for each in records if each.problem]
    if len(problems) == len(records):
        raise UserError(problems[0])
    for problem in problems[:INVALID_NAMED]:
        terminal.warn(f"counted as a failure: {problem}")
    return list(observed(job.setup, job.run, gate, player, records)), len(problems)
