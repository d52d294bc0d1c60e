"""A position: a fresh deal, or any board in play."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass

from .drawing import as_svg
from .rules import (
    MAX_ADDS,
    MAX_HINTS,
    MAX_SQUARES,
    STANDARD,
    CopiesStart,
    DealError,
    Rules,
    require,
)

CLEARED = "."
FAMILY_NAMES = {1: "1/9", 2: "2/8", 3: "3/7", 4: "4/6", 5: "5"}
_MARKS = ".123456789"
_TO_TEXT = bytes.maketrans(bytes(range(10)), _MARKS.encode())
_FROM_TEXT = bytes.maketrans(_MARKS.encode(), bytes(range(10)))


def cell_rows(cells: bytes | bytearray, columns: int) -> list[str]:
    text = cells.translate(_TO_TEXT).decode()
    return [text[start : start + columns] for start in range(0, len(text), columns)]


@dataclass(frozen=True, repr=False)
class Position:
    """Build one with `Position.of(rows)`. `cells` is in reading order, 0 for a cleared square."""

    cells: bytes
    adds_left: int
    hints_left: int
    rules: Rules = STANDARD

    @classmethod
    def of(
        cls,
        rows: Sequence[str],
        adds_left: int | None = None,
        hints_left: int | None = None,
        rules: Rules = STANDARD,
    ) -> "Position":
        """From rows of digits, with '.' for a cleared square. Emptied rows go, if they do."""
        require.instance("rules", rules, Rules)
        is_list = isinstance(rows, Collection) and not isinstance(rows, str)
        if not is_list or not all(isinstance(row, str) for row in rows):
            raise DealError("rows: expected a list of rows, such as '5655..884'")
        for number, row in enumerate(rows, 1):
            _check_row(number, row, rules.columns, rows)
        text = "".join(row for row in rows if rules.emptied_rows_stay or row.strip(CLEARED))
        if not text.strip(CLEARED):
            raise DealError("rows: there are no numbers")
        return cls(
            text.encode().translate(_FROM_TEXT),
            rules.adds if adds_left is None else adds_left,
            rules.starting_hints if hints_left is None else hints_left,
            rules,
        )

    def __post_init__(self) -> None:
        # Compiled code checks no bounds; it relies on these.
        if not isinstance(self.cells, bytes | bytearray):
            raise require.refusal("cells", "bytes (Position.of takes rows of text)", self.cells)
        require.instance("rules", self.rules, Rules)
        for name, most in (("adds_left", MAX_ADDS), ("hints_left", MAX_HINTS)):
            object.__setattr__(self, name, require.count(name, getattr(self, name), 0, most))
        rules, rows = self.rules, self.rows
        enough = any if rules.emptied_rows_stay and rows else all
        if max(self.cells, default=0) > 9 or not enough(row.strip(CLEARED) for row in rows):
            raise DealError("rows: a square holds 0 to 9, and every row has a number")
        if 0 < rules.max_rows < len(rows):
            raise DealError(f"rows: there are {len(rows)}, but max_rows is {rules.max_rows}")
        if self.most_squares > MAX_SQUARES:
            raise DealError(
                f"with {self.adds_left} adds left, the board could grow to "
                f"{self.most_squares:,} squares, and the limit is {MAX_SQUARES:,}"
            )

    @property
    def rows(self) -> list[str]:
        return cell_rows(self.cells, self.rules.columns)

    @property
    def live(self) -> int:
        return len(self.cells) - self.cells.count(0)

    @property
    def most_squares(self) -> int:
        """The board's size if every add were used now."""
        padding = self.rules.columns - 1 if self.rules.copies_start is CopiesStart.NEW_ROW else 0
        grown = len(self.cells) + self.live * ((1 << self.adds_left) - 1) + padding * self.adds_left
        cap = self.rules.max_rows * self.rules.columns
        return cap if self.rules.unlimited_adds else min(grown, cap or grown)

    @property
    def add_limit(self) -> int | None:
        """`adds_left`, or None under rules that ignore it."""
        return None if self.rules.unlimited_adds else self.adds_left

    @property
    def odd_families(self) -> list[str]:
        """Families that can't be paired off without an add."""
        count = self.cells.count
        sizes = {low: sum(map(count, {low, 10 - low})) for low in FAMILY_NAMES}
        return [FAMILY_NAMES[low] for low, size in sizes.items() if size % 2]

    def __repr__(self) -> str:
        rules = "" if self.rules == STANDARD else f", rules={self.rules}"
        return (
            f"Position.of({self.rows!r}, adds_left={self.adds_left}, "
            f"hints_left={self.hints_left}{rules})"
        )

    def __str__(self) -> str:
        return "\n".join(" ".join(row) for row in self.rows)

    def _repr_svg_(self) -> str:
        return as_svg(self.cells, self.rules.columns)


def _check_row(number: int, row: str, columns: int, rows: Sequence[str]) -> None:
    if stray := row.lstrip(_MARKS):
        raise DealError(
            f"rows: r{number}c{len(row) - len(stray) + 1} holds {stray[0]!r}, "
            "which is neither a digit from 1 to 9 nor a cleared square"
        )
    if len(row) > columns or (len(row) < columns and number < len(rows)):
        alike = len(rows) > 1 and len({len(row) for row in rows[:-1]}) == 1
        advice = f"if the game has {len(row)} columns, set columns" if alike else ""
        raise DealError(
            f"rows: row {number} has {len(row)} squares, not {columns}; "
            f"{advice or 'only the last row may be short'}"
        )
