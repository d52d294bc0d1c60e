"""An own key that may be a misspelling of one of ours, which would change a result unnoticed."""

from functools import lru_cache
from os.path import commonprefix

from .names import squeezed

_GUARDED = ("level", "solution", "adds_left", "hints_left")


@lru_cache(maxsize=4096)
def key_meant_by(spelt: str) -> str | None:
    """Return the guarded key that a name is one slip of the keyboard from, if there is one."""
    return next((key for key in _GUARDED if _is_one_slip(squeezed(spelt), squeezed(key))), None)


def _is_one_slip(typed: str, meant: str) -> bool:
    """A slip is a letter too many, too few or wrong, or two letters swapped."""
    same = len(commonprefix([typed, meant]))  # noqa: RUF071 (these are no paths)
    typed, meant = typed[same:], meant[same:]
    is_swapped = typed[:2] == meant[1::-1] and typed[2:] == meant[2:]
    return typed != meant and (typed[1:] in (meant, meant[1:]) or typed == meant[1:] or is_swapped)
