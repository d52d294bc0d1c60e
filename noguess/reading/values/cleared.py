"""Which of a deal's squares are cleared, by a flag in each square or a list beside them."""

from itertools import chain
from typing import Any

from ..model import Fields
from ..names import Names, squeezed
from .cells import decoded, shown

CLEARED = "."
_REMOVED = "removed"
_LIVE_STATES = {"active", "alive", "live", "normal", "idle", "selected"}
_ADVICE = (
    "--columns removed=KEY names a key that is true for a cleared square, and present=KEY one that "
    "is true for a live square. --columns removed= says that none does"
)


def marks_of(squares: list[Any], own: Fields, names: Names) -> list[Any]:
    """Return each square's number or mark, with CLEARED for those that a flag says are cleared.

    A list of flags that is used is taken out of `own`.
    """
    flag_names = _flag_names(names)
    objects = [square for square in squares if type(square) is dict]
    marks, is_settled = squares, names.reading.mapping.get("removed") == ""
    if objects:
        keys = set().union(*objects)
        used = {key: name for key, name in flag_names.items() if name in keys}
        names.met.update(used)
        marks = [
            _mark(square, used, names) if type(square) is dict else square for square in squares
        ]
        is_settled = is_settled or bool(used)
    for key, name in flag_names.items():
        for spelt in [spelt for spelt in own if squeezed(spelt) == squeezed(name)]:
            if (flags := _flags(own[spelt], len(squares))) is None and key in names.reading.mapping:
                raise ValueError(
                    f"{spelt}: expected a true or false for each of the {len(squares)} squares"
                )
            if flags is not None:
                is_cleared = [_truth(flag, spelt) is (key == "removed") for flag in flags]
                marks = [
                    CLEARED if gone else mark for mark, gone in zip(marks, is_cleared, strict=True)
                ]
                names.met.add(key)
                is_settled = True
                del own[spelt]
    if not is_settled and not _has_known_states(objects, names):
        _refuse_unnamed_flags(objects, own, len(squares), names)
    return marks


def _flag_names(names: Names) -> dict[str, str]:
    mapping = names.reading.mapping
    named = {"removed": mapping.get("removed", _REMOVED), "present": mapping.get("present", "")}
    return {key: name for key, name in named.items() if name}


def _mark(square: Fields, flag_names: dict[str, str], names: Names) -> Any:
    value_name = names.reading.mapping.get("value") or "value"
    is_removed = "removed" in flag_names and _truth(square.get(flag_names["removed"]), "removed")
    is_absent = "present" in flag_names and not _truth(square.get(flag_names["present"]), "present")
    state = square.get("state")
    if (
        is_removed
        or is_absent
        or (state is not None and str(state) in {_REMOVED, *names.reading.cleared_marks})
    ):
        return CLEARED
    if value_name not in square:
        keys = ", ".join(list(square)[:12]) or "none"
        raise ValueError(f"rows: a square's keys are {keys}; --columns value=KEY names its number")
    names.met.add("value")
    return square[value_name] or CLEARED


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


def _has_known_states(objects: list[Fields], names: Names) -> bool:
    """Return whether the squares' states say which are cleared. Raises a ValueError if in doubt."""
    states = {str(square["state"]) for square in objects if square.get("state") is not None}
    if states and names.reading.cleared_marks:
        return True
    live = states - {_REMOVED}
    is_plain = _REMOVED in states and len(live) <= 1
    if (unknown := sorted(live - _LIVE_STATES)) and not is_plain:
        raise ValueError(
            f"rows: a square's state may be {' or '.join(unknown[:5])}; --marks cleared=WORD says "
            "which word is that of a cleared square"
        )
    return _REMOVED in states


def _refuse_unnamed_flags(objects: list[Fields], own: Fields, squares: int, names: Names) -> None:
    in_squares = [key for square in objects for key, value in square.items() if type(value) is bool]
    if flags := list(dict.fromkeys(in_squares)):
        raise ValueError(
            f"rows: its squares are true or false in {', '.join(flags[:12])}; {_ADVICE}"
        )
    for name, value in own.items():
        is_mask = (listed := _flags(value, squares)) and all(type(flag) is bool for flag in listed)
        if is_mask and squeezed(name) not in names.reading.own_names:
            raise ValueError(f"{name!r} has a true or false for each square; {_ADVICE}")
