"""A log of Pairs plays."""

from collections.abc import Mapping

from pairs_logic import LoggedGame, LoggedPlay, Position, replay
from pairs_logic.game.rules import MAX_HINTS

from ..names import squeezed
from ..records import RecordMaker
from ..values.cells import shown, whole_number
from ..values.moves import read_moves
from .rows import PLAYER_NAMES, LogForm, LogRow, id_in, player_in, truth

FORM = LogForm(
    {
        "id": "dealid id deal boardid puzzleid board puzzle name",
        "won": "won win iswon iswin cleared solved success outcome result status",
        "adds": "adds addsused",
        "adds_left": "addsleft addsremaining",
        "hints": "hints hintsused",
        "player": PLAYER_NAMES,
        "moves": "moves",
        "rows": "rows",
    },
    ("id|rows", "won|moves"),
)


def deal_in(row: LogRow, deals: Mapping[str, Position], maker: RecordMaker) -> Position:
    """Return a row's deal: the one with its id, or else the one in its own `rows`."""
    name = id_in(row, deals) if "id" in row.fields else None
    stated = row.fields.get("rows")
    if stated is not None:
        record = maker.record(maker.names.raw(0, {"rows": stated}))
        if record.problem:
            raise ValueError(record.problem)
        if name is None or name not in deals or deals[name].cells != record.position.cells:
            return record.position
    if name is None:
        raise ValueError("the deal's id is missing")
    if name not in deals:
        raise ValueError("no deal was read with its id; --log-columns id=NAME picks the column")
    return deals[name]


def game_in(row: LogRow, deal: Position) -> LoggedGame | None:
    """Return a row's game, if it has moves. Raises a ValueError if one is illegal."""
    if not (stated := row.fields.get("moves")):
        return None
    moves = read_moves(stated, deal)
    game, fault = replay(deal, moves)
    if not fault and (won := _logged_as_won(row)) is not None and won == bool(game.cells):
        logged = "won" if won else "not won"
        fault = f"the log has it as {logged}, but its moves leave it {game.status}"
    if fault:
        raise ValueError(f"{fault}; pairs replay --find-rules may find your game's rules")
    return LoggedGame(deal, moves)


def _logged_as_won(row: LogRow) -> bool | None:
    """The moves show how a game ended, so a word for it that isn't known does no harm."""
    said = row.fields.get("won")
    if (won := truth(said)) is not None:
        return won
    outcome = row.endings.get(squeezed(str(said)))
    return None if outcome is None else outcome == "finished"


def logged_play(row: LogRow, deal: Position) -> LoggedPlay:
    said = row.fields.get("won")
    won = truth(said)
    if said is None:
        raise ValueError("won: expected true or false, but it is empty")
    if won is None:
        won = row.ending(said) == "finished"
    adds, most = _count(row, "adds"), deal.add_limit
    if adds is None and most is not None and (left := _count(row, "adds_left")) is not None:
        if left > most:
            raise ValueError(f"adds_left: {left} were left, but the deal has {most}")
        adds = most - left
    if adds is not None and most is not None and adds > most:
        raise ValueError(f"adds: {adds} were used, but the deal has {most}")
    return LoggedPlay(deal, won, adds, _count(row, "hints"), player_in(row))


def _count(row: LogRow, key: str) -> int | None:
    count = whole_number(row.fields.get(key), key)
    if count is not None and not 0 <= count <= MAX_HINTS:
        raise ValueError(f"{key}: expected 0 to {MAX_HINTS:,}, not {shown(count)}")
    return count
