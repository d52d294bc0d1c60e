"""From a log to plays that can be fitted."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field

from msgspec.structs import replace

import tatami_logic as tatami
from tatami_logic import Board, Grade, Outcome
from tatami_logic.difficulty.plays import is_at_clock, is_past_clock

from ..calls.setup import Setup
from ..messages import SharedMessages
from ..reading.logs.rows import BadRows
from ..reading.logs.tatami import LoggedTime
from ..reading.model import Record
from .clocks import clock_of

_STRAY_SHARE = 0.02
_QUICKEST_TAP, _FAR_TOO_LONG = 0.05, 20
_OTHER_CLOCKS = "if the game's clocks aren't the schedule's, give them with --config"


@dataclass
class PlayMaker:
    """Turns a log's rows into plays, and keeps count of the rows that are bad or doubtful."""

    setup: Setup
    records: Mapping[str, Record]
    bad_rows: BadRows = field(default_factory=BadRows)
    doubts: SharedMessages = field(default_factory=SharedMessages)

    clock_ran: bool = True
    """False for a log in which plays go on past the clock, and none times out."""

    def record_of(self, logged: LoggedTime) -> Record | None:
        return self.records.get(logged.board) if isinstance(logged.board, str) else logged.board

    def plays(
        self, log: Sequence[LoggedTime], grades: Mapping[Board, Grade | None]
    ) -> Iterator[tatami.Play]:
        """Yield the plays that can be fitted. A board that isn't solved has no grade."""
        has_timeouts = any(logged.outcomes[0] is Outcome.TIMEOUT for logged in log)
        late = sum(map(self._is_late, log))
        self.clock_ran = has_timeouts or late <= _STRAY_SHARE * len(log)
        if not self.clock_ran:
            self.setup.messages.note(
                "plays go on past the clock, and none times out, so no clock ran"
            )
        for logged in log:
            if (record := self.record_of(logged)) is None:
                cause = "no board was read with its id; --log-columns id=NAME picks the column"
                self.bad_rows.add(f"{logged.place} (id {logged.board!r})", cause)
            elif (grade := grades[record.board]) is None:
                self.doubts.add(logged.place, "left out, as its board fails; see tatami check")
            else:
                try:
                    yield self._play(logged, record, grade)
                except ValueError as error:
                    self.bad_rows.add(logged.place, str(error))

    def _is_late(self, logged: LoggedTime) -> bool:
        record = self.record_of(logged)
        return record is not None and is_past_clock(
            logged.seconds or 0, self._clock(logged, record)
        )

    def _clock(self, logged: LoggedTime, record: Record) -> float | None:
        level = record.level if logged.level is None else logged.level
        played = replace(record, id=logged.place, level=level, clock=logged.clock or record.clock)
        return clock_of(self.setup, played)

    def _play(self, logged: LoggedTime, record: Record, grade: Grade) -> tatami.Play:
        def doubt(text: str) -> None:
            self.doubts.add(logged.place, text)

        level = record.level if logged.level is None else logged.level
        if record.level not in (None, level):
            doubt("it is of another level than the board's own; the log's counts")
        clock = self._clock(logged, record)
        if level is not None and clock is None:
            doubt("its level isn't in the schedule, so it has no clock")
        if (seconds := logged.seconds or clock) is None:
            raise ValueError("the timeout has neither a time nor a clock")
        outcome = logged.outcomes[0]
        if logged.outcomes[1:] and self.clock_ran and is_at_clock(seconds, clock):
            if outcome is Outcome.FINISHED:
                doubt(
                    "taken for a timeout, as it ends on the clock and has no outcome; "
                    "--log-columns outcome=NAME names its column"
                )
            outcome = Outcome.TIMEOUT
        if outcome is Outcome.FINISHED and seconds < _QUICKEST_TAP * grade.taps:
            raise ValueError("nobody can tap so fast")
        if clock and seconds > _FAR_TOO_LONG * clock:
            raise ValueError(
                f"it took over {_FAR_TOO_LONG} clocks; if in ms, say --log-columns ms=NAME"
            )
        if is_past_clock(seconds, clock) and self.clock_ran:
            doubt(f"fitted as {outcome} past the level's clock; {_OTHER_CLOCKS}")
        elif outcome is Outcome.TIMEOUT and clock and not is_at_clock(seconds, clock):
            doubt(f"it timed out before the level's clock; {_OTHER_CLOCKS}")
        return tatami.Play(grade, seconds, outcome, logged.player, level, record.board, clock)
