"""The calls for Tatami boards, one for each command."""

from .calibration import calibrate
from .checks import check
from .grades import grade
from .level_summaries import levels
from .new_boards import generate
from .packs import pack
from .proofs import explain
from .repairs import repair
from .reviews import review
from .tuning import tune
from .verifications import verify

__all__ = [
    "calibrate",
    "check",
    "explain",
    "generate",
    "grade",
    "levels",
    "pack",
    "repair",
    "review",
    "tune",
    "verify",
]
