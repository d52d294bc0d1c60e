"""The grade of a deal: what it costs simulated players."""

from bisect import bisect_right
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from math import inf
from typing import NamedTuple

import numpy as np

from noguess_core.seeds import seed_from
from noguess_core.statistics.estimate import Estimate, rank_correlation
from noguess_core.statistics.tallies import Tally, mean_of, rate_of

from ..game.position import Position
from ..game.rules import STANDARD, require
from .player import PLAYERS, Player
from .simulating import DEFAULT_PLAYS, MAX_PLAYS, Plays, most_adds, simulate

MIN_PLAYS = 2
GRADER = "regular"
ADD_COST, HINT_COST, LOSS_COST = 10, 10, 50
BANDS = {"gentle": 0, "easy": 48, "medium": 55, "hard": 64, "fiendish": 70}
"""Each band's lowest difficulty."""


def costs_of(plays: Plays) -> Plays:
    """Return what each play cost. Difficulty is the mean of these."""
    lost = ~plays["won"]
    # A standard game is lost with five adds used. Having fewer to use makes a loss no easier.
    adds = np.maximum(plays["adds_used"], STANDARD.adds * lost)
    costs: Plays = ADD_COST * adds + HINT_COST * plays["hints_used"] + LOSS_COST * lost
    return costs


def figure_of(figure: str, plays: Plays) -> Estimate:
    """Return just the `win_rate`, `adds_used` or `difficulty` of these plays' `Performance`."""
    if figure == "win_rate":
        return rate_of([Tally.of(plays["won"], 0)])
    values = costs_of(plays) if figure == "difficulty" else plays[figure]
    return mean_of([Tally.of(values, 0)]).within(0.0)


class Tallies(NamedTuple):
    """One player's plays of one deal, in a form that pools exactly."""

    won: Tally
    adds_used: Tally
    hints_used: Tally
    score: Tally
    ran_out: Tally
    cost: Tally
    most_adds: float
    most_hints: float

    @classmethod
    def of(
        cls, plays: Plays, stream: int = 0, most_adds: float = inf, most_hints: float = inf
    ) -> "Tallies":
        cost = costs_of(plays)
        measures = {
            name: plays[name] for name in ("won", "adds_used", "hints_used", "score", "ran_out")
        }
        tallies = {
            name: Tally.of(values, stream) for name, values in (measures | {"cost": cost}).items()
        }
        return cls(**tallies, most_adds=float(most_adds), most_hints=float(most_hints))


@dataclass(frozen=True)
class Performance:
    """How a simulated player did. Means are over all plays, the lost ones too."""

    plays: int
    win_rate: Estimate
    adds_used: Estimate
    hints_used: Estimate
    score: Estimate
    out_of_hints: Estimate
    """The share of plays in which it overlooked every pair with no hint in hand."""
    difficulty: Estimate

    @classmethod
    def of(cls, plays: Plays) -> "Performance":
        return cls.pooled([Tallies.of(plays)])

    @classmethod
    def pooled(cls, deals: Sequence[Tallies]) -> "Performance":
        most_adds, most_hints = (
            max(deal.most_adds for deal in deals),
            max(deal.most_hints for deal in deals),
        )
        return cls(
            plays=sum(deal.won.plays for deal in deals),
            win_rate=rate_of([deal.won for deal in deals]),
            adds_used=mean_of([deal.adds_used for deal in deals]).within(0.0, most_adds),
            hints_used=mean_of([deal.hints_used for deal in deals]).within(0.0, most_hints),
            score=mean_of([deal.score for deal in deals]).within(0.0),
            out_of_hints=rate_of([deal.ran_out for deal in deals]),
            difficulty=mean_of([deal.cost for deal in deals]).within(0.0),
        )


@dataclass(frozen=True)
class Score:
    players: dict[str, Performance]
    tallies: dict[str, list[Tallies]] = field(default_factory=dict, repr=False, compare=False)
    """By player, one for each deal: what `pool` works from."""

    @property
    def difficulty(self) -> Estimate:
        """10 an add, 10 a hint and 50 a loss, for the `regular` player, as a mean."""
        return self.players[GRADER].difficulty

    @property
    def band(self) -> str:
        return band_of(self.difficulty.value)


def band_of(difficulty: float) -> str:
    return list(BANDS)[bisect_right(list(BANDS.values()), round(difficulty, 3)) - 1]


def score(
    position: Position,
    players: Mapping[str, Player] = PLAYERS,
    *,
    plays: int = DEFAULT_PLAYS,
    seed: int = 0,
) -> Score:
    plays = require.count("plays", plays, MIN_PLAYS, MAX_PLAYS)
    require.instance("players", players, Mapping)
    if GRADER not in players:
        raise ValueError(f"difficulty needs a player named {GRADER!r}; `simulate` takes any player")
    played = {
        name: simulate(position, player, plays, seed=seed) for name, player in players.items()
    }
    known = seed_from(position.cells, seed), most_adds(position), position.hints_left
    return _scored({name: [Tallies.of(results, *known)] for name, results in played.items()})


def pool(scores: Iterable[Score]) -> Score:
    """The score of several deals together, as if all their plays were of one."""
    require.instance("scores", scores, Iterable)
    parts = [score.tallies if isinstance(score, Score) else {} for score in scores]
    if not (parts and parts[0] and all(part.keys() == parts[0].keys() for part in parts)):
        raise ValueError("scores: expected one or more results of `score`, with the same players")
    return _scored({name: [deal for part in parts for deal in part[name]] for name in parts[0]})


def agreement(scores: Sequence[Score]) -> dict[str, Estimate | None]:
    """How each other player's ranking of the deals, by what they cost it, agrees with `difficulty`.

    It is Spearman's correlation, with an interval that is about deals like these.
    """
    names = [name for name in scores[0].players if name != GRADER] if scores else []
    graded = [score.difficulty.value for score in scores]
    return {
        name: rank_correlation(graded, [score.players[name].difficulty.value for score in scores])
        for name in names
    }


def _scored(tallies: dict[str, list[Tallies]]) -> Score:
    return Score({name: Performance.pooled(deals) for name, deals in tallies.items()}, tallies)
