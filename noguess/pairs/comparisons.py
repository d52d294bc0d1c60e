"""The same deals under other rules or habits."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import partial
from operator import attrgetter
from typing import Any

import pairs_logic as pairs
from pairs_logic.players.comparing import Trial

from ..calls.arguments import (
    Names,
    as_flag_values,
)
from ..calls.call import Call
from ..calls.public import public_call
from ..calls.results import Results
from ..calls.setup import Setup
from ..configuration.pairs_section import AUDIENCE
from ..errors import UserError, errors_name
from ..reading.model import GameName, Record
from ..writing.figures import chance_text, mean_text
from ..writing.keys import Result, csv_columns
from ..writing.results import Chance, Mean
from ..writing.rows import Column, Layout, Row, invalid_row
from .options import chosen_players
from .players import caveat
from .series import by_level
from .variants import (
    DEALS_FARMED,
    HABITS,
    OF_A_SERIES,
    RULES,
    Variant,
    parse_variants,
    tip_variants,
)


class ComparisonResult(Result, frozen=True, kw_only=True):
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
    score_bound: int | None = None
    """No line on any of those scores more. With unlimited adds, none is known."""


def _measure(title: str, name: str, form: str) -> Column[ComparisonResult]:
    def cell(result: ComparisonResult) -> str | None:
        mean, difference = attrgetter(name, f"{name}_difference")(result)
        if result.baseline:
            return chance_text(mean, 1) if name == "win_rate" else mean_text(mean, form)
        if name == "win_rate":
            return f"{mean_text(difference.times(100), f'+z{form}')} points"
        return mean_text(difference, f"+z{form}")

    return Column(title, cell, numeric=True)


COLUMNS: tuple[Column[ComparisonResult], ...] = (
    Column("player"),
    Column("variant", lambda result: f"{result.setting}={str(result.value).lower()}"),
    _measure("wins", "win_rate", ".1f"),
    _measure("adds", "adds_used", ".2f"),
    _measure("hints", "hints_used", ".2f"),
    _measure("score", "score", ",.0f"),
)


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
        return [(variant.position(position), variant.player(player)) for variant in self.variants]

    def results(
        self, trials: Sequence[Trial], best_scores: Sequence[tuple[int, int | None]] = ()
    ) -> Iterator[ComparisonResult]:
        for index, found in enumerate(pairs.compare(trials)):
            yield ComparisonResult(
                setting=self.variants[index].setting,
                value=self.variants[index].value,
                player=self.player,
                baseline=index == 0,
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
                best_score=best_scores[index][0] if best_scores else None,
                score_bound=best_scores[index][1] if best_scores else None,
            )


@public_call(GameName.PAIRS, lacks=["budget"])
def compare(
    call: Call, *, vary: Names | Mapping[str, Sequence[Any]], player: Names | None = None
) -> Results[ComparisonResult]:
    """Play the same deals under other rules or habits, and give the paired differences.

    `vary` is such as "adds=5,4,3" or {"adds": [5, 4, 3]}, with the baseline first. `player` names
    those who play. Returns a ComparisonResult for each player and value.
    """
    if isinstance(vary, Mapping):
        vary = [f"{setting}={','.join(map(str, values))}" for setting, values in vary.items()]
    settings = as_flag_values(vary)
    if AUDIENCE in as_flag_values(player) and call.config.audience:
        raise UserError(
            f"--player: {AUDIENCE} is predicted, not played; fit it to a log with moves"
        )
    shown = chosen_players(player, call.config.players)
    groups = [_experiments(call, text, shown, bool(player)) for text in settings]

    def rows() -> Iterator[list[Row]]:
        records = []
        for record in call.input.records():
            if problem := record.problem or _refusal(groups, call.input.as_dealt(record), settings):
                yield [invalid_row(record, problem)]
            else:
                records.append(record)
        for group in groups if records else ():
            yield [Row(result) for result in _results(call, group, records)]

    note = "A player's first line for a setting is its baseline; the others are paired differences."
    columns = COLUMNS
    if any(group[0].variants[0].setting == "without_tip" for group in groups):
        note += "\nA player who never heeds a tip loses nothing without it."
    if any(group[0].variants[0].changes_scoring for group in groups):
        columns += (
            Column(
                "best line", lambda result: result.best_score and f"{result.best_score:,}", True
            ),
            Column("bound", lambda result: result.score_bound and f"{result.score_bound:,}", True),
        )
        note += (
            f"\nThe best line is the highest score found on the first {DEALS_FARMED} deals. "
            "One may score more, but none beats the bound."
        )
    varied = {group[0].variants[0].setting for group in groups}
    if "retry_lost_level" in varied:
        note += "\nThe figures are of first tries; pairs levels gives the tries that a level takes."
    if "max_hints" in varied:
        note += "\nmax_hints=0 sets no cap."
    footnote = f"{note}\n{caveat(call.config, shown)}"
    results = call.output.collect(
        Layout(csv_columns(ComparisonResult), columns, footnote=footnote), rows()
    )
    call.output.say_footnote(caveat(call.config, shown))
    return results


def _refusal(groups: list[list[Experiment]], record: Record, vary: list[str]) -> str | None:
    try:
        for group in groups:
            group[0].set_ups(record.position)
    except ValueError as error:
        return f"under --vary {' and '.join(vary)}: {error}"
    return None


def _results(
    call: Call, group: list[Experiment], records: list[Record]
) -> Iterator[ComparisonResult]:
    variants, deals = group[0].variants, [record.position for record in records]
    best_scores = [
        _best_and_bound(call, variant, deals) for variant in variants if variant.changes_scoring
    ]
    for experiment in group:
        player = call.config.players[experiment.player]
        if variants[0].setting in HABITS and len({one.player(player) for one in variants}) == 1:
            call.messages.note(
                f"{experiment.player} is the same player under each {variants[0].setting}, so no "
                "difference can show; give values such as 0,1"
            )
    if variants[0].setting in OF_A_SERIES:
        grouped = by_level(records, call.messages.warn)
        if None in grouped:
            raise UserError(f"--vary {variants[0].setting} needs a level for every deal")
        levels = [[record.position for record in level] for level in grouped.values()]
        if len(levels) == 1:
            call.messages.warn(
                f"{variants[0].setting} matters only from the second level, and there is one"
            )
        trials = call.workers.tracked_map(
            "comparing", lambda variant: variant.series_trials(levels), group
        )
    else:
        trials = [
            call.workers.tracked_map(f"comparing {variant.player}", variant.trial, deals)
            for variant in group
        ]
    for experiment, trial in zip(group, trials, strict=True):
        yield from experiment.results(trial, best_scores)


def _best_and_bound(
    call: Call, variant: Variant, deals: list[pairs.Position]
) -> tuple[int, int | None]:
    found = list(call.workers.map(partial(variant.best_score, call.setup), deals[:DEALS_FARMED]))
    bounds = [best.bound for best in found if best.bound is not None]
    return max(best.score for best in found), max(bounds) if len(bounds) == len(found) else None


def _experiments(call: Call, text: str, players: list[str], are_chosen: bool) -> list[Experiment]:
    with errors_name("--vary"):
        variants = parse_variants(text)
        for variant in variants:
            variant.player(pairs.Player())
            variant.position(pairs.Position(b"\x01", 0, 0, call.config.rules))
        if variants[0].setting == "adds" and call.config.rules.unlimited_adds:
            raise ValueError("adds are unlimited in the config; vary max_rows")
    is_every_tip = text.partition("=")[2].strip() == "all"
    return [
        Experiment(
            call.setup,
            name,
            tip_variants(call.config.players[name]) if is_every_tip else variants,
            call.config.plays,
        )
        for name in players
        if name != "random" or are_chosen or variants[0].setting in (*RULES, "opening_adds")
    ]
