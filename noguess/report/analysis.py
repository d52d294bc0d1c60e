"""Everything that a report says, worked out once for all of its files."""

from collections.abc import Callable, Iterator, Sequence
from operator import call
from typing import Any

from msgspec import Struct, field

from noguess_core.arguments import Mapper
from pairs_logic import Position
from tatami_logic import Board, Gate

from ..cli.batches import TrackedMap
from ..cli.job import Setup
from ..output.finding import Finding, Weight
from ..output.results import Invalid, invalid
from ..output.terminal import counted
from ..reading.model import CANT_OPEN, GameName, Record
from ..reading.saved_report import SavedReport
from ..tatami.grade import model_words
from .assumptions import pairs_assumptions, tatami_assumptions
from .board_set import BoardSet, board_set
from .deal_set import DealSet, deal_set
from .diff.changes import DiffResult, Standard, diffs
from .diff.findings import on_changes
from .diff.observations import (
    Observation,
    game_of,
    observations,
    saved_board,
    saved_deal,
    saved_invalid,
)
from .findings.boards import on_boards
from .findings.deals import on_deals
from .findings.headline import Count, Headline, headline
from .graded import graded_boards

SAMPLE_NOTICE = (
    "This is a sample from noguess's own generator, not your game. "
    "A few of its boards are dug carelessly on purpose, to show what the gate catches."
)


FIRST_FINDINGS = 5


class Unread(Struct, frozen=True):
    result: Invalid
    game: GameName

    @property
    def is_whole_file(self) -> bool:
        return self.result.reason.startswith(f"{self.result.id}: {CANT_OPEN}")


class Asked(Struct, frozen=True):
    """The options of a report, beside those of every command."""

    gate: Gate
    player: str = "regular"
    standard: Standard = field(default_factory=Standard)
    expect_count: int | None = None
    baseline: Sequence[Observation] | None = None
    sample: bool = False
    strict_warnings: int = 0


class Analysis(Struct, frozen=True, kw_only=True):
    setup: Setup
    gate: Gate
    player: str
    sample: bool
    records: int
    tatami: BoardSet | None
    pairs: DealSet | None
    invalid: Sequence[Unread]
    changes: Sequence[DiffResult]
    headline: Headline
    first: Sequence[Finding]
    """For the first screen."""
    others: Sequence[Finding]
    assumptions: Sequence[str]

    @property
    def time_model(self) -> str:
        return model_words(self.setup.config, self.player)

    def findings_on(self, section: str) -> list[Finding]:
        return [finding for finding in self.others if finding.evidence.startswith(section)]


def analyse(
    setup: Setup, tracked_map: TrackedMap, records: list[Record], asked: Asked, mapper: Mapper = map
) -> Analysis:
    """`mapper` may run the two games side by side: proofs keep Python busy, and plays don't."""
    boards = [record for record in records if isinstance(record.puzzle, Board)]
    deals = [record for record in records if isinstance(record.puzzle, Position)]
    unread = [
        Unread(invalid(record), game_of(record.game, bool(boards), bool(deals)))
        for record in records
        if record.problem
    ]
    levels = [invalid.result.level for invalid in unread if invalid.game is GameName.TATAMI]
    graded = graded_boards(setup, tracked_map, boards, asked.gate, asked.player)
    options = asked.gate, asked.player, asked.standard.whole_set
    halves: list[Callable[[], Any]] = [
        lambda: board_set(setup, tracked_map, graded, levels, *options) if boards else None,
        lambda: deal_set(setup, tracked_map, deals) if deals else None,
    ]
    tatami, pairs = mapper(call, halves)
    scores = [saved_deal(deal.score, deal.ok) for deal in pairs.deals] if pairs else []
    saved = SavedReport(list(map(saved_board, graded)), scores, saved_invalid(records))
    now = list(observations(saved))
    changes = [] if asked.baseline is None else diffs(asked.baseline, now, asked.standard)
    found = [*on_changes(changes, asked.standard), *_on_unread(unread)]
    found += [*(on_boards(tatami) if tatami else ()), *(on_deals(pairs) if pairs else ())]
    found.sort(key=lambda finding: finding.weight)
    first = [finding for finding in found[:FIRST_FINDINGS] if finding.weight < Weight.DETAIL]
    passes = (
        [observation.ok for observation in now if observation.game is game] for game in GameName
    )
    of_boards, of_deals = (Count(len(oks), oks.count(False)) for oks in passes)
    return Analysis(
        setup=setup,
        gate=asked.gate,
        player=asked.player,
        sample=asked.sample,
        records=len(records),
        tatami=tatami,
        pairs=pairs,
        invalid=tuple(unread),
        changes=tuple(changes),
        headline=headline(of_boards, of_deals, asked.expect_count, asked.strict_warnings),
        first=tuple(first),
        others=tuple(found[len(first) :]),
        assumptions=(
            *(tatami_assumptions(setup.config, asked.player) if boards or not deals else ()),
            *(pairs_assumptions(setup.config, deals) if deals or not boards else ()),
        ),
    )


def _on_unread(unread: Sequence[Unread]) -> Iterator[Finding]:
    if ids := [invalid.result.id for invalid in unread if invalid.is_whole_file]:
        counts = "counts as one failure" if len(ids) == 1 else "count as one failure each"
        lead = f"{counted(len(ids), 'file')} could not be opened, and {counts}"
        yield Finding(
            Weight.FAILURE, "invalid", lead, "invalid", "Check the path and its permissions.", ids
        )
    if ids := [invalid.result.id for invalid in unread if not invalid.is_whole_file]:
        lead = f"{counted(len(ids), 'record')} could not be read"
        action = "Mend the file or the export."
        yield Finding(Weight.FAILURE, "invalid", lead, "invalid", action, ids)
