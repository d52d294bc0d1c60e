"""A level's targets, as the gate takes them and as results show them."""

from collections.abc import Collection, Iterator

import pairs_logic as pairs
from pairs_logic.players.scoring import GRADER

from ..config import Config
from ..config.deal_targets import DealTarget
from ..output.keys import Result
from ..ranges import levels_text

TARGET_KEYS = "difficulty_target win_rate_target target_player"


class TargetResult(Result, frozen=True):
    difficulty_target: tuple[float, float] | None
    win_rate_target: tuple[float, float] | None
    target_player: str | None

    @property
    def texts(self) -> list[str]:
        """A line for each figure."""
        lines = []
        if band := self.win_rate_target:
            lines.append(f"wins {band[0] * 100:.3g}–{band[1] * 100:.3g}%")
        if band := self.difficulty_target:
            ends = f"{band[0]:.3g}–{band[1]:.3g}" if band[1] < 1000 else f"from {band[0]:.3g}"
            lines.append(f"difficulty {ends}")
        is_usual = self.target_player in (None, GRADER)
        return [line if is_usual else f"{line} ({self.target_player})" for line in lines]


def target_result(target: DealTarget) -> TargetResult:
    bands = [band and (band[0], band[1]) for band in (target.difficulty, target.win_rate)]
    return TargetResult(bands[0], bands[1], (target.player or GRADER) if any(bands) else None)


def gate_at(config: Config, level: int | None) -> pairs.Target:
    target = config.target_at(level)
    return pairs.Target(
        target.difficulty,
        target.win_rate,
        target.squares,
        target.opening_pairs,
        target.adds,
        config.player_for(target),
    )


def coverage_warnings(config: Config, levels: Collection[int | None]) -> Iterator[str]:
    """`levels` are those that have deals."""
    targeted = sorted(level for level, aim in config.deal_targets.items() if aim.asks_anything)
    if missing := [level for level in targeted if level not in levels]:
        yield f"the config has a target for {levels_text(missing)}, but there is no deal"
    if targeted and None in levels:
        yield "deals with no level are held to no target"
