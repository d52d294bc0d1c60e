import pytest

from tatami_logic import SCHEDULE, Board, BoardError, Fault, Gate, Level, check, generate, grade

MATS = ["AAABCD", "EEEBCD", "FFFBCD"]
BOARD = Board(MATS, ["1...2.", "......", ".3...1"])
SOLUTION = ["123123", "312312", "231231"]
DIFFICULTY = grade(BOARD).difficulty
OWN_LEVELS = {3: Level(3, 6, 3), 4: Level(6, 3, 3)}


def test_a_logic_board_that_is_as_stated_is_ok():
    ruling = Gate(OWN_LEVELS, max_tier=2).judge(BOARD, 3, tuple(SOLUTION))
    assert (ruling.ok, ruling.reason, ruling.faults) == (True, None, ())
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
    assert (ruling.ok, ruling.reason) == (False, reason)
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
    stated = [*SOLUTION[:2], last_row]
    sentence = f"the record's solution differs from the only one, at {where}"
    assert Gate().judge(BOARD, solution=stated).faults == (
        Fault("wrong-solution", sentence, stated, SOLUTION, tuple(squares)),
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
        ruling = Gate().judge(checked, solution=["111111"] * 3)
        assert (ruling.kinds, ruling.reason) == ((checked.verdict,), checked.reason)
    gate = Gate(without=stuck.without)
    assert gate.judge(stuck, solution=SOLUTION).kinds == ("stuck",)
    _, wrong = gate.judge(stuck, solution=["223123", *SOLUTION[1:]]).faults
    assert (wrong.kind, wrong.squares) == ("wrong-solution", ((1, 1),))


def test_a_check_made_with_other_techniques_is_refused():
    with pytest.raises(ValueError, match="nothing switched off, but the gate has mat-supply"):
        Gate(without=["mat-supply"]).judge(check(BOARD))
    with pytest.raises(ValueError, match="mat-supply switched off, but the gate has nothing"):
        Gate().judge(check(BOARD, without=["mat-supply"]))


@pytest.mark.parametrize(
    ("target", "faults"),
    [
        ({"tier": 2}, []),
        ({"tier": 1}, [("off-tier", 2, 1)]),
        ({"tier": 3}, [("off-tier", 2, 3)]),
        ({"needs": "line-fill"}, [("off-needs", 2, "line-fill")]),
        ({"difficulty": (DIFFICULTY, DIFFICULTY)}, []),
        (
            {"difficulty": (0, DIFFICULTY - 1)},
            [("off-difficulty", DIFFICULTY, (0, DIFFICULTY - 1))],
        ),
        (
            {"difficulty": (DIFFICULTY + 1, 99)},
            [("off-difficulty", DIFFICULTY, (DIFFICULTY + 1, 99))],
        ),
    ],
)
def test_a_board_is_held_to_its_levels_targets(target, faults):
    gate = Gate({1: Level(3, 6, 3, **target), 2: Level(3, 6, 3)})
    for ruling in (gate.judge(BOARD, 1), *gate.judge_many([BOARD], [1])):
        assert [(fault.kind, fault.found, fault.wanted) for fault in ruling.faults] == faults
    assert [gate.judge(BOARD, level).kinds for level in (2, None)] == [(), ("no-level",)]


@pytest.mark.parametrize("needs", ["line-fill", "what-if"])
def test_a_level_that_needs_a_technique_takes_just_the_boards_that_do(needs):
    (board,) = generate(Level(6, 6, 3, needs=needs))
    schedule = {1: Level(6, 6, 3, needs="line-fill"), 2: Level(6, 6, 3, needs="what-if")}
    oks = [Gate(schedule, allow="what-if").judge(board, level).ok for level in (1, 2)]
    assert oks == [needs == "line-fill", needs == "what-if"]
    assert [Gate(schedule).judge(board, level).kinds for level in (1, 2)] == [("stuck",)] * 2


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
