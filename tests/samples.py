"""Boards and deals for the tests, all made by this project's generator or by hand."""

from dataclasses import replace
from functools import cache

from hypothesis import strategies as st

import pairs_logic as pairs
import tatami_logic as tatami
from tatami_logic import Board, Level

SHAPES = [
    (2, 4, 2),
    (3, 6, 3),
    (6, 6, 3),
    (6, 9, 3),
    (4, 8, 4),
    (8, 8, 4),
    (9, 9, 3),
    (10, 10, 5),
    (6, 12, 6),
]
OPTIONAL = [technique.value for technique in tatami.Technique][3:]
MATS = ["AAABCD", "EEEBCD", "FFFBCD"]
AMBIGUOUS = Board(MATS, ["1.....", "......", "......"])
CLASHING = Board(MATS, ["1.1...", "......", "......"])
DEAL = ["123456789", "111213141", "516171819", "918273645", "546372819"]


@cache
def made(shape=(8, 8, 4), count=6, unique_only=False, tier=None):
    return list(
        tatami.generate(Level(*shape, tier=tier), count, seed="tests", unique_only=unique_only)
    )


def logic_board(tier=2):
    return made(tier=tier)[0]


def stuck_board():
    return next(board for board in made(unique_only=True) if not tatami.check(board).tier)


def record(board, name="a", **more):
    return {"id": name, "mats": board.mats, "givens": board.givens, **more}


def marks_of(rows):
    return [
        (r, c, int(n)) for r, row in enumerate(rows, 1) for c, n in enumerate(row, 1) if n != "."
    ]


@st.composite
def boards(draw, shapes=SHAPES):
    """Generated boards with a few givens added, dropped or spoilt, so that every verdict occurs."""
    shape = draw(st.sampled_from(shapes))
    level, seed = Level(*shape), draw(st.integers(0, 10_000))
    board = next(tatami.generate(level, seed=seed, unique_only=draw(st.booleans())))
    added = draw(st.lists(st.sampled_from(marks_of(tatami.check(board).solution)), max_size=3))
    dropped = draw(st.lists(st.sampled_from(marks_of(board.givens)), max_size=2))
    board = board.with_numbers([*added, *((r, c, 0) for r, c, _ in dropped)])
    if draw(st.integers(0, 3)) == 0:
        board = board.with_numbers(
            [(*draw(st.sampled_from(board.room.squares)), draw(st.integers(1, shape[2])))]
        )
    return board


switched_off = st.one_of(st.just([]), st.lists(st.sampled_from(OPTIONAL), max_size=3))


@st.composite
def copies(draw, board):
    """The board mirrored, transposed and with its numbers renamed, in any combination."""
    digits = "123456789"[: board.room.mat_length]
    renamed = str.maketrans(digits, "".join(draw(st.permutations(digits))))
    grids = [board.mats, [row.translate(renamed) for row in board.givens]]
    if draw(st.booleans()):
        grids = [grid[::-1] for grid in grids]
    if draw(st.booleans()):
        grids = [[row[::-1] for row in grid] for grid in grids]
    if draw(st.booleans()):
        grids = [list(map("".join, zip(*grid, strict=True))) for grid in grids]
    return Board(*grids)


rules = st.builds(
    pairs.Rules,
    columns=st.sampled_from([1, 2, 3, 4, 5, 9, 11]),
    diagonals=st.booleans(),
    copies_start=st.sampled_from(list(pairs.CopiesStart)),
    add_when=st.sampled_from(list(pairs.AddWhen)),
    short_row_pays=st.booleans(),
    idle_hint_spent=st.booleans(),
    pair_points=st.sampled_from([10, 3]),
    row_points=st.sampled_from([40, 7]),
    clear_points=st.sampled_from([500, 0]),
    unused_add_points=st.sampled_from([50, 11]),
    emptied_rows_stay=st.booleans(),
    gap_bonus=st.sampled_from([0, 2]),
    diagonal_bonus=st.sampled_from([0, 17]),
    wrap_bonus=st.sampled_from([0, 101]),
)


@st.composite
def positions(draw, most_numbers=30, most_adds=3):
    drawn_rules = draw(rules)
    square = st.tuples(st.sampled_from(["", "", ".", ".."]), st.sampled_from("123456789195"))
    text = "".join(map("".join, draw(st.lists(square, min_size=1, max_size=most_numbers))))
    rows = pairs.game.position.cell_rows(
        (text + draw(st.sampled_from(["", ".", ".."]))).encode(), drawn_rules.columns
    )
    if draw(st.booleans()):
        drawn_rules = replace(drawn_rules, max_rows=len(rows) + draw(st.integers(0, 2)))
    return pairs.Position.of(rows, draw(st.integers(0, most_adds)), rules=drawn_rules)


NEEDS_LINE_FILL = Board(["ABCDEF"] * 3, [".....1", "1.....", "2..3.."])
NEEDS_WHAT_IF = Board(["ABCDEF"] * 3, ["1....2", "3.....", "...3.."])
_DEEPER = """
    ABCCCDEFGHHHIIIJJJKLMNOOOPPPQR ....1.3.......................
    ABSSSDEFGTTTUUUVVVKLMNWWWXYZQR 2.....................3.......
    ABaaaDEFGbbbcccdddKLMNeeeXYZQR ..................1..1........
    fghhhijjjklmnopqqqrstuuuvXYZwx 2..1.....1.2.......2...3......
    fgyyyizzzklmnopAAArstBBBvCCCwx .2..................2.........
    fgDDDiEEEklmnopFFFrstGGGvHHHwx ................1........3...2
"""
NEEDS_MORE = Board(_DEEPER.split()[::2], _DEEPER.split()[1::2])

NEVER_AFTER_AN_ADD = [".136..893", "494.6.8.1"]
"""It can be cleared with no add, but not after opening with its only one."""
