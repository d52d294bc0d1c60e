"""`Rules` as plain numbers, which is how compiled code takes them."""

from functools import lru_cache
from typing import NamedTuple

from ..rules import MAX_SQUARES, AddWhen, CopiesStart, Rules

AFTER_LAST_SQUARE, AFTER_LAST_NUMBER, NEW_ROW = range(3)
_COPIES_START = {
    CopiesStart.AFTER_LAST_SQUARE: AFTER_LAST_SQUARE,
    CopiesStart.AFTER_LAST_NUMBER: AFTER_LAST_NUMBER,
    CopiesStart.NEW_ROW: NEW_ROW,
}


class FlatRules(NamedTuple):
    columns: int
    diagonals: bool
    copies_start: int
    add_any_time: bool
    short_row_pays: bool
    idle_hint_spent: bool
    pair_points: int
    row_points: int
    clear_points: int
    unused_add_points: int
    rows_stay: bool
    most_squares: int
    unlimited_adds: bool
    has_bonuses: bool
    gap_bonus: int
    diagonal_bonus: int
    wrap_bonus: int


@lru_cache(maxsize=64)
def flatten(rules: Rules) -> FlatRules:
    return FlatRules(
        columns=rules.columns,
        diagonals=bool(rules.diagonals),
        copies_start=_COPIES_START[rules.copies_start],
        add_any_time=rules.add_when is AddWhen.ANY_TIME,
        short_row_pays=bool(rules.short_row_pays),
        idle_hint_spent=bool(rules.idle_hint_spent),
        pair_points=rules.pair_points,
        row_points=rules.row_points,
        clear_points=rules.clear_points,
        unused_add_points=0 if rules.unlimited_adds else rules.unused_add_points,
        rows_stay=bool(rules.emptied_rows_stay),
        most_squares=rules.max_rows * rules.columns or MAX_SQUARES,
        unlimited_adds=bool(rules.unlimited_adds),
        has_bonuses=rules.has_bonuses,
        gap_bonus=rules.gap_bonus,
        diagonal_bonus=rules.diagonal_bonus,
        wrap_bonus=rules.wrap_bonus,
    )
