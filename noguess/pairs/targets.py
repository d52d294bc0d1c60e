"""A level's targets, as the gate takes them and as results show them."""

from collections.abc import Collection, Iterator
from statistics import fmean

import pairs_logic as pairs
from pairs_logic.players.scoring import GRADER

from ..configuration import Config
from ..configuration.deal_targets import DealTarget
from ..configuration.pairs_section import AUDIENCE
from ..errors import UserError
from ..ranges import levels_text
from ..writing.keys import Result
from .players import STALE_FIT


class TargetResult(Result, frozen=True):
    difficulty_target: tuple[float, float] | None
    win_rate_target: tuple[float, float] | None
    target_player: str | None
    """Several are joined with commas."""
    adds_used_target: tuple[float, float] | None

    @property
    def texts(self) -> list[str]:
        """A line for each figure."""
        lines = []
        if band := self.win_rate_target:
            lines.append(f"wins {band[0] * 100:.3g}–{band[1] * 100:.3g}%")
        if band := self.difficulty_target:
            ends = f"{band[0]:.3g}–{band[1]:.3g}" if band[1] < 1000 else f"from {band[0]:.3g}"
            lines.append(f"difficulty {ends}")
        if band := self.adds_used_target:
            lines.append(f"adds {band[0]:.3g}–{band[1]:.3g}")
        is_usual = self.target_player in (None, GRADER)
        return [line if is_usual else f"{line} ({self.target_player})" for line in lines]


def target_result(target: DealTarget) -> TargetResult:
    bands = target.difficulty, target.win_rate, target.adds_used
    difficulty, win_rate, adds_used = (band and (band[0], band[1]) for band in bands)
    players = ", ".join(target.players) if target.is_simulated else None
    return TargetResult(difficulty, win_rate, players, adds_used)


def gate_at(config: Config, level: int | None) -> pairs.Target:
    target = config.target_at(level)
    return pairs.Target(
        target.difficulty,
        target.win_rate,
        target.squares,
        target.opening_pairs,
        target.adds,
        config.players_for(target),
        target.adds_used,
    )


def require_sound_fit(config: Config, level: int | None, target: DealTarget) -> None:
    """Refuse a target for the audience that its fit can't vouch for.

    A deal could meet such a target, and yet play quite otherwise.
    """
    audience = config.audience
    if not (audience and AUDIENCE in target.players and target.is_simulated):
        return
    if config.has_stale_audience:
        raise UserError(f"{STALE_FIT}, so it can't have targets; fit it again")
    if audience.win_rate.error >= audience.win_rate.error_of_mean > 0:
        raise UserError(
            f"the {AUDIENCE}'s fit told deals apart no better than a guess, so it can't have "
            "targets; log more plays of more varied deals, and fit again"
        )
    if target.win_rate and not audience.has_seen(fmean(target.win_rate)):
        where = f" at level {level}" if level else ""
        lowest, highest = audience.predicted_wins
        raise UserError(
            f"the target{where} is outside the {lowest:.0%} to {highest:.0%} of wins that the "
            f"{AUDIENCE} was fitted on, so real players may miss it widely; log plays of such "
            "deals and fit again, or set the target for a simulated player"
        )


def coverage_warnings(config: Config, levels: Collection[int | None]) -> Iterator[str]:
    """Yield a warning if a level has a target but no deal. `levels` are those that have deals."""
    if missing := [level for level in config.targeted_deal_levels if level not in levels]:
        yield f"the config has a target for {levels_text(missing)}, but there is no deal"
