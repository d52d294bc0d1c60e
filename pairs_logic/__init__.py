"""Pairs: play a deal, find its cheapest clearing line, and score it with simulated players.

Importing this package doesn't import numba; the first call that needs compiled code does.
"""

from .audience import Audience, Calibration, LoggedPlay, calibrate
from .comparing import Comparison, compare, series_trials, trial
from .dealing import UnreachableTarget, deal, generate
from .drawing import svg
from .estimates import Estimate
from .farming import BestScore, best_score
from .game import Game, Status, replay
from .moves import Connection, IllegalMove, Pair
from .players import PLAYERS, Player
from .position import Position
from .reviewing import Review, review
from .rules import AddWhen, CopiesStart, DealError, Rules
from .scoring import Performance, Score, agreement, pool, score
from .series import Stage, play_series
from .sight import Sight, connection_graph, hardships, look
from .simulating import simulate
from .solving import Solution, solve, solve_many

__all__ = [
    "PLAYERS", "AddWhen", "Audience", "BestScore", "Calibration", "Comparison", "Connection",
    "CopiesStart", "DealError", "Estimate", "Game", "IllegalMove", "LoggedPlay", "Pair",
    "Performance", "Player", "Position", "Review", "Rules", "Score", "Sight", "Solution", "Stage",
    "Status", "UnreachableTarget", "agreement", "best_score", "calibrate", "compare",
    "connection_graph", "deal", "generate", "hardships", "look", "play_series", "pool", "replay",
    "review", "score", "series_trials", "simulate", "solve", "solve_many", "svg", "trial",
]  # fmt: skip
