"""Which of a deal's squares are cleared, by a flag in each square or a list beside them."""

from itertools import chain
from typing import Any

from ..model import Fields
from ..names import MOST_KEYS_NAMED, SQUARE_KEYS, Names, squeezed
from .cells import decoded, shown

CLEARED = "."
PLACE_KEYS = ("index", "row", "col", "x", "y")
_REMOVED = "removed"
_FLAGS = {"removed", "present"}
_LIVE_STATES = {"active", "alive", "live", "normal", "idle", "selected"}
_USUAL_NAMES = {"value": ("value",), "state": ("state", "status"), "removed": (_REMOVED,)}
_ADVICE = (
    "--columns removed=KEY names a key that is true for a cleared square, and present=KEY one that "
    "is true for a live square. --columns removed= says that none does"
)


def marks_of(squares: list[Any], own: Fields, names: Names) -> list[Any]:
    """Return each square's number or mark, with CLEARED for those that a flag says are cleared.

    A list of flags that is used is taken out of `own`.
    """
    objects = [square for square in squares if type(square) is dict]
    keys = list(dict.fromkeys(chain.from_iterable(objects)))
    used = _names_among(keys, names)
    marks = [_mark(item, used, names) if type(item) is dict else item for item in squares]
    listed = {key: name for key, name in _names_among(list(own), names).items() if key in _FLAGS}
    for key, name in list(listed.items()):
        if (flags := _flags(own[name], len(squares))) is not None:
            is_cleared = [_truth(flag, name) is (key == "removed") for flag in flags]
            marks = [
                CLEARED if gone else mark for mark, gone in zip(marks, is_cleared, strict=True)
            ]
            del own[name]
        elif key in names.reading.mapping or type(own[name]) is list:
            raise ValueError(f"{name}: expected a true or false for each of {len(squares)} squares")
        else:
            del listed[key]
    names.met.update(used, listed)
    others = [key for key in keys if key not in (*used.values(), *PLACE_KEYS)]
    is_settled = names.reading.mapping.get("removed") == "" or listed or used.keys() & _FLAGS
    if not is_settled and not _has_known_states(objects, used.get("state"), names):
        in_squares = {key: [square.get(key) for square in objects] for key in others}
        _refuse_unnamed_flags(in_squares, own, len(squares), names)
    for key in others:
        names.note_own(key)
    return marks


def _names_among(keys: list[str], names: Names) -> dict[str, str]:
    """Return which of these keys stand for a square's value, state, removed and present."""
    mapping, found = names.reading.mapping, {}
    for ours in SQUARE_KEYS if keys else ():
        wanted = [squeezed(mapping[ours])] if ours in mapping else _USUAL_NAMES.get(ours, ())
        if spelt := [key for name in wanted for key in keys if name and squeezed(key) == name]:
            found[ours] = spelt[0]
    return found


def _mark(square: Fields, used: dict[str, str], names: Names) -> Any:
    said = {key: square.get(name) for key, name in used.items()}
    is_removed = _truth(said.get("removed"), "removed")
    is_absent = not _truth(said.get("present", True), "present")
    has_cleared_state = str(said.get("state")) in {_REMOVED, *names.reading.cleared_marks}
    if is_removed or is_absent or has_cleared_state:
        return CLEARED
    if used.get("value") not in square:
        keys = ", ".join(list(square)[:MOST_KEYS_NAMED]) or "none"
        raise ValueError(f"rows: a square's keys are {keys}; --columns value=KEY names its number")
    return said["value"] or CLEARED


def _truth(flag: Any, what: str) -> bool:
    if flag not in (True, False, None):
        raise ValueError(f"{what}: expected true or false, not {shown(flag)}")
    return bool(flag)


def _flags(value: Any, squares: int) -> list[Any] | None:
    """Return a list, flattened, if it has an item for each square."""
    value = decoded(value) if isinstance(value, str) else value
    if not isinstance(value, list):
        return None
    flat = list(chain.from_iterable(row if isinstance(row, list) else [row] for row in value))
    return flat if len(flat) == squares else None


def _has_known_states(objects: list[Fields], key: str | None, names: Names) -> bool:
    """Return whether the squares' states say which are cleared. Raises a ValueError if in doubt."""
    states = {str(square[key]) for square in objects if key and square.get(key) is not None}
    if states and names.reading.cleared_marks:
        return True
    live = states - {_REMOVED}
    is_plain = _REMOVED in states and len(live) <= 1
    if (unknown := sorted(live - _LIVE_STATES)) and not is_plain:
        raise ValueError(
            f"rows: a square's {key} may be {' or '.join(unknown[:5])}; --marks cleared=WORD says "
            "which word is that of a cleared square"
        )
    return _REMOVED in states


def _refuse_unnamed_flags(
    in_squares: dict[str, list[Any]], own: Fields, squares: int, names: Names
) -> None:
    if flags := [key for key, values in in_squares.items() if _are_flags(values)]:
        listed = ", ".join(flags[:MOST_KEYS_NAMED])
        raise ValueError(f"rows: its squares are true or false in {listed}; {_ADVICE}")
    for name, value in own.items():
        if (
            _are_flags(_flags(value, squares) or [])
            and squeezed(name) not in names.reading.own_names
        ):
            raise ValueError(f"{name!r} has a true or false for each square; {_ADVICE}")


def _are_flags(values: list[Any]) -> bool:
    """Return whether values are true and false, or are 1 and 0 with some of each."""
    stated = [value for value in values if value is not None]
    if not all(type(value) in (bool, int) and value in (0, 1) for value in stated):
        return False
    return any(type(value) is bool for value in stated) or len(set(stated)) == 2
