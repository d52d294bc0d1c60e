"""From a log to plays that can be fitted, and what the fit has to say for itself."""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import dataclass, field

import tatami_logic as tatami
from tatami_logic import Board, Outcome
from tatami_logic.difficulty.plays import is_at_clock, is_past_clock
from tatami_logic.difficulty.timing import Work
from tatami_logic.model.terms import listing

from ..config.tatami_section import FitCheck
from ..output.figures import percent
from ..output.terminal import counted
from ..reading.model import Record
from ..reading.tatami_log import LoggedPlay

_QUICKEST_TAP, _FAR_TOO_LONG = 0.05, 20
_TOLERATED_GAP = 0.05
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
        if isinstance(logged.board, str):
            own = self.records[logged.board].level
            if None not in (level, own) and level != own:
                self._note(logged, "of another level than the board's own; the log's counts")
            level = own if level is None else level
        if level is not None and level not in self.schedule:
            self._note(logged, "of a level that isn't in the schedule, and so with no clock")
        clock = self.schedule[level].clock if level is not None and level in self.schedule else None
        if (seconds := logged.seconds or clock) is None:
            raise ValueError("the timeout has neither a time nor a clock")
        outcome = logged.outcomes[0]
        if logged.outcomes[1:] and is_at_clock(seconds, clock):
            if outcome is Outcome.FINISHED:
                self._note(
                    logged,
                    "taken for timeouts, as they end on the clock and have no outcome; "
                    "--log-columns outcome=NAME names its column",
                )
            outcome = Outcome.TIMEOUT
        if outcome is Outcome.FINISHED and seconds < _QUICKEST_TAP * work.taps:
            raise ValueError("nobody can tap so fast")
        if clock and seconds > _FAR_TOO_LONG * clock:
            raise ValueError(
                f"they took {_FAR_TOO_LONG} clocks; if in ms, say --log-columns ms=NAME"
            )
        if is_past_clock(seconds, clock):
            self._note(logged, f"fitted as {outcome} past the level's clock; {_OTHER_CLOCKS}")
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


def fit_check(fit: tatami.Calibration) -> FitCheck:
    ranks = {"model": fit.held_out, "difficulty": fit.difficulty, "blanks": fit.blanks}
    return FitCheck(
        {name: round(own, 2) for name, own in ranks.items() if own is not None},
        [(each.level, round(each.predicted, 3), round(each.observed, 3)) for each in fit.reach],
    )


def doubts(fit: tatami.Calibration, plays: list[tatami.Play]) -> Iterator[str]:
    """Reasons not to trust the fit."""
    runs = fit.reach[0].plays if fit.reach else 1
    gap = max((abs(each.predicted - each.observed) for each in fit.reach), default=0)
    if gap > _TOLERATED_GAP + runs**-0.5:  # the second is two standard errors, at most
        yield f"the model misses the log's reach by {gap * 100:.0f} points, so don't trust it"
        if not any(each.outcome is Outcome.TIMEOUT for each in plays):
            yield "the log has no timeout; if the game logs only finishes, times run low"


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
