"""A series of deals played as the game does: hints are carried over and earned."""

from collections.abc import Iterable, Iterator, Sequence, Sized
from dataclasses import dataclass, replace
from math import inf
from typing import NamedTuple

import numpy as np

from noguess_core.seeds import seed_from
from noguess_core.statistics.estimate import Estimate, product_of
from noguess_core.statistics.numerics import student_95
from noguess_core.statistics.tallies import Tally, independent_plays, mean_of, rate_of, unseen_share

from ..game.position import Position
from ..game.rules import require
from .carrying import Counts, HintDoubt, drawn, level_end
from .player import Player
from .scoring import Performance, Tallies
from .simulating import DEFAULT_PLAYS, Plays, most_adds, simulate

STARVING_SHARE, HOARDED_HINTS = 0.5, 5
_FIELDS = {
    "win_rate": "won",
    "adds_used": "adds_used",
    "hints_used": "hints_used",
    "score": "score",
    "out_of_hints": "ran_out",
}


@dataclass(frozen=True)
class Stage:
    """One level, for the simulated runs that got there. If none did, only `reach` is known."""

    reach: Estimate
    hints_in_hand: Estimate | None = None
    performance: Performance | None = None
    """Of the first try."""
    tries: Estimate | None = None
    """How many a run takes, if a lost level is played again and every run won in the end."""


def play_series(
    levels: Iterable[Sequence[Position]],
    player: Player,
    *,
    plays: int = DEFAULT_PLAYS,
    seed: int = 0,
) -> Iterator[Stage]:
    """Each level is a choice of deals, all equally likely, and each deal is played `plays` times.

    Few runs get far, so every level is played afresh by a full field, whose hints are drawn from
    the winners of the level before. The chance of getting there is the product of the win rates.
    """
    reach, carried, doubt = Estimate(1.0, 1.0, 1.0), None, None
    winners, most_hints = inf, 0
    for number, deals in enumerate(levels):
        if not isinstance(deals, Sized) or not len(deals):
            raise require.refusal("each of levels", "a list of one or more positions", deals)
        if carried is not None and not len(carried):
            yield Stage(reach)
            continue
        rules, streams = deals[0].rules, [seed_from(deal.cells, seed, number) for deal in deals]
        if carried is None:
            hints = [np.full(plays, deal.hints_left) for deal in deals]
            most_hints = max(deal.hints_left for deal in deals)
        else:
            hints = [drawn(carried, plays, stream) for stream in streams]
        results = [
            simulate(deal, player, plays, seed=stream, hints=hint)
            for deal, stream, hint in zip(deals, streams, hints, strict=True)
        ]
        tallies = [
            Tallies.of(played, stream, most_adds(deal))
            for played, stream, deal in zip(results, streams, deals, strict=True)
        ]
        in_hand, first_tries = np.concatenate(hints), np.concatenate(results)
        doubt = doubt.of_field(in_hand) if doubt else HintDoubt.none(in_hand)
        field = _Field(in_hand, doubt, winners)
        end = level_end(deals, player, in_hand, first_tries, streams[0])
        cleared, tries = (
            list(map(Tally.of, np.split(values, len(deals)), streams))
            for values in (end.cleared, end.tries)
        )
        yield Stage(
            reach,
            field.hints_in_hand().within(0.0, float(most_hints)),
            field.widened(tallies, first_tries, most_hints),
            mean_of(tries).within(1.0) if rules.retry_lost_level and end.cleared.all() else None,
        )
        carried, runs = end.carried, independent_plays(cleared)
        if len(carried):
            doubt = doubt.after(in_hand, end, runs)
        winners = runs * len(carried) / len(in_hand) if rules.hints_bank else inf
        most_hints = rules.hints_after_clearing(most_hints)
        reach = product_of(reach, rate_of(cleared))


class _Field(NamedTuple):
    """The runs that begin a level."""

    in_hand: Counts
    doubt: HintDoubt
    winners: float
    """How many independent ones they were drawn from; endless if their hints are certain."""

    def margin(self, values: Counts) -> float:
        if self.winners == inf:
            return 0
        error = self.doubt.error(self.in_hand, values)
        return student_95(round(self.winners) - 1) * error if self.winners >= 2 else inf

    def hints_in_hand(self) -> Estimate:
        held = float(self.in_hand.mean())
        margin = max(self.margin(self.in_hand), unseen_share(self.winners))
        return Estimate(held, held - margin, held + margin)

    def widened(self, tallies: list[Tallies], played: Plays, most_hints: int) -> Performance:
        """With the doubt about the hints that were brought to the level."""
        performance = Performance.pooled(tallies)
        most_adds = max(tally.most_adds for tally in tallies)
        most = {"adds_used": most_adds, "hints_used": float(most_hints), "score": inf}
        figures = {
            name: getattr(performance, name)
            .widened(self.margin(played[field]))
            .within(0.0, most.get(name, 1.0))
            for name, field in _FIELDS.items()
        }
        return replace(performance, **figures)


class HintEconomy(NamedTuple):
    """Each is an index into the stages, or None if the player doesn't."""

    starves_from: int | None
    """From there on, most of its plays need a hint when it has none."""
    hoards_from: int | None
    """From there on, it holds at least five more hints than it uses."""


def hint_economy(stages: Sequence[Stage]) -> HintEconomy:
    """A level counts only if its whole interval is past the line."""
    starves, hoards = [], []
    for stage in stages:
        if stage.performance and stage.hints_in_hand:
            starves.append(stage.performance.out_of_hints.low > STARVING_SHARE)
            spare = stage.hints_in_hand.low - stage.performance.hints_used.high
            hoards.append(spare >= HOARDED_HINTS)
    return HintEconomy(_lasting_from(starves), _lasting_from(hoards))


def _lasting_from(holds: list[bool]) -> int | None:
    """The first level where it holds, and goes on to hold at three in four of those left."""
    starts = (index for index, is_so in enumerate(holds) if is_so)
    return next(
        (start for start in starts if 4 * sum(holds[start:]) >= 3 * len(holds[start:])), None
    )
