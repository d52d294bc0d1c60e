"""What if: the same deals under another rule, or played another way."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from noguess_core.seeds import seed_from
from noguess_core.statistics.estimate import Estimate
from noguess_core.statistics.tallies import Tally, mean_of, rate_difference_of

from ..game.position import Position
from .carrying import Counts, drawn, level_end
from .player import Player
from .scoring import Performance, Tallies
from .simulating import DEFAULT_PLAYS, Plays, most_adds, simulate

Variants = Sequence[tuple[Position, Player]]

MEASURES = {
    "win_rate": "won",
    "adds_used": "adds_used",
    "hints_used": "hints_used",
    "score": "score",
}
"""Each with its field in the record of a play."""


class _Played(NamedTuple):
    """One variant of one deal."""

    tallies: Tallies
    differences: dict[str, Tally]
    is_baseline: bool


@dataclass(frozen=True)
class Trial:
    """The counts from playing each variant of one deal, for `compare` to pool."""

    variants: tuple[_Played, ...]


@dataclass(frozen=True)
class Comparison:
    """One variant, by measure. Intervals cover the simulation's noise on these very deals."""

    means: dict[str, Estimate]
    differences: dict[str, Estimate]
    """This variant less the first, paired play by play."""


def trial(variants: Variants, *, plays: int = DEFAULT_PLAYS, seed: int = 0) -> Trial:
    """Play the variants of one deal on the same random streams."""
    if not variants:
        raise ValueError("variants: expected a position and a player for each, the baseline first")
    played = [simulate(position, player, plays, seed=seed) for position, player in variants]
    return _trial(variants, played, [position.hints_left for position, _ in variants], seed)


def series_trials(
    levels: Iterable[Sequence[Variants]], *, plays: int = DEFAULT_PLAYS, seed: int = 0
) -> Iterator[Trial]:
    """As `trial` for each deal of each level, with each variant's hints carried over and earned."""
    carried: list[Counts] = []
    for deals in levels:
        in_hand, first_tries = list[list[Counts]](), list[list[Plays]]()
        for variants in deals:
            stream = seed_from(variants[0][0].cells, seed)
            hints = [drawn(hints_held, plays, stream) for hints_held in carried]
            hints = hints or [np.full(plays, position.hints_left) for position, _ in variants]
            set_ups = list(zip(variants, hints, strict=True))
            played = [simulate(*set_up, plays, seed=seed, hints=hints) for set_up, hints in set_ups]
            in_hand.append(hints)
            first_tries.append(played)
            yield _trial(variants, played, [int(hint.max()) for hint in hints], seed)
        carried = []
        for index, (position, player) in enumerate(deals[0]):
            end = level_end(
                [variants[index][0] for variants in deals],
                player,
                np.concatenate([hints[index] for hints in in_hand]),
                np.concatenate([played[index] for played in first_tries]),
                seed_from(position.cells, seed),
            )
            # If nobody won, go on as a winner would who had spent every hint.
            spent = np.array([position.rules.hints_after_clearing(0)])
            carried.append(end.carried if len(end.carried) else spent)


def _trial(variants: Variants, played: list[Plays], most_hints: list[int], seed: int) -> Trial:
    stream = seed_from(variants[0][0].cells, seed)

    def differences(outcomes: NDArray[Any]) -> dict[str, Tally]:
        return {
            name: Tally.of(outcomes[field].astype(np.int64) - played[0][field], stream)
            for name, field in MEASURES.items()
        }

    def tallied(variant: tuple[Position, Player], outcomes: NDArray[Any], hints: int) -> _Played:
        tallies = Tallies.of(outcomes, stream, most_adds(variant[0]), hints)
        return _Played(tallies, differences(outcomes), variant == variants[0])

    return Trial(tuple(map(tallied, variants, played, most_hints)))


def compare(trials: Iterable[Trial]) -> list[Comparison]:
    """Pool the trials of many deals into one comparison for each variant."""
    deals = list(trials)
    are_trials = all(isinstance(deal, Trial) for deal in deals)
    if not are_trials or len({len(deal.variants) for deal in deals}) > 1:
        raise ValueError("trials: expected results of `trial`, each with as many variants")
    by_variant = zip(*(deal.variants for deal in deals), strict=True)
    return list(map(_pooled, by_variant))


def _pooled(deals: Sequence[_Played]) -> Comparison:
    performance = Performance.pooled([deal.tallies for deal in deals])

    def difference(name: str) -> Estimate:
        if all(deal.is_baseline for deal in deals):  # no further play could show one
            return Estimate(0.0, 0.0, 0.0)
        interval = rate_difference_of if name == "win_rate" else mean_of
        return interval([deal.differences[name] for deal in deals])

    return Comparison(
        {name: getattr(performance, name) for name in MEASURES},
        {name: difference(name) for name in MEASURES},
    )
