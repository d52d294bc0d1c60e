"""An audience fitted to a log of real players' results."""

from collections.abc import Callable, Hashable, Iterator, Mapping
from dataclasses import replace
from functools import cache, partial

import pairs_logic as pairs
from pairs_logic.players.audience import FIGURES, check_enough
from pairs_logic.search.solving import QUICK_BUDGET

from ..calls.arguments import (
    Declared,
    FilePath,
    user_path,
)
from ..calls.call import Call
from ..calls.logs import log_form
from ..calls.public import public_call
from ..calls.results import ConfigText
from ..configuration.text import as_comments, pairs_text
from ..errors import errors_name
from ..reading.logs.pairs import FORM, logged_play
from ..reading.logs.rows import BadRows, LogRow, read_log
from ..reading.model import GameName
from ..reading.sources import Source
from .players import as_dealt_score

_TITLES = {"win_rate": "wins", "adds_used": "adds", "hints_used": "hints"}


@public_call(GameName.PAIRS, lacks=["format", "budget"])
def calibrate(
    call: Call,
    *,
    log: FilePath,
    log_columns: Declared | None = None,
    log_outcomes: Declared | None = None,
    skip_bad_rows: bool = False,
) -> ConfigText:
    """Fit an audience to the real players' results in the file `log`, and return it as a config.

    A play has the id of a deal in the source, and whether it was won. `log_columns` and
    `log_outcomes` declare the log's own names. A row that can't be used is an error, unless
    `skip_bad_rows` is set.
    """
    path, form = user_path(log), log_form(FORM, log_columns, log_outcomes)
    call.output.protect([Source(str(path))])
    with call.output.sink() as sink:
        deals = {
            name: call.input.as_dealt(record).position
            for name, record in call.input.records_by_id().items()
        }
        bad_rows, read = BadRows(), partial(_possible_play, deals, _least_adds(call))
        logged = list(read_log(path, form, call.input.reading.encoding, read, bad_rows))
        bad_rows.settle(skip_bad_rows, call.messages.say)
        # A deal under two ids is one, or it could be in the fit and left out of it at once.
        plays = [play._replace(deal=deals[str(play.deal)]) for play in logged]
        played = list(dict.fromkeys(deals[str(play.deal)] for play in logged))
        score = partial(as_dealt_score, call.setup, shown=list(call.config.players))
        with errors_name(log):
            check_enough(plays)
        scores: dict[Hashable, pairs.Score] = dict(
            zip(played, call.workers.tracked_map("playing deals", score, played), strict=True)
        )
        fit = pairs.calibrate(plays, scores)
        notes = list(_notes(fit))
        audience = replace(fit.audience, made_with=call.config.checksum_for(fit.audience))
        text = f"{as_comments(notes)}\n{pairs_text(replace(call.config, audience=audience))}"
        sink.write(text)
    call.output.say_comments(notes)
    return ConfigText(call.messages, text, call.config, call.output.inputs)


def _least_adds(call: Call) -> Callable[[pairs.Position], int]:
    """Return a function that gives the adds that a deal is proved to need."""

    @cache
    def least_adds(deal: pairs.Position) -> int:
        line = pairs.solve(deal, budget=QUICK_BUDGET, seed=call.setup.seed)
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
