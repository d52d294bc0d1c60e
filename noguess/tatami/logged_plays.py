"""From a log to plays that can be fitted."""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import dataclass, field

import tatami_logic as tatami
from tatami_logic import Board, Outcome
from tatami_logic.difficulty.plays import is_at_clock, is_past_clock
from tatami_logic.difficulty.timing import Work

from ..output.terminal import counted
from ..reading.logs.tatami import LoggedPlay
from ..reading.model import Record

_QUICKEST_TAP, _FAR_TOO_LONG = 0.05, 20
_OTHER_CLOCKS = "if the game's clocks aren't the schedule's, give them with --config"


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
            raise ValueError("the board fails the gate; see tatami check")
        level = logged.level
        if isinstance(logged.board, str):
            board_level = self.records[logged.board].level
            if None not in (level, board_level) and level != board_level:
                self._note(logged, "of another level than the board's own; the log's counts")
            level = board_level if level is None else level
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
