"""New boards and deals, as records."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field

import pairs_logic as pairs
import tatami_logic as tatami
from noguess_core.arguments import Mapper
from pairs_logic.players.scoring import GRADER

from ..config.pairs_section import DealTarget
from ..errors import UserError
from ..reading.model import Record
from .base import Setup

GAVE_UP = (tatami.UnreachableTarget, pairs.UnreachableTarget)
OPEN_ENDED = 10**8
SAMPLE_BOARDS_PER_LEVEL, SAMPLE_TATAMI_LEVELS = 6, 40
SAMPLE_CARELESS_LEVELS = range(5, 41, 5)
"""These levels also get a board dug for uniqueness alone, to show what the gate catches."""
SAMPLE_DEALS_PER_LEVEL, SAMPLE_PAIRS_LEVELS = 2, 8


@dataclass
class Maker:
    """It never makes the same board or deal twice."""

    setup: Setup
    mapper: Mapper
    _seen: set[bytes] = field(default_factory=set)

    def boards(
        self, number: int | None, level: tatami.Level, count: int, unique_only: bool = False
    ) -> Iterator[Record]:
        made = tatami.generate(
            level,
            count,
            seed=f"{self.setup.seed}/{number}",
            without=self.setup.config.without,
            unique_only=unique_only,
            budget=self.setup.tatami_budget,
            seen=self._seen,
            mapper=self.mapper,
        )
        aim = f"-tier{level.tier}" if level.tier else ""
        if level.difficulty:
            lowest, highest = level.difficulty
            aim += f"-d{lowest}{'up' if highest > OPEN_ENDED else f'to{highest}'}"
        return self._named("u" if unique_only else "t", number, made, aim)

    def deals(
        self, level: int | None, count: int, target: DealTarget | None = None, winner: str = GRADER
    ) -> Iterator[Record]:
        """What the target leaves open, the config may set."""
        config = self.setup.config
        aim = config.deal_targets.get(level or 0, DealTarget()).changed_by(target or DealTarget())
        made = pairs.generate(
            count,
            rules=aim.rules(config.rules),
            difficulty=aim.difficulty,
            squares=aim.squares,
            opening_pairs=aim.opening_pairs,
            win_rate=aim.win_rate,
            winner=config.players[winner],
            player=config.players[GRADER],
            plays=config.plays,
            seed=self.setup.seed,
            series=level,
            budget=self.setup.pairs_budget,
            seen=self._seen,
            mapper=self.mapper,
        )
        return self._named("p", level, made)

    def sample(self) -> list[Record]:
        """A little of both games, for a report with no input."""
        records: list[Record] = []
        try:
            for number, level in list(self.setup.config.schedule.items())[:SAMPLE_TATAMI_LEVELS]:
                records += self.boards(number, level, SAMPLE_BOARDS_PER_LEVEL)
                if number in SAMPLE_CARELESS_LEVELS:
                    records += self.boards(number, level, 1, unique_only=True)
            for number in range(1, SAMPLE_PAIRS_LEVELS + 1):
                records += self.deals(number, SAMPLE_DEALS_PER_LEVEL)
        except GAVE_UP as error:
            raise UserError(f"no sample can be made with this config: {error}") from None
        return records

    def _named(
        self,
        prefix: str,
        level: int | None,
        made: Iterable[tatami.Board | pairs.Position],
        aim: str = "",
    ) -> Iterator[Record]:
        """Such as t5-12, the twelfth Tatami board of level 5. An aim, and a seed but 0, follow."""
        seed = f"-s{self.setup.seed}" if self.setup.seed else ""
        for number, puzzle in enumerate(made, 1):
            yield Record(f"{prefix}{level or ''}-{number}{aim}{seed}", level, puzzle)
