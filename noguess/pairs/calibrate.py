"""noguess pairs calibrate."""

from collections.abc import Hashable, Iterator
from dataclasses import replace
from functools import partial

import pairs_logic as pairs
from pairs_logic.players.audience import FIGURES, check_enough
from pairs_logic.search.solving import QUICK_BUDGET

from ..cli.command import command
from ..cli.job import Job
from ..cli.options import LogColumnsOption, LogOption, errors_name
from ..config.text import as_comments, pairs_text
from ..output import terminal
from ..reading.logs.pairs import FORM, logged_play
from ..reading.logs.rows import read_log
from .players import as_dealt_score

_TITLES = {"win_rate": "wins", "adds_used": "adds", "hints_used": "hints"}


@command(lacks=["format", "budget"])
def calibrate(job: Job, log: LogOption, log_columns: LogColumnsOption = None) -> None:
    """Learn from a log how real players' results follow from the simulated ones'. Prints a config.

    A play has the id of a deal in PATH, won, adds and hints, and perhaps a player.
    """
    job.other_inputs.append(log)
    with errors_name("--log-columns"):
        form = FORM.renamed(log_columns or ())
    with job.open_sink() as sink:
        deals = {
            name: job.as_dealt(record).position for name, record in job.records_by_id().items()
        }
        read = partial(logged_play, deals)
        logged = list(read_log(log, form, job.reading.encoding, read, terminal.warn))
        if lost := [play.deal for play in logged if play.deal not in deals]:
            count = terminal.counted(len(lost), "play")
            terminal.warn(f"{count} skipped, as no deal was read with an id such as {lost[0]!r}")
        # A deal under two ids is one, or it could be in the fit and left out of it at once.
        plays = [play._replace(deal=deals[str(play.deal)]) for play in logged if play.deal in deals]
        played = list(dict.fromkeys(deals[str(play.deal)] for play in logged if play.deal in deals))
        score = partial(as_dealt_score, job.setup, shown=list(job.config.players))
        with errors_name(str(log)):
            check_enough(plays)
        _warn_of_impossible_wins(job, plays, played)
        scores: dict[Hashable, pairs.Score] = dict(
            zip(played, job.tracked_map("playing deals", score, played), strict=True)
        )
        fit = pairs.calibrate(plays, scores)
        notes = list(_notes(fit))
        audience = replace(fit.audience, made_with=job.config.checksum_for(fit.audience))
        sink.write(f"{as_comments(notes)}\n{pairs_text(replace(job.config, audience=audience))}")
    job.say_notes(notes)


def _warn_of_impossible_wins(
    job: Job, plays: list[pairs.LoggedPlay], deals: list[pairs.Position]
) -> None:
    lines = pairs.solve_many(deals, budget=QUICK_BUDGET, seed=job.setup.seed)
    least: dict[Hashable, int] = {
        deal: line.min_adds or 0 for deal, line in zip(deals, lines, strict=True) if line.proven
    }
    wins = [play for play in plays if play.won and play.adds is not None]
    if count := sum((play.adds or 0) < least.get(play.deal, 0) for play in wins):
        terminal.warn(
            f"{count:,} of {terminal.counted(len(wins), 'win')} used fewer adds than the deal is "
            "proved to need. Is that column the adds left? If so, pass "
            "--log-columns adds_left=NAME, with its name"
        )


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
