"""Prove that Tatami boards need no guessing, and grade Tatami boards and Pairs deals.

Every command is a call here, under the same name: `noguess.tatami.check("boards.jsonl")` does what
`noguess tatami check boards.jsonl` does, and returns its results.
"""

from importlib import import_module
from typing import TYPE_CHECKING, Any

from .errors import UserError
from .version import __version__

__all__ = [
    "UserError",
    "__version__",
    "config",
    "convert",
    "diff",
    "load_config",
    "pairs",
    "read",
    "report",
    "tatami",
]

if TYPE_CHECKING:
    from . import pairs, tatami
    from .config_text import config
    from .configuration import load_config
    from .conversion import convert, read
    from .reporting.diff.diffs import diff
    from .reporting.reports import report

_HOMES = {
    "config": ".config_text",
    "convert": ".conversion",
    "diff": ".reporting.diff.diffs",
    "load_config": ".configuration",
    "read": ".conversion",
    "report": ".reporting.reports",
}


def __getattr__(name: str) -> Any:
    """Load a call when it is first used, so that importing noguess takes no time."""
    if name in ("pairs", "tatami"):
        return import_module(f".{name}", __name__)
    if name in _HOMES:
        return getattr(import_module(_HOMES[name], __name__), name)
    raise AttributeError(f"module {__name__!r} has no attribute {name!r}")


def __dir__() -> list[str]:
    return __all__
