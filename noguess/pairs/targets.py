"""A level's targets, as the gate takes them and as results show them."""

from collections.abc import Collection, Iterator, Mapping
from statistics import fmean

import pairs_logic as pairs
from pairs_logic.players.scoring import GRADER

from ..config import Config
from ..config.deal_targets import DealTarget
from ..config.pairs_section import AUDIENCE
from ..output.keys import Result
from ..output.terminal import warn_once
from ..ranges import levels_text
from .players import warn_if_fit_is_stale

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


def warn_of_weak_fit(config: Config, targets: Mapping[int | None, DealTarget]) -> None:
    """A deal made to such a target may pass, and yet play otherwise."""
    aims = {level: aim for level, aim in targets.items() if aim.player == AUDIENCE}
    if not (aims and (audience := config.audience)):
        return
    warn_if_fit_is_stale(config)
    if audience.win_rate.error >= audience.win_rate.error_of_mean > 0:
        warn_once(
            f"the {AUDIENCE}'s fit told deals apart no better than a guess, so its targets mean "
            "little; log more plays of more varied deals"
        )
    unseen = [
        level
        for level, aim in aims.items()
        if aim.win_rate and not audience.has_seen(fmean(aim.win_rate))
    ]
    if unseen:
        where = f" at {levels_text(sorted(filter(None, unseen)))}" * any(unseen)
        lowest, highest = audience.predicted_wins
        warn_once(
            f"the target{where} is outside the {lowest:.0%} to {highest:.0%} of wins that the "
            f"{AUDIENCE} was fitted on, so real players may miss it widely; log plays of such "
            "deals, and fit again"
        )


def coverage_warnings(config: Config, levels: Collection[int | None]) -> Iterator[str]:
    """`levels` are those that have deals."""
    targeted = sorted(level for level, aim in config.deal_targets.items() if aim.asks_anything)
    if missing := [level for level in targeted if level not in levels]:
        yield f"the config has a target for {levels_text(missing)}, but there is no deal"
    if targeted and None in levels:
        yield "deals with no level are held to no target"
