"""The calls for Pairs deals, one for each command."""

from .calibration import calibrate
from .checks import check
from .comparisons import compare
from .explanations import explain
from .hints import hint
from .level_summaries import levels
from .new_deals import generate
from .packs import pack
from .replays import replay
from .reviews import review
from .scores import score
from .solutions import solve

__all__ = [
    "calibrate",
    "check",
    "compare",
    "explain",
    "generate",
    "hint",
    "levels",
    "pack",
    "replay",
    "review",
    "score",
    "solve",
]
