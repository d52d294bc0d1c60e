"""noguess tatami calibrate: the fit, and what it has to say for itself."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import astuple
from functools import partial
from itertools import chain
from typing import Any

import tatami_logic as tatami
from tatami_logic import Board, Outcome
from tatami_logic.difficulty.timing import Work
from tatami_logic.model.terms import listing

from ..cli.batches import chunks
from ..cli.command import Paths, command
from ..cli.job import Job, Setup
from ..cli.options import LogColumnsOption, LogOption, errors_name
from ..config.tatami_section import FitCheck
from ..config.text import as_comments, fit_check_text, time_model_text
from ..output import terminal
from ..output.figures import percent
from ..reading.logs.rows import read_log
from ..reading.logs.tatami import FORM, logged_play
from ..reading.model import Record
from .grade import CHUNK, graded
from .logged_plays import PlayMaker
from .options import PlayerOption, Skill

_TOLERATED_GAP = 0.05


@command(Paths.OPTIONAL, lacks=["format"])
def calibrate(
    job: Job,
    times: LogOption,
    log_columns: LogColumnsOption = None,
    player: PlayerOption = Skill.REGULAR,
) -> None:
    """Fit the time model to a log of plays, and print its config section.

    A play has seconds and a board: the id of one in PATH, or the board itself.
    """
    job.other_inputs.append(times)
    with errors_name("--log-columns"):
        form = FORM.renamed(log_columns or ())
    job.sources = [source for source in job.sources if not source.is_file(times)]
    tap = job.config.time_models[player].tap
    with job.open_sink() as sink:
        maker = PlayMaker(job.config.schedule, job.records_by_id() if job.sources else {})
        read = partial(logged_play, maker.records, job.reading, terminal.warn_once)
        log = list(read_log(times, form, job.reading.encoding, read, terminal.warn))
        boards = filter(None, dict.fromkeys(map(maker.board_of, log)))
        grade = partial(graded_work, job.setup)
        works = dict(
            chain.from_iterable(job.tracked_map("grading", grade, list(chunks(boards, CHUNK))))
        )
        plays = list(maker.plays(log, works))
        maker.tell(terminal.warn)
        with errors_name(str(times)):
            fit = tatami.calibrate(plays, schedule=job.config.schedule, tap=tap)
        notes = list(fit_notes(fit, plays, tap))
        warnings = list(doubts(fit, plays))
        comments = as_comments([*(f"Warning: {warning}." for warning in warnings), *notes])
        model, check = (
            time_model_text(player, rounded(fit.model)),
            fit_check_text(player, fit_check(fit)),
        )
        sink.write(f"{comments}{model}\n{check}")
    job.say_notes(notes)
    for warning in warnings:
        terminal.warn(warning)


def graded_work(setup: Setup, boards: list[Board]) -> list[tuple[Board, Work | None]]:
    gate = setup.config.gate
    return [
        (check.board, Work.of(grade) if grade and gate.judge(check).ok else None)
        for check, grade in graded(setup, [Record("", None, board) for board in boards])
    ]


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


def doubts(fit: tatami.Calibration, plays: list[tatami.Play]) -> Iterator[str]:
    """Reasons not to trust the fit."""
    starts = fit.reach[0].plays if fit.reach else 1
    gap = max((abs(reach.predicted - reach.observed) for reach in fit.reach), default=0)
    if gap > _TOLERATED_GAP + starts**-0.5:  # the second is two standard errors, at most
        yield f"the model misses the log's reach by {gap * 100:.0f} points, so don't trust it"
        if not any(play.outcome is Outcome.TIMEOUT for play in plays):
            yield "the log has no timeout; if the game logs only finishes, times run low"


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
