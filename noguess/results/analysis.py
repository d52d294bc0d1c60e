"""Everything that a report says, worked out once for all of its files."""

from collections.abc import Callable, Iterator, Sequence
from operator import call
from typing import Any

from msgspec import Struct, field

from noguess_core.arguments import Mapper
from pairs_logic import Position
from pairs_logic.players.scoring import GRADER
from tatami_logic import Board, Gate
from tatami_logic.model.terms import ASSUMED, listing

from ..batches import Runner
from ..config import Config
from ..output.terminal import counted
from ..reading.model import CANT_OPEN, GameName, Record
from .base import Invalid, Setup, invalid
from .board_set import BoardSet, board_set, graded_boards
from .deal_set import DealSet, deal_set
from .diffs import DiffResult, Standard, diffs
from .findings.boards import on_boards
from .findings.changes import on_changes
from .findings.deals import on_deals
from .findings.headline import Count, Headline, headline
from .findings.model import Finding, Weight
from .grades import model_words
from .observations import Observation, game_of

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
        return model_words(self.setup.config.time_models[self.player])

    def findings_on(self, section: str) -> list[Finding]:
        return [each for each in self.others if each.evidence.startswith(section)]


def analyse(
    setup: Setup, run: Runner, records: list[Record], asked: Asked, mapper: Mapper = map
) -> Analysis:
    """`mapper` may run the two games side by side: proofs keep Python busy, and plays don't."""
    boards = [record for record in records if isinstance(record.puzzle, Board)]
    deals = [record for record in records if isinstance(record.puzzle, Position)]
    unread = [
        Unread(invalid(each), game_of(each.game, bool(boards), bool(deals)))
        for each in records
        if each.problem
    ]
    levels = [each.result.level for each in unread if each.game is GameName.TATAMI]
    graded = graded_boards(setup, run, boards, asked.gate, asked.player)
    options = asked.gate, asked.player, asked.standard.whole_set
    halves: list[Callable[[], Any]] = [
        lambda: board_set(setup, run, graded, levels, *options) if boards else None,
        lambda: deal_set(setup, run, deals) if deals else None,
    ]
    tatami, pairs = mapper(call, halves)
    now = list(_observations(tatami, pairs, unread))
    changes = [] if asked.baseline is None else diffs(asked.baseline, now, asked.standard)
    found = [*on_changes(changes, asked.standard), *_on_unread(unread)]
    found += [*(on_boards(tatami) if tatami else ()), *(on_deals(pairs) if pairs else ())]
    found.sort(key=lambda each: each.weight)
    first = [each for each in found[:FIRST_FINDINGS] if each.weight < Weight.DETAIL]
    passes = ([each.ok for each in now if each.game is game] for game in GameName)
    of_boards, of_deals = (Count(len(each), each.count(False)) for each in passes)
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
            *(_tatami_assumptions(setup.config, asked.player) if boards or not deals else ()),
            *(_pairs_assumptions(setup.config, deals) if deals or not boards else ()),
        ),
    )


def _observations(
    boards: BoardSet | None, deals: DealSet | None, unread: Sequence[Unread]
) -> Iterator[Observation]:
    for board in boards.boards if boards else ():
        timed = board.grade
        yield Observation(
            GameName.TATAMI, timed.level, board.check.ok, timed.difficulty, timed.finish_chance
        )
    for own in (deal.score for deal in deals.deals) if deals else ():
        wins, is_cleared = own.players[GRADER].win_rate.value, own.min_adds is not None
        yield Observation(GameName.PAIRS, own.level, is_cleared, own.difficulty.value, wins)
    yield from (Observation(each.game, each.result.level, False) for each in unread)


def _on_unread(unread: Sequence[Unread]) -> Iterator[Finding]:
    if ids := [each.result.id for each in unread if each.is_whole_file]:
        counts = "counts as one failure" if len(ids) == 1 else "count as one failure each"
        lead = f"{counted(len(ids), 'file')} could not be opened, and {counts}"
        yield Finding(
            Weight.FAILURE, "invalid", lead, "invalid", "Check the path and its permissions.", ids
        )
    if ids := [each.result.id for each in unread if not each.is_whole_file]:
        lead = f"{counted(len(ids), 'record')} could not be read"
        action = "Mend the file or the export."
        yield Finding(Weight.FAILURE, "invalid", lead, "invalid", action, ids)


def _tatami_assumptions(config: Config, player: str) -> list[str]:
    plays = config.time_models[player].fitted_to
    relied_on = [name for name in ASSUMED if name not in config.without]
    return [
        "Tatami: equal numbers may touch at a corner.",
        "Tatami: the game teaches mat-place and mat-supply only by implication. "
        f"In force here: {' and '.join(relied_on) or 'neither'}. "
        f"Switched off: {', '.join(config.without) or 'no technique'}.",
        "Tatami: the three tiers, the difficulty formula and the early levels' extra givens "
        "are our reading of the game.",
        f"Tatami: the {player} player's time model is fitted to {plays:,} plays. Its form is "
        "still an assumption."
        if plays
        else "Tatami: the time model is an assumption; nobody has timed a player. Its defaults "
        "were set to match the clocks of levels 5 and 29, so matching them is no finding.",
    ]


def _pairs_assumptions(config: Config, deals: list[Record]) -> list[str]:
    rules, audience = config.rules, config.audience
    people = (
        f"The audience is fitted to {audience.fitted_to:,} plays."
        if audience
        else "Nothing was measured on people."
    )
    widths = sorted({deal.position.rules.columns for deal in deals}) or [rules.columns]
    start = rules.copies_start.replace("new-row", "on a new row").replace("-", " ")
    when = "at any time" if rules.add_when == "any-time" else "only with no pair left"
    return [
        f"Pairs: {listing(widths, 'or')} columns; copies are packed in reading order and "
        f"start {start}; an add is allowed {when}.",
        "Pairs: the wrap passes over cleared squares, but not from the last square to the "
        "first; columns and diagonals stop at the edges.",
        f"Pairs: an emptied short last row {'pays' if rules.short_row_pays else 'pays nothing'}; "
        f"a hint with no pair to show is {'spent' if rules.idle_hint_spent else 'not spent'}; "
        "generated deals draw each digit uniformly.",
        f"Pairs: the players are simulated, with assumed habits. {people}",
    ]
