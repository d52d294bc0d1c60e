"""Tatami: prove that a board needs no guessing, grade it, make it, mend it.

Importing this package doesn't import numba; the first call that needs compiled code does.
"""

from noguess_core.faults import Fault

from .beyond.terms import Beyond, BeyondTechnique
from .difficulty.calibration import Calibration, calibrate
from .difficulty.curve import Curve, LevelSummary
from .difficulty.plays import Outcome, Play
from .difficulty.timing import PLAYERS, TimeEstimate, TimeModel
from .difficulty.timing import TimeEstimate as Estimate
from .difficulty.tuning import Tuning, UnreachableGoal, tune_boards, tune_clocks
from .making.generator import UnreachableTarget, generate
from .making.repairs import Repair, repair
from .model.board import Board, draw, svg
from .model.entries import Entry
from .model.levels import SCHEDULE, Level
from .model.room import Room
from .model.symmetry import fingerprint
from .model.terms import BoardError, Technique, Verdict
from .proofs.hints import Hint, hint
from .proofs.orders import hint_orders
from .proofs.proof import Proof, Step
from .proofs.reasoning import Reasoning
from .proofs.reviewing import EntryKind, Review, review
from .proofs.round_costs import Round, round_costs
from .proofs.verifier import ProofError, Verification, verify
from .proofs.walkthrough import explain
from .verdicts.checking import Check, check, check_many
from .verdicts.faults import FaultKind
from .verdicts.gate import Gate, Ruling
from .verdicts.grading import Bottleneck, Grade, grade, grade_many

__all__ = [
    "PLAYERS",
    "SCHEDULE",
    "Beyond",
    "BeyondTechnique",
    "Board",
    "BoardError",
    "Bottleneck",
    "Calibration",
    "Check",
    "Curve",
    "Entry",
    "EntryKind",
    "Estimate",
    "Fault",
    "FaultKind",
    "Gate",
    "Grade",
    "Hint",
    "Level",
    "LevelSummary",
    "Outcome",
    "Play",
    "Proof",
    "ProofError",
    "Reasoning",
    "Repair",
    "Review",
    "Room",
    "Round",
    "Ruling",
    "Step",
    "Technique",
    "TimeEstimate",
    "TimeModel",
    "Tuning",
    "UnreachableGoal",
    "UnreachableTarget",
    "Verdict",
    "Verification",
    "calibrate",
    "check",
    "check_many",
    "draw",
    "explain",
    "fingerprint",
    "generate",
    "grade",
    "grade_many",
    "hint",
    "hint_orders",
    "repair",
    "review",
    "round_costs",
    "svg",
    "tune_boards",
    "tune_clocks",
    "verify",
]  # fmt: skip
