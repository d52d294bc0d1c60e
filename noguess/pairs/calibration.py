"""An audience fitted to a log of real players' games."""

from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import cache, partial
from pathlib import Path
from typing import NamedTuple, cast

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
from ..calls.public import Reads, public_call
from ..calls.results import ConfigText
from ..configuration import Config
from ..configuration.pairs_section import AUDIENCE
from ..configuration.text import as_comments, pairs_text
from ..errors import errors_name
from ..reading.logs.pairs import FORM, deal_in, game_in, logged_play
from ..reading.logs.rows import BadRows, LogForm, LogRow, read_log
from ..reading.model import GameName
from ..reading.names import Names
from ..reading.records import RecordMaker
from ..reading.sources import Source
from ..text import counted
from .habits import on_fitted_player
from .players import as_dealt_score

_TITLES = {"win_rate": "wins", "adds_used": "adds", "hints_used": "hints"}


@public_call(GameName.PAIRS, Reads.OPTIONAL_SOURCE, lacks=["format", "budget"])
def calibrate(
    call: Call,
    *,
    log: FilePath,
    log_columns: Declared | None = None,
    log_outcomes: Declared | None = None,
    skip_bad_rows: bool = False,
) -> ConfigText:
    """Fit an audience to the real games in the file `log`, and return it as a config.

    A game has its deal's rows, or the id of a deal in the source. If it has its moves too, the
    audience is a simulated player with the same habits. If it only says whether it was won, the
    audience is a regression on the other players. `log_columns` and `log_outcomes` declare the
    log's own names. A row that can't be used is an error, unless `skip_bad_rows` is set.
    """
    path, form = user_path(log), log_form(FORM, log_columns, log_outcomes)
    call.output.protect([Source(str(path))])
    call.input.leave_out([source for source in call.input.sources if source.is_file(path)])
    with call.output.sink() as sink:
        games, plays = _logged(call, path, form, skip_bad_rows)
        with errors_name(log):
            fit = _to_moves(call, games, plays) if games else _to_results(call, plays)
        if fit.failure:
            for line in (*fit.notes, fit.failure, "no config is written"):
                call.messages.fail(line)
            sink.abandon()
            return ConfigText(call.messages)
        text = f"{as_comments(fit.notes)}\n{pairs_text(fit.config)}"
        sink.write(text)
    call.output.say_comments(fit.notes)
    return ConfigText(call.messages, text, call.config, call.output.inputs)


class _Fit(NamedTuple):
    config: Config
    notes: list[str]
    failure: str | None


def _logged(
    call: Call, path: Path, form: LogForm, skip_bad_rows: bool
) -> tuple[list[pairs.LoggedGame], list[pairs.LoggedPlay]]:
    """Return the log's games that have moves, and the results of those that don't."""
    records = call.input.records_by_id() if call.input.items else {}
    deals = {name: call.input.as_dealt(record).position for name, record in records.items()}
    maker = RecordMaker(Names(call.input.reading), lambda _raw, text: call.messages.warn(text))
    bad_rows, least_adds = BadRows(), _least_adds(call)

    def read(row: LogRow) -> pairs.LoggedGame | pairs.LoggedPlay:
        deal = deal_in(row, deals, maker)
        return game_in(row, deal) or _possible_play(deal, least_adds, row)

    logged = list(read_log(path, form, call.input.reading.encoding, read, bad_rows))
    bad_rows.settle(skip_bad_rows, call.messages.say)
    games = [game for game in logged if isinstance(game, pairs.LoggedGame)]
    return games, [play for play in logged if isinstance(play, pairs.LoggedPlay)]


def _to_moves(call: Call, games: list[pairs.LoggedGame], plays: list[pairs.LoggedPlay]) -> _Fit:
    if plays:
        call.messages.warn(f"left out, as they have no moves: {counted(len(plays), 'game')}")
    different = list({(game.position, tuple(game.moves)): game for game in games}.values())
    if copies := len(games) - len(different):
        call.messages.warn(f"left out, as they repeat an earlier game move for move: {copies:,}")
    fit, failure = pairs.fit_player(different, seed=call.setup.seed), None
    if fit.misses_wins:
        failure = (
            "no simulated player with these habits wins about as often as the log's. See that the "
            "log has all the games, both won and lost, and that the config has your game's rules"
        )
    config = replace(
        call.config, players=call.config.players | {AUDIENCE: fit.player}, audience=None
    )
    return _Fit(config, list(on_fitted_player(fit)), failure)


def _to_results(call: Call, plays: list[pairs.LoggedPlay]) -> _Fit:
    check_enough(plays)
    players = {name: player for name, player in call.config.players.items() if name != AUDIENCE}
    setup = replace(call.setup, config=replace(call.config, players=players))
    played = list(dict.fromkeys(cast(pairs.Position, play.deal) for play in plays))
    score = partial(as_dealt_score, setup, shown=list(players))
    scores = call.workers.tracked_map("playing deals", score, played)
    fit, failure = pairs.calibrate(plays, dict(zip(played, scores, strict=True))), None
    if not fit.tells_deals_apart:
        failure = (
            "the fit tells deals apart no better than chance. Log each game's moves too: 60 games "
            "with moves show more than thousands of results"
        )
    audience = replace(fit.audience, made_with=setup.config.checksum_for(fit.audience))
    return _Fit(replace(setup.config, audience=audience), list(_notes(fit)), failure)


def _least_adds(call: Call) -> Callable[[pairs.Position], int]:
    """Return a function that gives the adds that a deal is proved to need."""

    @cache
    def least_adds(deal: pairs.Position) -> int:
        line = pairs.solve(deal, budget=QUICK_BUDGET, seed=call.setup.seed)
        return line.min_adds or 0 if line.proven else 0

    return least_adds


def _possible_play(
    deal: pairs.Position, least_adds: Callable[[pairs.Position], int], row: LogRow
) -> pairs.LoggedPlay:
    play = logged_play(row, deal)
    if play.won and play.adds is not None and play.adds < least_adds(deal):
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
