"""noguess pairs calibrate."""

from collections.abc import Callable, Hashable, Iterator, Mapping
from dataclasses import replace
from functools import cache, partial

import pairs_logic as pairs
from pairs_logic.players.audience import FIGURES, check_enough
from pairs_logic.search.solving import QUICK_BUDGET

from ..cli.command import command
from ..cli.job import Job
from ..cli.logs import log_form
from ..cli.options import (
    LogColumnsOption,
    LogOption,
    LogOutcomesOption,
    SkipBadRowsOption,
    errors_name,
)
from ..config.text import as_comments, pairs_text
from ..output import terminal
from ..reading.logs.pairs import FORM, logged_play
from ..reading.logs.rows import BadRows, LogRow, read_log
from .players import as_dealt_score

_TITLES = {"win_rate": "wins", "adds_used": "adds", "hints_used": "hints"}


@command(lacks=["format", "budget"])
def calibrate(
    job: Job,
    log: LogOption,
    log_columns: LogColumnsOption = None,
    log_outcomes: LogOutcomesOption = None,
    skip_bad_rows: SkipBadRowsOption = False,
) -> None:
    """Learn from a log how real players' results follow from the simulated ones'. Prints a config.

    A play has the id of a deal in PATH, won, adds and hints, and perhaps a player.
    """
    job.other_inputs.append(log)
    form = log_form(FORM, log_columns, log_outcomes)
    with job.open_sink() as sink:
        deals = {
            name: job.as_dealt(record).position for name, record in job.records_by_id().items()
        }
        bad_rows, read = BadRows(), partial(_possible_play, deals, _least_adds(job))
        logged = list(read_log(log, form, job.reading.encoding, read, bad_rows))
        bad_rows.settle(skip_bad_rows, terminal.say)
        # A deal under two ids is one, or it could be in the fit and left out of it at once.
        plays = [play._replace(deal=deals[str(play.deal)]) for play in logged]
        played = list(dict.fromkeys(deals[str(play.deal)] for play in logged))
        score = partial(as_dealt_score, job.setup, shown=list(job.config.players))
        with errors_name(str(log)):
            check_enough(plays)
        scores: dict[Hashable, pairs.Score] = dict(
            zip(played, job.tracked_map("playing deals", score, played), strict=True)
        )
        fit = pairs.calibrate(plays, scores)
        notes = list(_notes(fit))
        audience = replace(fit.audience, made_with=job.config.checksum_for(fit.audience))
        sink.write(f"{as_comments(notes)}\n{pairs_text(replace(job.config, audience=audience))}")
    job.say_notes(notes)


def _least_adds(job: Job) -> Callable[[pairs.Position], int]:
    """Return a function that gives the adds that a deal is proved to need."""

    @cache
    def least_adds(deal: pairs.Position) -> int:
        line = pairs.solve(deal, budget=QUICK_BUDGET, seed=job.setup.seed)
        return line.min_adds or 0 if line.proven else 0

    return least_adds


def _possible_play(
    deals: Mapping[str, pairs.Position], least_adds: Callable[[pairs.Position], int], row: LogRow
) -> pairs.LoggedPlay:
    play = logged_play(deals, row)
    if play.won and play.adds is not None and play.adds < least_adds(deals[str(play.deal)]):
        raise ValueError(
            "it was won with fewer adds than the deal is proved to need; if that column has the "
            "adds left, give --log-columns adds_left=NAME"
        )
    return play


def _notes(fit: pairs.Calibration) -> Iterator[str]:
    yield f"The audience is fitted to {fit.audience.fitted_to:,} plays of {fit.deals:,} deals."
    yield "On deals left out of the fit, in fifths from the lowest prediction to the highest:"
    for figure in FIGURES:
        if not (check := fit.checks.get(figure)):
            yield f"{_TITLES[figure]}: the log seldom or never gives them, so they aren't fitted."
            continue
        form = ".0%" if figure == "win_rate" else ".2f"
        for index, side in ((1, "predicted"), (2, "observed")):
            values = "".join(f"{group[index]:7{form}}" for group in check.groups)
            yield f"{_TITLES[figure] if index == 1 else '':6}{side:10}{values}"
        verdict = "" if check.error < check.error_of_mean else ", so the fit is no better"
        ours, guessed = (
            f"{100 * error:.1f} points" if figure == "win_rate" else f"{error:.3f}"
            for error in (check.error, check.error_of_mean)
        )
        errors = f"{ours}; guessing the mean: {guessed}"
        yield f"      error by deal: {errors}{verdict}"
