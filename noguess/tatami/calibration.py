"""The time model fitted to a log, and what the fit has to say for itself."""

from collections import Counter
from collections.abc import Hashable, Iterator
from dataclasses import replace
from functools import partial
from itertools import chain, pairwise
from math import sqrt
from pathlib import Path
from typing import Any

import tatami_logic as tatami
from tatami_logic import Outcome
from tatami_logic.model.terms import listing

from ..calls.arguments import (
    Declared,
    FilePath,
    user_path,
)
from ..calls.call import Call
from ..calls.logs import log_form
from ..calls.public import Reads, public_call
from ..calls.results import ConfigText
from ..calls.workers import chunks
from ..configuration.tatami_section import FitCheck
from ..configuration.text import as_comments, fit_check_text, time_model_text
from ..errors import errors_name
from ..reading.logs.rows import LogForm, read_log
from ..reading.logs.tatami import FORM, logged_play
from ..reading.model import GameName
from ..reading.names import Names
from ..reading.records import RecordMaker
from ..reading.sources import Source
from ..text import counted
from ..writing.figures import percent
from .judging import CHUNK, rulings
from .logged_plays import PlayMaker
from .options import Skill
from .people import on_people

_TOLERATED_GAP = 0.05
_MANY_PLAYERS, _FEWEST_RANKED = 30, 20


@public_call(GameName.TATAMI, Reads.OPTIONAL_SOURCE, lacks=["format"])
def calibrate(
    call: Call,
    *,
    log: FilePath,
    log_columns: Declared | None = None,
    log_outcomes: Declared | None = None,
    skip_bad_rows: bool = False,
    player: Skill = Skill.REGULAR,
) -> ConfigText:
    """Fit `player`'s time model to the plays in the file `log`, and return it as a config.

    A play has seconds and a board: the id of one in the source, or the board itself.
    `log_columns` and `log_outcomes` declare the log's own names. A row that can't be used is an
    error, unless `skip_bad_rows` is set.
    """
    path, form = user_path(log), log_form(FORM, log_columns, log_outcomes)
    call.output.protect([Source(str(path))])
    call.input.leave_out([source for source in call.input.sources if source.is_file(path)])
    assumed = replace(tatami.PLAYERS[player], tap=call.config.time_models[player].tap)
    with call.output.sink() as sink:
        maker = PlayMaker(call.setup, call.input.records_by_id() if call.input.items else {})
        plays, names = _plays(call, maker, path, form, skip_bad_rows)
        schedule = call.config.schedule if maker.clock_ran else {}
        with errors_name(log):
            fit = tatami.calibrate(plays, schedule=schedule, assumed=assumed)
        notes = [*fit_notes(fit, plays), *on_people(call, fit, plays, names)]
        if failures := list(failed_checks(fit, plays)):
            for line in (*notes, *failures, "no config is written"):
                call.messages.fail(line)
            sink.abandon()
            return ConfigText(call.messages)
        model = time_model_text(player, rounded(fit.model))
        text = f"{as_comments(notes)}{model}\n{fit_check_text(player, fit_check(fit))}"
        sink.write(text)
    call.output.say_comments(notes)
    return ConfigText(call.messages, text, call.config, call.output.inputs)


def _plays(
    call: Call, maker: PlayMaker, log: Path, form: LogForm, skip_bad_rows: bool
) -> tuple[list[tatami.Play], dict[Hashable, object]]:
    """Return the log's plays, and the id of each board."""
    record_maker = RecordMaker(
        Names(call.input.reading), lambda _raw, text: call.messages.warn(text)
    )
    read = partial(logged_play, maker.records, record_maker)
    logged = list(read_log(log, form, call.input.reading.encoding, read, maker.bad_rows))
    played = {record.board: record for record in map(maker.record_of, logged) if record}
    batches = list(chunks(played.values(), CHUNK))
    judged = chain(*call.workers.tracked_map("grading", partial(rulings, call.setup), batches))
    # A play is evidence of how long a board takes, even if the board doesn't suit its level.
    grades = {ruling.check.board: ruling.grade if ruling.is_solved else None for ruling in judged}
    # A board that stands in the log itself has no id, so the first row that has it names it.
    names: dict[Hashable, object] = {}
    for row in logged:
        if record := maker.record_of(row):
            names.setdefault(record.board, record.id or row.place)
    plays = list(maker.plays(logged, grades))
    maker.bad_rows.settle(skip_bad_rows, call.messages.say)
    for doubt in maker.doubts.messages():
        call.messages.warn(doubt)
    return plays, names


def rounded(model: tatami.TimeModel) -> tatami.TimeModel:
    """Return a model with as many digits as a config needs."""

    def brief(value: Any) -> Any:
        if isinstance(value, tuple):
            return tuple(map(brief, value))
        return round(float(f"{value:.4g}"), 6) + 0.0 if isinstance(value, float) else value

    figures: dict[str, Any] = {name: brief(value) for name, value in vars(model).items()}
    if model.evidence:
        figures["evidence"] = replace(model.evidence, doubt=brief(model.evidence.doubt))
    return tatami.TimeModel(**figures)


def fit_check(fit: tatami.Calibration) -> FitCheck:
    ranks = {"model": fit.held_out, "difficulty": fit.difficulty, "blanks": fit.blanks}
    if fit.boards < _FEWEST_RANKED:
        ranks = {}
    checked = fit.reach if fit.reach[1:] else ()
    return FitCheck(
        {
            name: round(correlation, 2)
            for name, correlation in ranks.items()
            if correlation is not None
        },
        [(reach.level, round(reach.predicted, 3), round(reach.observed, 3)) for reach in checked],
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


def _on_few_players(players: int) -> str:
    if not players:
        return (
            "The log names no player, so each play is taken for another person's. If a few people "
            "made them all, the intervals will be too narrow; add a player column."
        )
    return (
        "With so few players, the fit mainly sets the overall pace, and its spreads lean on those "
        "of other puzzles. levels and tune give intervals that allow for this."
    )


def fit_notes(fit: tatami.Calibration, plays: list[tatami.Play]) -> Iterator[str]:
    outcomes, evidence = Counter(play.outcome for play in plays), fit.model.evidence
    assert evidence
    players = f" by {counted(fit.players, 'player')}" if fit.players else ""
    ends = ", ".join(f"{outcomes[outcome]:,} {outcome}" for outcome in Outcome if outcomes[outcome])
    boards = counted(fit.boards, "board")
    yield f"The model is fitted to {fit.timings:,} plays of {boards}{players}: {ends}."
    (fewest, most), (easiest, hardest) = evidence.blanks, evidence.difficulty
    yield (
        f"Its form is still an assumption. The log's boards have {fewest} to {most} empty squares "
        f"and a difficulty of {easiest:,} to {hardest:,}; times for others are extrapolated."
    )
    if fit.players < _MANY_PLAYERS:
        yield _on_few_players(fit.players)
    if fit.unmeasured_tiers:
        tiers = listing(fit.unmeasured_tiers)
        yield f"Few boards have rounds of tier {tiers}, so that cost is still mainly assumed."
    costs = zip(tatami.BeyondTechnique, (fit.model.line_fill, fit.model.what_if), strict=True)
    if any(any(play.grade.swept_beyond) for play in plays) and (
        unmeasured := [name for name, cost in costs if cost is None]
    ):
        yield f"Too few boards have passes of {listing(unmeasured)}: that cost stays assumed."
    left_out = f"on {'players' if fit.players > 1 else 'boards'} left out of the fit"
    model, difficulty, counting = (
        "undefined" if figure is None else f"{figure:.2f}"
        for figure in (fit.held_out, fit.difficulty, fit.blanks)
    )
    if fit.boards >= _FEWEST_RANKED:
        yield (
            f"Rank correlation (Spearman) with each board's mean finished time, {left_out}: "
            f"{model}; difficulty: {difficulty}; counting blanks: {counting}."
        )
    if not fit.reach[1:]:
        yield "The log has too few levels with a clock to check reach."
        return
    worst = max(fit.reach, key=lambda reach: abs(reach.predicted - reach.observed))
    gap = abs(worst.predicted - worst.observed) * 100
    is_luck = gap > 100 * _TOLERATED_GAP and not any(_gaps_beyond_chance(fit))
    luck = ", which chance can account for in so small a log" if is_luck else ""
    yield f"Reach, {left_out}, is out by at most {gap:.1f} points, at level {worst.level}{luck}:"
    yield "level    plays  predicted  observed"
    for level, count, observed, predicted in fit.reach:
        yield f"{level:5} {count:8,} {percent(predicted, 1):>10} {percent(observed, 1):>9}"
