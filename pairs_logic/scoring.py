"""The grade of a deal: what it costs simulated players."""

from bisect import bisect_right
from collections.abc import Mapping
from dataclasses import dataclass

import numpy as np

from .estimates import Estimate, mean_of, rate_of
from .players import PLAYERS, Player
from .position import Position
from .rules import STANDARD, check_count
from .simulating import DEFAULT_PLAYS, MAX_PLAYS, Plays, simulate

MIN_PLAYS = 2
GRADER = "regular"
ADD_COST, HINT_COST, LOSS_COST = 10, 10, 50
BANDS = {"gentle": 0, "easy": 48, "medium": 55, "hard": 64, "fiendish": 70}
"""Each band's lowest difficulty."""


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
        # A standard game is lost with five adds used. Having fewer to use makes a loss no easier.
        adds = np.maximum(plays["adds_used"], STANDARD.adds * ~plays["won"])
        spent = ADD_COST * adds + HINT_COST * plays["hints_used"]
        return cls(
            len(plays),
            rate_of(int(plays["won"].sum()), len(plays)),
            mean_of(plays["adds_used"]),
            mean_of(plays["hints_used"]),
            mean_of(plays["score"]),
            rate_of(int(plays["ran_out"].sum()), len(plays)),
            mean_of(spent + LOSS_COST * ~plays["won"]),
        )


@dataclass(frozen=True)
class Score:
    players: dict[str, Performance]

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
    check_count("plays", plays, MIN_PLAYS, MAX_PLAYS)
    if GRADER not in players:
        raise ValueError(f"difficulty needs a player named {GRADER!r}; `simulate` takes any player")
    played = ((name, simulate(position, each, plays, seed=seed)) for name, each in players.items())
    return Score({name: Performance.of(results) for name, results in played})
