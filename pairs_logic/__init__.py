"""Pairs: play a deal, find its cheapest clearing line, and score it with simulated players.

Importing this package doesn't import numba; the first call that needs compiled code does.
"""

from noguess_core.faults import Fault
from noguess_core.statistics.estimate import Estimate

from .game.hardships import hardships
from .game.logged import FoundRules, LoggedGame, find_rules
from .game.moves import Connection, IllegalMove, Pair
from .game.plain_game import Game, Status, replay, svg
from .game.position import Position
from .game.renaming import fingerprint
from .game.rules import AddWhen, CopiesStart, DealError, HintShows, Rules
from .game.sight import Sight, connection_graph, look
from .making.checking import Check, FaultKind, Target, check
from .making.dealing import UnreachableTarget, deal, generate
from .players.audience import Audience, Calibration, FittedPlayer, LoggedPlay, calibrate
from .players.comparing import Comparison, compare, series_trials, trial
from .players.fitting import PlayerFit, fit_player
from .players.player import PLAYERS, Player
from .players.scoring import Performance, Score, agreement, pool, score
from .players.series import HintEconomy, Stage, hint_economy, play_series
from .players.simulating import simulate
from .players.typical import TypicalPlays, typical_plays
from .search.farming import BestScore, best_score
from .search.losing import LosingPairs, losing_pairs
from .search.reviewing import Review, review
from .search.solving import Solution, solve, solve_many

__all__ = [
    "PLAYERS",
    "AddWhen",
    "Audience",
    "BestScore",
    "Calibration",
    "Check",
    "Comparison",
    "Connection",
    "CopiesStart",
    "DealError",
    "Estimate",
    "Fault",
    "FaultKind",
    "FittedPlayer",
    "FoundRules",
    "Game",
    "HintEconomy",
    "HintShows",
    "IllegalMove",
    "LoggedGame",
    "LoggedPlay",
    "LosingPairs",
    "Pair",
    "Performance",
    "Player",
    "PlayerFit",
    "Position",
    "Review",
    "Rules",
    "Score",
    "Sight",
    "Solution",
    "Stage",
    "Status",
    "Target",
    "TypicalPlays",
    "UnreachableTarget",
    "agreement",
    "best_score",
    "calibrate",
    "check",
    "compare",
    "connection_graph",
    "deal",
    "find_rules",
    "fingerprint",
    "fit_player",
    "generate",
    "hardships",
    "hint_economy",
    "look",
    "losing_pairs",
    "play_series",
    "pool",
    "replay",
    "review",
    "score",
    "series_trials",
    "simulate",
    "solve",
    "solve_many",
    "svg",
    "trial",
    "typical_plays",
]  # fmt: skip
