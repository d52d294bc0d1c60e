"""Pairs: play a deal, find its cheapest clearing line, and score it with simulated players.

Importing this package doesn't import numba; the first call that needs compiled code does.
"""

from .comparing import Comparison, compare, trial
from .dealing import UnreachableTarget, deal, generate
from .drawing import svg
from .estimates import Estimate
from .game import Game, Status, replay
from .moves import Connection, IllegalMove, Pair
from .players import PLAYERS, Player
from .position import Position
from .rules import AddWhen, CopiesStart, DealError, Rules
from .scoring import Performance, Score, pool, score
from .series import Stage, play_series
from .sight import Sight, connection_graph, hardships, look
from .simulating import simulate
from .solving import Solution, solve, solve_many

__all__ = [
    "PLAYERS", "AddWhen", "Comparison", "Connection", "CopiesStart", "DealError", "Estimate",
    "Game", "IllegalMove", "Pair", "Performance", "Player", "Position", "Rules", "Score", "Sight",
    "Solution", "Stage", "Status", "UnreachableTarget", "compare", "connection_graph", "deal",
    "generate", "hardships", "look", "play_series", "pool", "replay", "score", "simulate",
    "solve", "solve_many", "svg", "trial",
]  # fmt: skip
