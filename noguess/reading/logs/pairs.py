"""A log of Pairs plays."""

from collections.abc import Mapping

from pairs_logic import LoggedPlay, Position
from pairs_logic.game.rules import MAX_HINTS

from ..values.cells import shown, whole_number
from .rows import PLAYER_NAMES, LogForm, LogRow, id_in, player_in, truth

FORM = LogForm(
    {
        "id": "dealid id deal boardid puzzleid board puzzle name",
        "won": "won win iswon iswin cleared solved success outcome result status",
        "adds": "adds addsused",
        "adds_left": "addsleft addsremaining",
        "hints": "hints hintsused",
        "player": PLAYER_NAMES,
    },
    ("id", "won"),
)


def logged_play(deals: Mapping[str, Position], row: LogRow) -> LoggedPlay:
    if (name := id_in(row, deals)) is None:
        raise ValueError("the deal's id is missing")
    if name not in deals:
        raise ValueError("no deal was read with its id; --log-columns id=NAME picks the column")
    said = row.fields["won"]
    won = truth(said)
    if said is None:
        raise ValueError("won: expected true or false, but it is empty")
    if won is None:
        won = row.ending(said) == "finished"
    adds, most = _count(row, "adds"), deals[name].add_limit
    if adds is None and most is not None and (left := _count(row, "adds_left")) is not None:
        if left > most:
            raise ValueError(f"adds_left: {left} were left, but the deal has {most}")
        adds = most - left
    if adds is not None and most is not None and adds > most:
        raise ValueError(f"adds: {adds} were used, but the deal has {most}")
    return LoggedPlay(name, won, adds, _count(row, "hints"), player_in(row))


def _count(row: LogRow, key: str) -> int | None:
    count = whole_number(row.fields.get(key), key)
    if count is not None and not 0 <= count <= MAX_HINTS:
        raise ValueError(f"{key}: expected 0 to {MAX_HINTS:,}, not {shown(count)}")
    return count
