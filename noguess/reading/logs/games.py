"""What a record says of how its game ended, beside its moves."""

from collections.abc import Mapping, Sequence
from typing import Any

from pairs_logic import LoggedGame, Status
from tatami_logic import Outcome

from ..model import Record
from ..names import squeezed
from ..values.cells import shown, whole_number
from .rows import ENDINGS, truth

_SCORE_NAMES = ("score", "finalscore", "points")
_STATUS_NAMES = ("status", "result", "outcome", "won", "cleared")
_UNCLEARED = (Status.OPEN, Status.LOST)
_STATUSES = {
    **{
        word: (Status.CLEARED,) if end is Outcome.FINISHED else _UNCLEARED
        for word, end in ENDINGS.items()
    },
    **dict.fromkeys(("lost", "lose", "loss", "gameover", "stuck"), (Status.LOST,)),
    **dict.fromkeys(("open", "playing", "inprogress"), (Status.OPEN,)),
}


def logged_game(record: Record, mapping: Mapping[str, str]) -> LoggedGame:
    """Return a record's game with its logged score and ending. Raises a ValueError for a bad one.

    `mapping` has the user's own names for the keys `score` and `status`.
    """
    own = {squeezed(key): value for key, value in (record.own or {}).items() if value != ""}

    def logged(key: str, usual: Sequence[str]) -> Any:
        names = [squeezed(mapping[key])] if key in mapping else usual
        return next((own[name] for name in names if own.get(name) is not None), None)

    try:
        score = whole_number(logged("score", _SCORE_NAMES), "score")
    except ValueError as error:
        raise ValueError(
            f"{error}; if that isn't the game's score, give --columns score="
        ) from None
    return LoggedGame(
        record.position, record.moves, score, _statuses(logged("status", _STATUS_NAMES))
    )


def _statuses(ending: Any) -> Sequence[Status]:
    """Return those that fit what a log says."""
    if ending is None:
        return tuple(Status)
    if (won := truth(ending)) is not None:
        return (Status.CLEARED,) if won else _UNCLEARED
    if (word := squeezed(str(ending))) in _STATUSES:
        return _STATUSES[word]
    raise ValueError(
        f"status: expected cleared, lost or open, not {shown(ending)}; if that isn't how the game "
        "ended, give --columns status="
    )
