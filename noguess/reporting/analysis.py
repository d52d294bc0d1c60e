"""Everything that a report says, worked out once for all of its files."""

from collections.abc import Callable, Collection, Iterator, Mapping, Sequence
from operator import call
from typing import Any

from msgspec import Struct, field
from msgspec.structs import replace

from noguess_core.arguments import Mapper
from pairs_logic import Position
from tatami_logic import Board

from ..calls.invocation import Invocation
from ..calls.setup import Setup
from ..calls.workers import TrackedMap
from ..messages import Kind
from ..reading.model import CANT_OPEN, GameName, Record
from ..reading.saved_report import SavedReport
from ..tatami.grades import model_words
from ..text import counted
from ..writing.account import invalid_account
from ..writing.finding import NAMED, Advice, Finding, FindingResult, Weight
from ..writing.results import Invalid, invalid
from .assumptions import pairs_assumptions, tatami_assumptions
from .board_set import BoardSet, board_set
from .commands import Commands
from .deal_set import DealSet, deal_set
from .diff.changes import DiffResult, Standard
from .diff.comparison import SetChanges, compared
from .diff.findings import vanished
from .diff.gates import RecordSet
from .diff.observations import (
    game_of,
    observations,
    saved_board,
    saved_deal,
    saved_invalid,
)
from .findings.boards import on_boards
from .findings.deals import on_deals
from .findings.headline import Count, Headline, headline
from .graded import Graded, graded_boards
from .listing import MOST_LISTED, Links, Listed

SAMPLE_NOTICE = (
    "This is a sample from noguess's own generator, not your game. "
    "A few of its boards are dug carelessly on purpose, to show what the gate catches."
)


FIRST_FINDINGS = 5
"""Unless there are more changes and failures than that: those are all on the first screen."""


class Unread(Struct, frozen=True):
    result: Invalid
    game: GameName
    address: str

    @property
    def listed(self) -> Listed:
        summary = invalid_account(self.result, self.game.capitalize())
        return Listed(
            replace(summary, address=self.address), "invalid", ["invalid"], self.result.reason
        )

    @property
    def is_whole_file(self) -> bool:
        return self.result.reason.startswith(f"{self.result.id}: {CANT_OPEN}")


class Asked(Struct, frozen=True):
    """The options of a report, beside those of every command."""

    player: str = "regular"
    standard: Standard = field(default_factory=Standard)
    expect_count: int | None = None
    baseline: RecordSet | None = None
    sample: bool = False
    strict: bool = False
    invocation: Invocation = field(default_factory=Invocation)
    as_whole_set: str | None = None
    """The command for this report with --whole-set, unless its baseline will be gone."""


class Analysis(Struct, frozen=True, kw_only=True):
    setup: Setup
    player: str
    sample: bool
    records: int
    tatami: BoardSet | None
    pairs: DealSet | None
    invalid: Sequence[Unread]
    listed: Sequence[Listed]
    """The rows of the table of records, with the failing ones first."""
    changes: Sequence[DiffResult]
    headline: Headline
    counts: Mapping[GameName, Count]
    first: Sequence[Finding]
    """For the first screen."""
    others: Sequence[Finding]
    assumptions: Sequence[str]
    games: Collection[GameName]
    """Those that it has records of, readable or not. It says nothing of another."""
    commands: Commands
    warnings: Sequence[str]
    """Those that fail the report under --strict."""

    @property
    def time_model(self) -> str:
        return model_words(self.setup.config, self.player)

    @property
    def finding_results(self) -> list[FindingResult]:
        findings = (*self.first, *self.others)
        return [self.headline.result(), *(finding.result() for finding in findings)]


def analyse(
    setup: Setup, tracked_map: TrackedMap, records: list[Record], asked: Asked, mapper: Mapper = map
) -> Analysis:
    """`mapper` may run the two games side by side: proofs keep Python busy, and plays don't."""
    boards = [record for record in records if isinstance(record.puzzle, Board)]
    deals = [record for record in records if isinstance(record.puzzle, Position)]
    links, commands = Links(records), Commands(asked.invocation, setup, bool(boards and deals))
    unread = [
        Unread(
            invalid(record), game_of(record.game, bool(boards), bool(deals)), links.address(record)
        )
        for record in records
        if record.problem
    ]
    unread_boards = [
        record
        for record in records
        if record.problem and game_of(record.game, bool(boards), bool(deals)) is GameName.TATAMI
    ]
    graded = graded_boards(setup, tracked_map, boards, asked.player)
    options = asked.player, asked.standard.whole_set, links, commands
    halves: list[Callable[[], Any]] = [
        lambda: board_set(setup, tracked_map, graded, unread_boards, *options) if boards else None,
        lambda: deal_set(setup, tracked_map, deals, links, commands) if deals else None,
    ]
    tatami, pairs = mapper(call, halves)
    counts = {
        GameName.TATAMI: _count([board.checked.ok for board in graded], unread, GameName.TATAMI),
        GameName.PAIRS: _count(
            [deal.score.ok for deal in pairs.deals] if pairs else [], unread, GameName.PAIRS
        ),
    }
    games = [game for game, count in counts.items() if count.total]
    comparison = _compared(setup, asked, graded, pairs, records)
    found = [*comparison.findings, *_on_unread(unread)]
    found += on_boards(tatami, commands) if tatami else ()
    found += on_deals(pairs, commands) if pairs else ()
    found.sort(key=lambda finding: finding.weight)
    first = [
        finding
        for place, finding in enumerate(found)
        if finding.weight <= (Weight.NOTE if place < FIRST_FINDINGS else Weight.FAILURE)
    ]
    warnings = sorted(setup.messages.of_kind(Kind.WARNING)) if asked.strict else []
    return Analysis(
        setup=setup,
        player=asked.player,
        sample=asked.sample,
        records=len(records),
        tatami=tatami,
        pairs=pairs,
        invalid=tuple(unread),
        listed=_listed([tatami, pairs], unread),
        changes=comparison.rows,
        headline=headline(
            counts[GameName.TATAMI],
            counts[GameName.PAIRS],
            setup.config,
            asked.expect_count,
            len(warnings),
        ),
        counts=counts,
        first=tuple(first),
        others=tuple(found[len(first) :]),
        assumptions=(
            *(tatami_assumptions(setup.config, asked.player) if GameName.TATAMI in games else ()),
            *(pairs_assumptions(setup.config, deals) if GameName.PAIRS in games else ()),
        ),
        games=games,
        commands=commands,
        warnings=warnings,
    )


def _listed(games: Sequence[BoardSet | DealSet | None], unread: Sequence[Unread]) -> list[Listed]:
    puzzles = [row for game in games if game for row in game.listed]
    shown = sorted(unread, key=lambda record: not record.is_whole_file)[:MOST_LISTED]
    return sorted([*puzzles, *(one.listed for one in shown)], key=lambda row: not row.faults)


def _count(oks: Sequence[bool], unread: Sequence[Unread], game: GameName) -> Count:
    invalid_count = sum(record.game is game for record in unread)
    return Count(len(oks) + invalid_count, oks.count(False) + invalid_count)


def _compared(
    setup: Setup, asked: Asked, boards: list[Graded], deals: DealSet | None, records: list[Record]
) -> SetChanges:
    if asked.baseline is None:
        return SetChanges()
    scores = [saved_deal(deal.score, deal.rows) for deal in deals.deals] if deals else []
    saved = SavedReport(list(map(saved_board, boards)), scores, saved_invalid(records))
    now = RecordSet("this report", list(observations(saved)), setup.config, asked.player)
    comparison = compared(setup.messages, asked.baseline, now, asked.standard, asked.as_whole_set)
    for warning in vanished(comparison.rows):
        setup.messages.warn(warning)
    return comparison


def _on_unread(unread: Sequence[Unread]) -> Iterator[Finding]:
    if files := [one for one in unread if one.is_whole_file]:
        counts = "counts as one failure" if len(files) == 1 else "count as one failure each"
        lead = f"{counted(len(files), 'file')} could not be opened, and {counts}"
        yield _naming(files, lead, "Check the path and its permissions.")
    if records := [one for one in unread if not one.is_whole_file]:
        lead = f"{counted(len(records), 'record')} could not be read"
        yield _naming(records, lead, "Mend the file or the export.")


def _naming(unread: Sequence[Unread], lead: str, advice: str) -> Finding:
    ids, anchors = [one.result.id for one in unread], [one.address for one in unread[:NAMED]]
    return Finding(Weight.FAILURE, "invalid", lead, "invalid", [Advice(advice)], ids, anchors)
