"""What a record says of how its game ended, beside its moves."""

from collections.abc import Callable

from pairs_logic import LoggedGame, Status
from tatami_logic import Outcome

from ..fields.cells import shown, whole_number
from ..fields.names import squeezed
from ..model import Record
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


def logged_game(record: Record, unread: Callable[[str], None]) -> LoggedGame:
    """`unread` is told of a score or an ending that can't be understood."""
    own = {
        squeezed(key): value for key, value in (record.beside_moves or {}).items() if value != ""
    }
    score, ending = (
        next((own[name] for name in names if own.get(name) is not None), None)
        for names in (_SCORE_NAMES, _STATUS_NAMES)
    )
    try:
        points = whole_number(score, "score")
    except ValueError:
        points = None
        unread("a logged score that is no whole number isn't compared")
    statuses: tuple[Status, ...] = tuple(Status)
    if (won := truth(ending)) is not None:
        statuses = (Status.CLEARED,) if won else _UNCLEARED
    elif squeezed(str(ending)) in _STATUSES:
        statuses = _STATUSES[squeezed(str(ending))]
    elif ending is not None:
        unread(f"the logged status {shown(ending)} isn't compared; use cleared, lost or open")
    return LoggedGame(record.position, record.moves, points, statuses)
