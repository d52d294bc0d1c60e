"""Pairs: play a deal, find its cheapest clearing line, and score it with simulated players.

Importing this package doesn't import numba; the first call that needs compiled code does.
"""

from noguess_core.statistics.estimate import Estimate

from .game.moves import Connection, IllegalMove, Pair
from .game.plain_game import Game, Status, replay, svg
from .game.position import Position
from .game.rules import AddWhen, CopiesStart, DealError, Rules
from .game.sight import Sight, connection_graph, hardships, look
from .making.dealing import UnreachableTarget, deal, generate
from .players.audience import Audience, Calibration, LoggedPlay, calibrate
from .players.comparing import Comparison, compare, series_trials, trial
from .players.player import PLAYERS, Player
from .players.scoring import Performance, Score, agreement, pool, score
from .players.series import Stage, play_series
from .players.simulating import simulate
from .search.farming import BestScore, best_score
from .search.reviewing import Review, review
from .search.solving import Solution, solve, solve_many

__all__ = [
    "PLAYERS", "AddWhen", "Audience", "BestScore", "Calibration", "Comparison", "Connection",
    "CopiesStart", "DealError", "Estimate", "Game", "IllegalMove", "LoggedPlay", "Pair",
    "Performance", "Player", "Position", "Review", "Rules", "Score", "Sight", "Solution", "Stage",
    "Status", "UnreachableTarget", "agreement", "best_score", "calibrate", "compare",
    "connection_graph", "deal", "generate", "hardships", "look", "play_series", "pool", "replay",
    "review", "score", "series_trials", "simulate", "solve", "solve_many", "svg", "trial",
]  # fmt: skip
