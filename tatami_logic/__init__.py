"""Tatami: prove that a board needs no guessing, grade it, make it, mend it.

Importing this package doesn't import numba; the first call that needs compiled code does.
"""

from .beyond.terms import Beyond, BeyondTechnique
from .board import Board
from .calibration import Calibration, calibrate
from .checking import Check, check, check_many
from .curve import Curve, LevelSummary
from .drawing import draw, svg
from .gate import Gate, Ruling
from .generator import UnreachableTarget, generate
from .grading import Bottleneck, Grade, grade, grade_many
from .hints import Hint, hint
from .levels import SCHEDULE, Level
from .orders import hint_orders
from .plays import Outcome, Play
from .proof import Proof, Step
from .repairs import Repair, repair
from .room import Room
from .symmetry import fingerprint
from .terms import BoardError, Technique, Verdict
from .timing import PLAYERS, Estimate, TimeModel
from .tuning import Tuning, UnreachableGoal, tune_boards, tune_clocks
from .verifier import ProofError, Verification, verify
from .walkthrough import explain

__all__ = [
    "PLAYERS", "SCHEDULE", "Beyond", "BeyondTechnique", "Board", "BoardError", "Bottleneck",
    "Calibration", "Check", "Curve", "Estimate", "Gate", "Grade", "Hint", "Level", "LevelSummary",
    "Outcome", "Play", "Proof", "ProofError", "Repair", "Room", "Ruling", "Step", "Technique",
    "TimeModel", "Tuning", "UnreachableGoal", "UnreachableTarget", "Verdict", "Verification",
    "calibrate", "check", "check_many", "draw", "explain", "fingerprint", "generate", "grade",
    "grade_many", "hint", "hint_orders", "repair", "svg", "tune_boards", "tune_clocks", "verify",
]  # fmt: skip
