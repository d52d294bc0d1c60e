"""From a log to plays that can be fitted, and what the fit has to say for itself."""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import dataclass, field

import tatami_logic as tatami
from tatami_logic import Board, Outcome
from tatami_logic.plays import is_at_clock, is_past_clock
from tatami_logic.terms import listing
from tatami_logic.timing import Work

from ..output.figures import percent
from ..output.terminal import counted
from ..reading.model import Record
from ..reading.tatami_log import LoggedPlay

_OTHER_CLOCKS = "if the game's clocks aren't the schedule's, give them with --config"


def graded_work(
    without: tuple[tatami.Technique, ...], boards: list[Board]
) -> list[tuple[Board, Work | None]]:
    grades = tatami.grade_many(boards, without=without, budget=0)
    return [(check.board, Work.of(grade) if grade else None) for check, grade in grades]


@dataclass
class PlayMaker:
    """It notes each kind of doubt once, with a count and its first place."""

    schedule: Mapping[int, tatami.Level]
    records: Mapping[str, Record]
    _counts: Counter[str] = field(default_factory=Counter)
    _first: dict[str, str] = field(default_factory=dict)

    def board_of(self, logged: LoggedPlay) -> Board | None:
        if isinstance(logged.board, Board):
            return logged.board
        return self.records[logged.board].board if logged.board in self.records else None

    def plays(
        self, log: Iterable[LoggedPlay], works: Mapping[Board, Work | None]
    ) -> Iterator[tatami.Play]:
        for logged in log:
            try:
                yield self._play(logged, works)
            except ValueError as error:
                self._note(logged, f"skipped, as {error}")

    def _play(self, logged: LoggedPlay, works: Mapping[Board, Work | None]) -> tatami.Play:
        if (board := self.board_of(logged)) is None:
            raise ValueError(
                "no board was read with the id; --log-columns id=NAME picks the column"
            )
        if (work := works[board]) is None:
            raise ValueError("the board isn't logic")
        level = logged.level
        if level is None and isinstance(logged.board, str):
            level = self.records[logged.board].level
        clock = self.schedule[level].clock if level is not None and level in self.schedule else None
        if (seconds := logged.seconds or clock) is None:
            raise ValueError("the timeout has neither a time nor a clock")
        outcome = logged.outcomes[0]
        if logged.outcomes[1:] and is_at_clock(seconds, clock):
            if outcome is Outcome.FINISHED:
                self._note(
                    logged, "taken for timeouts, as they have no outcome and end on the clock"
                )
            outcome = Outcome.TIMEOUT
        if is_past_clock(seconds, clock):
            self._note(logged, f"longer than the level's clock; {_OTHER_CLOCKS}")
        elif outcome is Outcome.TIMEOUT and clock and not is_at_clock(seconds, clock):
            self._note(logged, f"timed out before the level's clock; {_OTHER_CLOCKS}")
        return tatami.Play(work, seconds, outcome, logged.player, level, board)

    def _note(self, logged: LoggedPlay, doubt: str) -> None:
        self._counts[doubt] += 1
        name = f", id {logged.board!r}" if isinstance(logged.board, str) else ""
        self._first.setdefault(doubt, logged.place + name)

    def tell(self, warn: Callable[[str], None]) -> None:
        for doubt, count in self._counts.items():
            warn(f"{counted(count, 'play')} (first at {self._first[doubt]}): {doubt}")


def rounded(model: tatami.TimeModel) -> tatami.TimeModel:
    def brief(value: float) -> float:
        return round(float(f"{value:.4g}"), 6)

    first, second, third = map(brief, model.sweep)
    tap, spread, empty, skill = map(
        brief, (model.tap, model.spread, model.empty_square, model.skill_spread)
    )
    costs = (brief(model.fixed), (first, second, third), tap)
    return tatami.TimeModel(*costs, spread, empty, skill, model.fitted_to)


def fit_notes(fit: tatami.Calibration, plays: list[tatami.Play], tap: float) -> Iterator[str]:
    outcomes, blanks = Counter(each.outcome for each in plays), [p.grade.blanks for p in plays]
    players = f" by {fit.players:,} players" if fit.players else ""
    ends = ", ".join(f"{outcomes[each]:,} {each}" for each in Outcome if outcomes[each])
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
    if not fit.model.skill_spread:
        yield "Too few named players have several plays, so skill_spread isn't measured."
    left_out = f"on {'players' if fit.players else 'boards'} left out of the fit"
    model, difficulty, counting = (
        "undefined" if each is None else f"{each:.2f}"
        for each in (fit.held_out, fit.difficulty, fit.blanks)
    )
    yield (
        f"Rank correlation (Spearman) with finished times, {left_out}: {model}; "
        f"difficulty: {difficulty}; counting blanks: {counting}."
    )
    if not fit.reach[1:]:
        yield "The log has too few levels with a clock to check reach."
        return
    worst = max(fit.reach, key=lambda each: abs(each.predicted - each.observed))
    gap = abs(worst.predicted - worst.observed) * 100
    yield f"Reach, {left_out}, is out by at most {gap:.1f} points, at level {worst.level}:"
    yield "level    plays  predicted  observed"
    for level, count, observed, predicted in fit.reach:
        yield f"{level:5} {count:8,} {percent(predicted, 1):>10} {percent(observed, 1):>9}"
