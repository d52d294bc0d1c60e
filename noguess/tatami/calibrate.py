"""noguess tatami calibrate: the fit, and what it has to say for itself."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import astuple
from functools import partial
from itertools import chain, pairwise
from math import sqrt
from pathlib import Path
from typing import Any

import tatami_logic as tatami
from tatami_logic import Outcome
from tatami_logic.model.terms import listing

from ..cli.batches import chunks
from ..cli.command import Paths, command
from ..cli.job import Job
from ..cli.logs import log_form
from ..cli.options import (
    LogColumnsOption,
    LogOption,
    LogOutcomesOption,
    SkipBadRowsOption,
    errors_name,
)
from ..config.tatami_section import FitCheck
from ..config.text import as_comments, fit_check_text, time_model_text
from ..output import terminal
from ..output.figures import percent
from ..reading.logs.rows import LogForm, read_log
from ..reading.logs.tatami import FORM, logged_play
from ..reading.names import Names
from ..reading.records import RecordMaker
from .judging import CHUNK, rulings
from .logged_plays import PlayMaker
from .options import PlayerOption, Skill

_TOLERATED_GAP = 0.05


@command(Paths.OPTIONAL, lacks=["format"])
def calibrate(
    job: Job,
    log: LogOption,
    log_columns: LogColumnsOption = None,
    log_outcomes: LogOutcomesOption = None,
    skip_bad_rows: SkipBadRowsOption = False,
    player: PlayerOption = Skill.REGULAR,
) -> None:
    """Fit the time model to a log of plays, and print its config section.

    A play has seconds and a board: the id of one in PATH, or the board itself.
    """
    job.other_inputs.append(log)
    form = log_form(FORM, log_columns, log_outcomes)
    job.sources = [source for source in job.sources if not source.is_file(log)]
    tap = job.config.time_models[player].tap
    with job.open_sink() as sink:
        plays = _plays(job, log, form, skip_bad_rows)
        with errors_name(str(log)):
            fit = tatami.calibrate(plays, schedule=job.config.schedule, tap=tap)
        notes = list(fit_notes(fit, plays, tap))
        if failures := list(failed_checks(fit, plays)):
            for line in (*notes, *failures, "no config is written"):
                job.fail(line)
            sink.abandon()
            return
        model = time_model_text(player, rounded(fit.model))
        sink.write(f"{as_comments(notes)}{model}\n{fit_check_text(player, fit_check(fit))}")
    job.say_notes(notes)


def _plays(job: Job, log: Path, form: LogForm, skip_bad_rows: bool) -> list[tatami.Play]:
    maker = PlayMaker(job.config, job.records_by_id() if job.sources else {})
    record_maker = RecordMaker(Names(job.reading), lambda _raw, text: terminal.warn_once(text))
    read = partial(logged_play, maker.records, record_maker)
    logged = list(read_log(log, form, job.reading.encoding, read, maker.bad_rows))
    played = {record.board: record for record in map(maker.record_of, logged) if record}
    batches = list(chunks(played.values(), CHUNK))
    judged = chain(*job.tracked_map("grading", partial(rulings, job.setup), batches))
    # A play is evidence of how long a board takes, even if the board doesn't suit its level.
    grades = {ruling.check.board: ruling.grade if ruling.is_solved else None for ruling in judged}
    plays = list(maker.plays(logged, grades))
    maker.bad_rows.settle(skip_bad_rows, terminal.say)
    for doubt in maker.doubts.messages():
        terminal.warn(doubt)
    return plays


def rounded(model: tatami.TimeModel) -> tatami.TimeModel:
    def brief(value: Any) -> Any:
        if isinstance(value, tuple):
            return tuple(map(brief, value))
        return round(float(f"{value:.4g}"), 6) if isinstance(value, float) else value

    return tatami.TimeModel(*map(brief, astuple(model)))


def fit_check(fit: tatami.Calibration) -> FitCheck:
    ranks = {"model": fit.held_out, "difficulty": fit.difficulty, "blanks": fit.blanks}
    return FitCheck(
        {
            name: round(correlation, 2)
            for name, correlation in ranks.items()
            if correlation is not None
        },
        [(reach.level, round(reach.predicted, 3), round(reach.observed, 3)) for reach in fit.reach],
    )


def failed_checks(fit: tatami.Calibration, plays: list[tatami.Play]) -> Iterator[str]:
    """Yield the reasons why the fit can't be trusted."""
    if gap := max(_gaps_beyond_chance(fit), default=None):
        yield f"the model misses the log's reach by {gap * 100:.0f} points, more than chance would"
        if not any(play.outcome is Outcome.TIMEOUT for play in plays):
            yield "the log has no timeout; if the game logs only finishes, times run low"


def _gaps_beyond_chance(fit: tatami.Calibration) -> Iterator[float]:
    """Allow each level two standard errors, by Greenwood's formula: a few plays show little."""
    relative_variance = 0.0
    for before, reach in pairwise(fit.reach):
        if reach.predicted:
            relative_variance += (before.predicted / reach.predicted - 1) / before.plays
        error = max(
            reach.predicted * sqrt(max(relative_variance, 0)), fit.reach[0].plays ** -0.5 / 2
        )
        if (gap := abs(reach.predicted - reach.observed)) > _TOLERATED_GAP + 2 * error:
            yield gap


def fit_notes(fit: tatami.Calibration, plays: list[tatami.Play], tap: float) -> Iterator[str]:
    outcomes, blanks = Counter(play.outcome for play in plays), [p.grade.blanks for p in plays]
    players = f" by {fit.players:,} players" if fit.players else ""
    ends = ", ".join(f"{outcomes[outcome]:,} {outcome}" for outcome in Outcome if outcomes[outcome])
    yield f"The model is fitted to {fit.timings:,} plays of {fit.boards:,} boards{players}: {ends}."
    yield (
        f"Its form is still an assumption, and the log's boards have {min(blanks)} to "
        f"{max(blanks)} empty squares; times for others are extrapolated."
    )
    if fit.model.tap == tap:
        yield "The log can't tell the tapping cost from the rest, so it keeps its assumed value."
    if fit.unmeasured_tiers:
        tiers = listing(fit.unmeasured_tiers)
        yield f"Too few boards have rounds of tier {tiers}: that cost follows 1 : 3 : 9."
    costs = zip(tatami.BeyondTechnique, (fit.model.line_fill, fit.model.what_if), strict=True)
    if any(any(play.grade.swept_beyond) for play in plays) and (
        unmeasured := [name for name, cost in costs if cost is None]
    ):
        yield f"Too few boards have passes of {listing(unmeasured)}: that cost stays assumed."
    if not fit.model.skill_spread:
        yield "Too few named players have several plays, so skill_spread isn't measured."
    left_out = f"on {'players' if fit.players else 'boards'} left out of the fit"
    model, difficulty, counting = (
        "undefined" if figure is None else f"{figure:.2f}"
        for figure in (fit.held_out, fit.difficulty, fit.blanks)
    )
    yield (
        f"Rank correlation (Spearman) with finished times, {left_out}: {model}; "
        f"difficulty: {difficulty}; counting blanks: {counting}."
    )
    if not fit.reach[1:]:
        yield "The log has too few levels with a clock to check reach."
        return
    worst = max(fit.reach, key=lambda reach: abs(reach.predicted - reach.observed))
    gap = abs(worst.predicted - worst.observed) * 100
    yield f"Reach, {left_out}, is out by at most {gap:.1f} points, at level {worst.level}:"
    yield "level    plays  predicted  observed"
    for level, count, observed, predicted in fit.reach:
        yield f"{level:5} {count:8,} {percent(predicted, 1):>10} {percent(observed, 1):>9}"
