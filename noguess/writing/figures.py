"""Figures as a person reads them."""

from math import inf

from noguess_core.statistics.estimate import Estimate
from pairs_logic.players.scoring import band_of


def percent(chance: float | None, places: int = 0) -> str | None:
    """Never rounds a possibility to 0% or a doubt to 100%."""
    if chance is None:
        return None
    text, least = f"{chance:.{places}%}", 0.01 / 10**places
    if 0 < chance < 1 and float(text.rstrip("%")) in (0, 100):
        return f"<{least:.{places}%}" if chance < 0.5 else f">{1 - least:.{places}%}"
    return text


def chance_text(chance: Estimate | None, places: int = 0) -> str | None:
    if chance is None:
        return None
    value, low, high = (percent(figure, places) or "" for figure in chance)
    return f"{value} ({low.rstrip('%')}–{high})" if low != high else value


def mean_text(mean: Estimate | None, form: str = ".2f") -> str | None:
    """With a margin, or with both ends if its interval is lopsided."""
    if mean is None:
        return None
    value, low, high = mean
    down, up = (format(margin, form.lstrip("+")) for margin in (value - low, high - value))
    if down == up:
        return f"{value:{form}} ±{up}"
    return f"{value:{form}} ({low:{form}}{' to ' if '+' in form else '–'}{high:{form}})"


def difficulty_text(difficulty: Estimate | None) -> str | None:
    if difficulty is None:
        return None
    return mean_text(difficulty, f".{_places(difficulty.value)}f")


def difficulty_shown(difficulty: float) -> float:
    return round(difficulty, _places(difficulty))


def _places(difficulty: float) -> int:
    """As many as it takes for a deal not to seem of another band."""
    return next((n for n in (1, 2) if band_of(round(difficulty, n)) == band_of(difficulty)), 3)


def change_text(change: Estimate | None) -> str | None:
    """Of a share."""
    if change is None or change.low == change.high:
        return None if change is None else f"{change.value:+z.0%}"
    if change.high == inf:
        return f"{change.value:+z.0%} (too few to tell)"
    return "{:+z.0%} ({:+z.0%} to {:+z.0%})".format(*change)


def points_text(change: Estimate | None) -> str | None:
    """A change in a chance, in percentage points."""
    if change is None:
        return None
    value, low, high = (f"{100 * figure:+z.0f}" for figure in change)
    doubt = "too few to tell" if change[1:] == (-1, 1) else f"{low} to {high}"
    return f"{value} points" if change.low == change.high else f"{value} points ({doubt})"


def seconds_text(seconds: Estimate | None) -> str | None:
    return None if seconds is None else "~{:.0f} ({:.0f}–{:.0f})".format(*seconds)
