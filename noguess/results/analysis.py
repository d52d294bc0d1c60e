"""Everything that a report says, worked out once for all of its files."""

from collections.abc import Sequence

from msgspec import Struct

from pairs_logic import Position, Rules
from tatami_logic import Board
from tatami_logic.terms import ASSUMED, listing

from ..batches import Runner
from ..config import Config
from ..reading.model import GameName, Record
from .base import Invalid, Setup, invalid
from .board_set import BoardSet, board_set
from .deal_set import DealSet, deal_set
from .findings import Finding, findings
from .grades import model_words

SAMPLE_NOTICE = (
    "This is a sample from noguess's own generator, not your game. "
    "A few of its boards are dug carelessly on purpose, to show what the gate catches."
)


class Unread(Struct, frozen=True):
    result: Invalid
    game: GameName | None


class Analysis(Struct, frozen=True, kw_only=True):
    setup: Setup
    player: str
    sample: bool
    records: int
    tatami: BoardSet | None
    pairs: DealSet | None
    invalid: Sequence[Unread]
    findings: Sequence[Finding]
    assumptions: Sequence[str]

    @property
    def time_model(self) -> str:
        return model_words(self.setup.config.time_models[self.player])


def analyse(
    setup: Setup, run: Runner, records: list[Record], player: str, sample: bool = False
) -> Analysis:
    boards = [record for record in records if isinstance(record.puzzle, Board)]
    deals = [record for record in records if isinstance(record.puzzle, Position)]
    unread = [record for record in records if record.problem]
    tatami = board_set(setup, run, boards, unread, player) if boards else None
    pairs = deal_set(setup, run, deals) if deals else None
    return Analysis(
        setup=setup,
        player=player,
        sample=sample,
        records=len(records),
        tatami=tatami,
        pairs=pairs,
        invalid=tuple(Unread(invalid(record), record.game) for record in unread),
        findings=findings(tatami, pairs, list(map(invalid, unread))),
        assumptions=(
            *(_tatami_assumptions(setup.config, player) if boards or not deals else ()),
            *(_pairs_assumptions(setup.config.rules, deals) if deals or not boards else ()),
        ),
    )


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


def _pairs_assumptions(rules: Rules, deals: list[Record]) -> list[str]:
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
        "Pairs: the players are simulated, with assumed habits. Nothing was measured on people.",
    ]
