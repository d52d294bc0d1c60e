"""Each level's boards summed up, and the levels that are out of line."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from functools import partial
from itertools import pairwise
from typing import Annotated, Literal

from noguess_core.statistics.estimate import Estimate
from tatami_logic import Curve, LevelSummary, Ruling, Verdict
from tatami_logic.difficulty.curve import DIP, JUMP

from ..calls.call import Call
from ..calls.public import public_call
from ..calls.results import Results
from ..calls.setup import Setup
from ..ranges import levels_text
from ..reading.model import GameName, Record
from ..text import counted, plain, short
from ..writing.figures import chance_text, percent, seconds_text
from ..writing.finding import Advice, Finding, Weight
from ..writing.keys import Result, csv_columns, rounded
from ..writing.results import AS_CHANCE, AS_SECONDS, Repeat, as_chance
from ..writing.rows import Column, Layout, Row, invalid_row
from .clocks import clock_of
from .grades import GAMES_ROOMS, band_cell, marked, seconds_of, time_caveat
from .judging import CHUNK, rulings
from .options import Skill

LEVELS_NAMED = 8
_LEVELS = "tatami-levels"
_REMAKE = (
    "If you didn't mean that, set a difficulty there in the config, and make those boards again."
)


class Quartiles(Result, frozen=True):
    min: float
    q1: float
    median: float
    q3: float
    max: float

    def __str__(self) -> str:
        return f"{self.median:.0f} ({self.min:.0f}–{self.max:.0f})"


class LevelResult(Result, frozen=True, kw_only=True):
    level: int | None
    boards: int
    verdicts: Mapping[Verdict, int]
    tiers: Mapping[Literal["1", "2", "3"], int]
    difficulty: Quartiles | None
    change: Annotated[float | None, rounded(".2f")]
    clock: float | None
    seconds: Annotated[Estimate | None, AS_SECONDS]
    tapping_seconds: Annotated[float | None, AS_SECONDS]
    finish_chance: Annotated[float | None, AS_CHANCE]
    reach_chance: Annotated[float | None, AS_CHANCE]
    reach_chance_interval: tuple[float, float] | None
    """Under a fitted model: where the reach of all players like the log's lies, at 95%."""
    end_chance: Annotated[float | None, AS_CHANCE]
    player: str
    time_model: str
    flags: tuple[str, ...]
    repeats: tuple[Repeat, ...]
    left_out: int
    """The failing boards, which the difficulty, times and chances leave out."""
    faults: tuple[str, ...]
    """The kinds of fault that they have."""
    band: str | None
    scaled_difficulty: float | None
    scaled_band: str | None
    shapes: tuple[tuple[int, int, int], ...]
    change_is_asked_for: bool
    """Whether the change is into, or back out of, an easy level that the config asks for."""
    extrapolated: int
    """The boards that are outside the range of a fitted model's log."""

    @property
    def is_extrapolated(self) -> bool:
        """Whether that is so of the median board, which the time is for."""
        return 0 < self.boards - self.left_out <= 2 * self.extrapolated

    @property
    def seconds_text(self) -> str | None:
        return marked(seconds_text(self.seconds), self.is_extrapolated)

    @property
    def reach_text(self) -> str | None:
        if self.reach_chance is None or self.reach_chance_interval is None:
            return percent(self.reach_chance)
        return chance_text(Estimate(self.reach_chance, *self.reach_chance_interval))

    @property
    def band_text(self) -> str | None:
        are_games_rooms = GAMES_ROOMS.issuperset(self.shapes)
        return band_cell(self.band, self.scaled_difficulty, self.scaled_band, are_games_rooms)

    @property
    def verdicts_text(self) -> str:
        verdicts = ", ".join(f"{count:,} {name}" for name, count in self.verdicts.items() if count)
        return f"{verdicts}; {self.left_out:,} left out" if self.left_out else verdicts


COLUMNS: tuple[Column[LevelResult], ...] = (
    Column("level", lambda result: "none" if result.level is None else result.level, numeric=True),
    Column("boards", lambda result: result.verdicts_text),
    Column("tier 1/2/3", lambda result: "/".join(map(str, result.tiers.values())), numeric=True),
    Column("difficulty", numeric=True),
    Column("band", lambda result: result.band_text),
    Column("seconds", lambda result: result.seconds_text, numeric=True),
    Column("clock", numeric=True),
    Column("finish", lambda result: percent(result.finish_chance), numeric=True),
    Column("reach", lambda result: result.reach_text, numeric=True),
    Column("flags", lambda result: ", ".join(result.flags)),
)


@public_call(GameName.TATAMI)
def levels(
    call: Call, *, player: Skill = Skill.REGULAR, whole_set: bool = False
) -> Results[LevelResult]:
    """Sum up the boards level by level, and flag the levels that are out of line.

    Times are for `player`. `whole_set` says that these are all the boards that ship, and not a
    sample. Returns a LevelResult for each level. Failing boards are left out of the figures,
    and don't affect `ok`.
    """
    tally, caveat = LevelTally(call.setup, player, whole_set), time_caveat(call.config, player)

    def rows() -> Iterator[list[Row]]:
        for done in call.in_chunks(partial(rulings, call.setup), CHUNK):
            yield [invalid_row(record) for record, ruling in done if ruling is None]
            for record, ruling in done:
                tally.add(record, ruling)
        summaries = tally.results()
        found = [Row(summary) for summary in summaries]
        if notes := [finding.text for finding in on_levels(summaries)]:
            found[0].detail = lambda: "\n".join(map(plain, notes))
        yield found

    note = f"Difficulty is the median (least–most); seconds are for the {player} player.\n{caveat}"
    results = call.output.collect(Layout(csv_columns(LevelResult), COLUMNS, footnote=note), rows())
    call.output.say_footnote(caveat)
    return results


class LevelTally:
    """Takes judged records one at a time, and gives a result for each level."""

    def __init__(self, setup: Setup, player: str, whole_set: bool) -> None:
        self._setup, self._player, config = setup, player, setup.config
        self._curve = Curve(config.schedule, config.time_models[player], whole_set)
        self._faults = defaultdict[int | None, set[str]](set)

    def add(self, record: Record, ruling: Ruling | None) -> None:
        """Count a record. An invalid one has no ruling."""
        if ruling is not None:
            clock = clock_of(self._setup, record)
            self._curve.add(record.id, record.level, ruling.check, ruling.grade, ruling.ok, clock)
            self._faults[record.level].update(ruling.kinds)
        elif record.level is not None:
            self._curve.add_invalid(record.level)
            self._faults[record.level].add(Verdict.INVALID)

    def results(self) -> list[LevelResult]:
        return [
            _level_result(summary, self._player, sorted(self._faults[summary.level]))
            for summary in self._curve.levels()
        ]


def _level_result(summary: LevelSummary, player: str, faults: Sequence[str]) -> LevelResult:
    interval = summary.reach_interval
    return LevelResult(
        level=summary.level,
        boards=summary.boards,
        verdicts={verdict: summary.verdicts[verdict] for verdict in Verdict},
        tiers={"1": summary.tiers[1], "2": summary.tiers[2], "3": summary.tiers[3]},
        difficulty=Quartiles(**summary.difficulty) if summary.difficulty else None,
        change=summary.change,
        clock=summary.clock,
        seconds=seconds_of(summary.time),
        tapping_seconds=summary.time.tapping if summary.time else None,
        finish_chance=summary.finish_chance,
        reach_chance=summary.reach_chance,
        reach_chance_interval=interval and (as_chance(interval[0]), as_chance(interval[1])),
        end_chance=summary.end_chance,
        player=player,
        time_model=summary.time_basis,
        flags=tuple(summary.flags),
        repeats=tuple(Repeat(*pair) for pair in summary.repeats),
        left_out=summary.left_out,
        faults=tuple(faults),
        band=summary.band,
        scaled_difficulty=summary.scaled_difficulty,
        scaled_band=summary.scaled_band,
        shapes=tuple(sorted(summary.shapes)),
        change_is_asked_for=summary.is_asked_for,
        extrapolated=summary.extrapolated,
    )


def on_levels(levels: Sequence[LevelResult], on_clocks: Sequence[Advice] = ()) -> Iterator[Finding]:
    if slow := [
        level.level for level in levels if level.level and "taps-outlast-clock" in level.flags
    ]:
        lead = f"Entering the numbers alone takes longer than the clock at {_levels(slow)}"
        advice = [
            Advice("Lengthen those clocks, or start those boards with more numbers."),
            *on_clocks,
        ]
        yield Finding(Weight.WARNING, "estimated", lead, _LEVELS, advice)
    yield from _out_of_line(levels)
    yield from _on_drops(levels, on_clocks)
    if repeats := [pair.id for level in levels for pair in level.repeats]:
        count = counted(len(repeats), "board repeats", "boards repeat")
        lead = f"{count} an earlier one, perhaps mirrored, transposed or renamed"
        advice = [Advice("Replace them, so that a player meets no puzzle twice.")]
        yield Finding(Weight.WARNING, "proved", lead, "tatami-repeats", advice, repeats)
    for level in levels:
        if (
            "most-runs-end" in level.flags
            and sum(level.end_chance is not None for level in levels) > 1
        ):
            lead = (
                f"More of the {level.player} player's runs end at level {level.level} than at any "
                f"other: about {percent(level.end_chance)}"
            )
            yield Finding(Weight.NOTE, "estimated", lead, _LEVELS, on_clocks)
    yield from _on_left_out(levels)


def _on_drops(levels: Sequence[LevelResult], on_clocks: Sequence[Advice]) -> Iterator[Finding]:
    """A drop where difficulty jumps, or where the taps outlast the clock, is told of already."""
    played = [level for level in levels if level.finish_chance is not None]
    drops = [
        f"level {now.level} (from {percent(before.finish_chance)} to {percent(now.finish_chance)})"
        for before, now in pairwise(played)
        if "finish-drops" in now.flags and {"jump", "taps-outlast-clock"}.isdisjoint(now.flags)
    ]
    if drops:
        lead = f"The chance of finishing drops sharply at {short(', '.join(drops), 200)}"
        yield Finding(Weight.WARNING, "estimated", lead, _LEVELS, on_clocks)


def _on_left_out(levels: Sequence[LevelResult]) -> Iterator[Finding]:
    if failing := sum(level.left_out for level in levels):
        kinds = ", ".join(sorted({kind for level in levels for kind in level.faults}))
        lead = f"The levels' figures leave out {counted(failing, 'failing board')} ({kinds})"
        yield Finding(Weight.DETAIL, "proved", lead, _LEVELS)
    reached = [level for level in levels if level.level and level.reach_chance is not None]
    if not reached:
        return
    first, last = reached[0].level or 0, reached[-1].level or 0
    if first > 1:
        lead = f"Runs are counted from level {first}, the first that has boards"
        yield Finding(Weight.DETAIL, "estimated", lead, _LEVELS)
    if any(level.clock and (level.level or 0) > last for level in levels):
        empty = last if reached[-1].finish_chance is None else last + 1
        lead = f"Level {empty} has no board that passes, so how many runs get past it is unknown"
        yield Finding(Weight.WARNING, "unknown", lead, _LEVELS)


def _out_of_line(levels: Sequence[LevelResult]) -> Iterator[Finding]:
    flagged = {flag: [level for level in levels if flag in level.flags] for flag in ("jump", "dip")}
    for flag, with_flag in flagged.items():
        where = ", ".join(
            f"level {result.level} (×{result.change:.2g})" for result in with_flag[:LEVELS_NAMED]
        )
        if len(with_flag) > LEVELS_NAMED:
            where = f"{len(with_flag):,} levels, starting with {where}"
        if with_flag:
            lead = f"Median difficulty {flag}s at {where}"
            yield Finding(Weight.WARNING, "measured", lead, _LEVELS, [Advice(_REMAKE)])
    unflagged = [level for level in levels if not {"jump", "dip"} & set(level.flags)]
    unasked = [level for level in unflagged if not level.change_is_asked_for]
    if doubtful := [level for level in unasked if level.change and not DIP < level.change < JUMP]:
        where = _levels([level.level or 0 for level in doubtful])
        lead = f"There are too few boards to tell whether difficulty jumps or dips at {where}"
        yield Finding(Weight.DETAIL, "measured", lead, _LEVELS)
    elif (
        not any(flagged.values())
        and len(unasked) == len(levels)
        and (compared := sum(bool(level.change) for level in levels))
    ):
        is_all = compared == sum(level.level is not None for level in levels) - 1
        lead = "On these boards, no level jumps or dips in difficulty"
        lead += (
            "" if is_all else f", of the {compared:,} that could be compared with the one before"
        )
        yield Finding(Weight.DETAIL, "measured", lead, _LEVELS, is_good=is_all)


def _levels(numbers: list[int]) -> str:
    return short(levels_text(numbers), 200)
