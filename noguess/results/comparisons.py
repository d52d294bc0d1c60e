"""The same deals under each value of one setting."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import asdict, dataclass

import pairs_logic as pairs
from pairs_logic.game.position import cell_rows
from pairs_logic.players.comparing import Trial
from pairs_logic.players.player import PLANNING, TIPS

from ..config.tables import changed
from ..output.keys import Result
from .base import Chance, Mean, Setup

RULES = tuple(name for name in asdict(pairs.Rules()) if name != "rows")
OF_A_SERIES = ("hints_earned", "hints_bank")
_OF_HINTS = (*OF_A_SERIES, "starting_hints", "idle_hint_spent")
DEALS_FARMED, _FARMING_BUDGET = 3, 500_000
HABITS = tuple(asdict(pairs.Player()))


class ComparisonResult(Result, frozen=True, kw_only=True):
    CSV_FIRST = (
        "setting value player deals simulated "
        "win_rate win_rate_interval win_rate_difference win_rate_difference_interval "
        "adds_used adds_used_interval adds_used_difference adds_used_difference_interval "
        "hints_used hints_used_interval hints_used_difference hints_used_difference_interval "
        "score score_interval score_difference score_difference_interval id verdict reason"
    )

    setting: str
    value: object
    player: str
    baseline: bool
    deals: int
    simulated: bool = True
    win_rate: Chance
    win_rate_difference: Chance
    adds_used: Mean
    adds_used_difference: Mean
    hints_used: Mean
    hints_used_difference: Mean
    score: Mean
    score_difference: Mean
    plays: int
    best_score: int | None = None
    """For a rule: the highest score found for any of the first few deals."""


@dataclass(frozen=True)
class Variant:
    setting: str
    value: object

    def position(self, position: pairs.Position) -> pairs.Position:
        """The varied rule wins over what the record says."""
        if self.setting not in RULES:
            return position
        rules = changed(position.rules, {self.setting: self.value}, "")
        adds = rules.adds if self.setting == "adds" else position.adds_left
        hints = rules.starting_hints if self.setting == "starting_hints" else position.hints_left
        return pairs.Position.of(cell_rows(position.cells, rules.columns), adds, hints, rules)

    def player(self, player: pairs.Player) -> pairs.Player:
        if self.setting == "without_tip":
            return player if self.value == "none" else changed(player, {str(self.value): 0}, "")
        if self.setting == PLANNING and self.value is True:
            return changed(player, {PLANNING: player.look_ahead or 1}, "")
        if self.setting in RULES or (self.value is True and self.setting in TIPS):
            return player  # a tip that is on is heeded as much as this player heeds it
        return changed(player, {self.setting: 0 if self.value is False else self.value}, "")

    @property
    def changes_scoring(self) -> bool:
        return self.setting in RULES and self.setting not in _OF_HINTS

    def best_score(self, setup: Setup, position: pairs.Position) -> pairs.BestScore:
        budget = min(setup.pairs_budget, _FARMING_BUDGET)
        return pairs.best_score(self.position(position), budget=budget, seed=setup.seed)


def tip_variants(player: pairs.Player) -> list[Variant]:
    """With every tip, then without each; and with planning if it has none, else without."""
    planning = Variant("without_tip", PLANNING) if player.look_ahead else Variant(PLANNING, True)
    return [*(Variant("without_tip", tip) for tip in ("none", *TIPS)), planning]


@dataclass(frozen=True)
class Experiment:
    """One player under each variant, the first being the baseline."""

    setup: Setup
    player: str
    variants: Sequence[Variant]
    plays: int

    def trial(self, position: pairs.Position) -> Trial:
        return pairs.trial(self.set_ups(position), plays=self.plays, seed=self.setup.seed)

    def series_trials(self, levels: Iterable[Sequence[pairs.Position]]) -> list[Trial]:
        set_ups = [list(map(self.set_ups, deals)) for deals in levels]
        return list(pairs.series_trials(set_ups, plays=self.plays, seed=self.setup.seed))

    def set_ups(self, position: pairs.Position) -> list[tuple[pairs.Position, pairs.Player]]:
        player = self.setup.config.players[self.player]
        return [(each.position(position), each.player(player)) for each in self.variants]

    def results(
        self, trials: Sequence[Trial], best_scores: Sequence[int] = ()
    ) -> Iterator[ComparisonResult]:
        for at, found in enumerate(pairs.compare(trials)):
            yield ComparisonResult(
                setting=self.variants[at].setting,
                value=self.variants[at].value,
                player=self.player,
                baseline=at == 0,
                deals=len(trials),
                win_rate=found.means["win_rate"],
                win_rate_difference=found.differences["win_rate"],
                adds_used=found.means["adds_used"],
                adds_used_difference=found.differences["adds_used"],
                hints_used=found.means["hints_used"],
                hints_used_difference=found.differences["hints_used"],
                score=found.means["score"],
                score_difference=found.differences["score"],
                plays=self.plays,
                best_score=best_scores[at] if best_scores else None,
            )
