"""Everything that a report says, worked out once for all of its files."""

from dataclasses import dataclass

from pairs_logic import Position
from tatami_logic import Board
from tatami_logic.terms import ASSUMED

from ..job import Job
from ..reading.model import Record
from .boards import BoardsAnalysis, analyse_boards
from .deals import DealsAnalysis, analyse_deals


@dataclass(frozen=True)
class Analysis:
    job: Job
    player: str
    records: list[Record]
    tatami: BoardsAnalysis | None
    pairs: DealsAnalysis | None
    invalid: list[Record]

    @property
    def sample(self) -> bool:
        return not self.job.paths

    @property
    def assumptions(self) -> list[str]:
        config, rules = self.job.config, self.job.config.rules
        relied_on = [name for name in ASSUMED if name not in config.without]
        tatami = [
            "Tatami: equal numbers may touch at a corner.",
            "Tatami: the game teaches mat-place and mat-supply only by implication. "
            f"In force here: {' and '.join(relied_on) or 'neither'}. "
            f"Switched off: {', '.join(config.without) or 'no technique'}.",
            "Tatami: the three tiers, the difficulty formula and the early levels' extra givens "
            "are our reading of the game.",
            "Tatami: the time model is an assumption; nobody has timed a player. Its defaults "
            "were set to match the clocks of levels 5 and 29, so matching them is no finding.",
        ]
        pairs = [
            f"Pairs: {rules.columns} columns; copies are packed in reading order and start "
            f"{rules.copies_start.replace('new-row', 'on a new row').replace('-', ' ')}; an add is "
            "allowed "
            f"{'at any time' if rules.add_when == 'any-time' else 'only with no pair left'}.",
            "Pairs: the wrap passes over cleared squares, but not from the last square to the "
            "first; columns and diagonals stop at the edges.",
            "Pairs: an emptied short last row "
            f"{'pays' if rules.short_row_pays else 'pays nothing'}; "
            f"a hint with no pair to show is {'spent' if rules.idle_hint_spent else 'not spent'}; "
            "generated deals draw each digit uniformly.",
            "Pairs: the players are simulated, with assumed habits. Nothing was measured on "
            "people.",
        ]
        return [
            *(tatami if self.tatami or not self.pairs else ()),
            *(pairs if self.pairs or not self.tatami else ()),
        ]


def analyse(job: Job, records: list[Record], player: str) -> Analysis:
    boards = [record for record in records if isinstance(record.puzzle, Board)]
    deals = [record for record in records if isinstance(record.puzzle, Position)]
    invalid = [record for record in records if record.problem]
    return Analysis(
        job,
        player,
        records,
        analyse_boards(job, boards, invalid, player) if boards else None,
        analyse_deals(job, deals) if deals else None,
        invalid,
    )
