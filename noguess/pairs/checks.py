"""The release gate for deals."""

from collections.abc import Iterator, Mapping
from typing import Annotated

from msgspec import UNSET, UnsetType

import pairs_logic as pairs
from noguess_core.statistics.estimate import Estimate

from ..calls.arguments import (
    Count,
)
from ..calls.call import Call
from ..calls.public import public_call
from ..calls.results import Results
from ..configuration import Config
from ..errors import Status
from ..ranges import levels_text
from ..reading.model import GameName, Record
from ..writing.figures import chance_text, mean_text
from ..writing.keys import Inline, Result, csv_columns
from ..writing.results import AS_CHANCE, AS_MEAN, RecordResult
from ..writing.rows import Column, Layout, Row, invalid_row
from .judging import judged_records
from .players import caveat
from .targets import TargetResult, coverage_warnings, target_result
from .wording import least_adds_text


class TargetFigures(Result, frozen=True):
    difficulty: Annotated[Estimate | None, AS_MEAN] = None
    win_rate: Annotated[Estimate | None, AS_CHANCE] = None
    adds_used: Annotated[Estimate | None, AS_MEAN] = None


class CheckResult(RecordResult, frozen=True, kw_only=True):
    """A figure is None unless the deal's level has a target for it."""

    ok: bool
    faults: tuple[pairs.FaultKind, ...]
    reason: str | None
    min_adds: int | None
    proven: bool
    difficulty: Annotated[Estimate | None, AS_MEAN]
    win_rate: Annotated[Estimate | None, AS_CHANCE]
    squares: int | None
    opening_pairs: int | None
    adds: int | None
    target: Inline[TargetResult]
    plays: int
    simulated: bool
    adds_used: Annotated[Estimate | None, AS_MEAN]
    players: Mapping[str, TargetFigures] | UnsetType
    """A key only if the target is for several players. The figures above are the first's."""


def _figures(result: CheckResult) -> list[str]:
    by_player = result.players or {
        "": TargetFigures(result.difficulty, result.win_rate, result.adds_used)
    }
    return [
        f"{name} {text}".strip()
        for name, of in by_player.items()
        for text in (
            chance_text(of.win_rate),
            mean_text(of.difficulty, ".1f"),
            mean_text(of.adds_used),
        )
        if text
    ]


COLUMNS: tuple[Column[CheckResult], ...] = (
    Column("id"),
    Column("level", numeric=True),
    Column("ok"),
    Column("least adds", lambda result: least_adds_text(result.min_adds, result.proven)),
    Column("target", lambda result: result.target.texts),
    Column("simulated", _figures, numeric=True),
    Column("reason"),
)


@public_call(GameName.PAIRS)
def check(call: Call, *, expect_count: Count | None = None) -> Results[CheckResult]:
    """Fail each deal that has no clearing line, or that clearly misses its level's targets.

    With `expect_count`, there must be just that many records. Returns a CheckResult for each deal.
    """
    levels = set[int | None]()

    def rows() -> Iterator[list[Row]]:
        for record, found in judged_records(call):
            if found is None:
                yield [invalid_row(record)]
                continue
            levels.add(record.level)
            yield [Row(check_result(call.config, record, found), Status.of(found.ok))]

    aims = [aim for aim in call.config.deal_targets.values() if aim.is_simulated]
    note = caveat(call.config, [name for aim in aims for name in aim.players]) if aims else ""
    several = dict.fromkeys(name for aim in aims if aim.players[1:] for name in aim.players)
    keys = csv_columns(CheckResult, players=several)
    columns = [column for column in COLUMNS if aims or column.title not in ("target", "simulated")]
    layout = Layout(keys, columns, only_failures_if_long=True, footnote=note)
    results = call.output.collect(layout, rows())
    if levels:
        _tell_of_coverage(call, levels)
    results.sum_up("deal", "ok")
    call.input.expect_count(expect_count)
    call.output.say_footnote(note)
    return results


def _tell_of_coverage(call: Call, levels: set[int | None]) -> None:
    config = call.config
    for warning in coverage_warnings(config, levels):
        call.messages.warn(warning)
    free = sorted(level for level in levels if level and not config.target_at(level).asks_anything)
    if not config.targeted_deal_levels:
        call.messages.note("no config sets a target, so a deal needs only a clearing line")
    elif free:
        call.messages.note(
            f"with no target at {levels_text(free)}, a deal needs only a clearing line"
        )


def check_result(config: Config, record: Record, found: pairs.Check) -> CheckResult:
    position, target = record.position, config.target_at(record.level)
    return CheckResult(
        record.id,
        record.level,
        ok=found.ok,
        faults=found.kinds,
        reason=found.reason,
        min_adds=found.line.min_adds,
        proven=found.line.proven,
        difficulty=found.figures.get("difficulty"),
        win_rate=found.figures.get("win_rate"),
        squares=position.live if target.squares else None,
        opening_pairs=len(pairs.Game(position).pairs()) if target.opening_pairs else None,
        adds=None if target.adds is None else position.add_limit,
        target=target_result(target),
        plays=found.plays,
        simulated=bool(found.figures),
        adds_used=found.figures.get("adds_used"),
        players={name: TargetFigures(**of) for name, of in found.by_player.items()} or UNSET,
    )
