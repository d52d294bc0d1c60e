import pytest

from tatami_logic import SCHEDULE, Board, BoardError, Gate, Level, Ruling, check

MATS = ["AAABCD", "EEEBCD", "FFFBCD"]
BOARD = Board(MATS, ["1...2.", "......", ".3...1"])
SOLUTION = ["123123", "312312", "231231"]
OWN_LEVELS = {3: Level(3, 6, 3), 4: Level(6, 3, 3)}


def test_a_logic_board_that_is_as_stated_is_ok():
    ruling = Gate(OWN_LEVELS, max_tier=2).judge(BOARD, 3, tuple(SOLUTION))
    assert ruling == Ruling(True, None, ())
    assert ruling
    assert Gate() == Gate(SCHEDULE, 3)


@pytest.mark.parametrize(
    ("gate", "level", "reason"),
    [
        (Gate(max_tier=1), None, "it needs tier 2, above the highest allowed, 1"),
        (Gate(), 0, "level 0 is not in the schedule, which runs from 1 to 40"),
        (Gate(OWN_LEVELS), 5, "level 5 is not in the schedule, which runs from 3 to 4"),
        (Gate({}), 5, "level 5 is not in the schedule, which runs from 0 to 0"),
        (Gate(OWN_LEVELS), 4, "level 4 calls for 6×3 with mats of 3, not 3×6 with mats of 3"),
        (
            Gate({1: Level(2, 2, 2)}),
            1,
            "level 1 calls for 2×2 with mats of 2, not 3×6 with mats of 3",
        ),
        (
            Gate(max_tier=1),
            5,
            "it needs tier 2, above the highest allowed, 1; "
            "level 5 calls for 8×8 with mats of 4, not 3×6 with mats of 3",
        ),
    ],
)
def test_each_fault_is_named(gate, level, reason):
    ruling = gate.judge(BOARD, level)
    assert ruling == Ruling(False, reason, ())
    assert not ruling


@pytest.mark.parametrize(
    ("last_row", "where", "squares"),
    [
        ("23123.", "r3c6", [(3, 6)]),
        ("211211", "r3c2 and 1 more", [(3, 2), (3, 5)]),
        ("111211", "r3c1 and 2 more", [(3, 1), (3, 2), (3, 5)]),
    ],
)
def test_a_stated_solution_must_be_the_only_one(last_row, where, squares):
    assert Gate().judge(BOARD, solution=[*SOLUTION[:2], last_row]) == Ruling(
        False, f"the record's solution differs from the only one, at {where}", tuple(squares)
    )


def test_no_verdict_but_logic_is_ok_and_only_a_proved_solution_is_compared():
    stuck = check(
        BOARD, without=["mat-place", "line-full", "line-needs", "mat-supply", "run-spacing"]
    )
    others = [check(Board(MATS)), check(Board(MATS), budget=0)]
    others.append(check(BOARD.with_numbers([(1, 2, 1)])))
    assert [checked.verdict for checked in (stuck, *others)] == [
        "stuck",
        "ambiguous",
        "unknown",
        "unsolvable",
    ]
    for checked in others:
        assert Gate().judge(checked, solution=["111111"] * 3) == Ruling(False, checked.reason, ())
    assert Gate().judge(stuck, solution=SOLUTION) == Ruling(False, stuck.reason, ())
    assert Gate().judge(stuck, solution=["223123", *SOLUTION[1:]]).differs_at == ((1, 1),)


def test_wrong_arguments_are_refused():
    for tier in (0, 4, "2", True):
        with pytest.raises(ValueError, match="max_tier must be 1, 2 or 3"):
            Gate(max_tier=tier)
    with pytest.raises(BoardError, match=r"^solution: there are 2 rows"):
        Gate().judge(BOARD, solution=SOLUTION[:2])
    for level in ("5", True):
        with pytest.raises(TypeError, match="level must be"):
            Gate().judge(BOARD, level)
    for schedule in (2, {1: "x"}):
        with pytest.raises(TypeError, match="schedule must be"):
            Gate(schedule)
