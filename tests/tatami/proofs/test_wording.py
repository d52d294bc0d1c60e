"""Every sentence, whole. The figures in them are worked out from the rules."""

import pytest

from tatami_logic import Technique
from tatami_logic.model.room import Line
from tatami_logic.proofs.wording import Deduction, sentence


def along_row(technique, picture, quota):
    """A step on the 3s of row 2, from a picture with a character for each square.

    3 is written, + takes a 3, - loses it, ? could hold it, . can't, and m is a mat along the row.
    """

    def where(characters):
        return tuple(
            (2, column) for column, character in enumerate(picture, 1) if character in characters
        )

    line, scope = Line("row 2", where(picture), quota), where("3+-?.")
    return Deduction(
        Technique(technique), 3, where("+-"), "+" in picture, scope, where("3"), line, where("+?")
    )


MAT = ((1, 2), (2, 2), (3, 2))
LONG_MAT = tuple((1, column) for column in range(1, 9))


@pytest.mark.parametrize(
    ("step", "said"),
    [
        (
            Deduction(Technique.TOUCH, 3, ((2, 1),), False, MAT, ((2, 2),)),
            "r2c1 can't be 3: it touches the 3 in r2c2.",
        ),
        (
            Deduction(Technique.TOUCH, 3, ((2, 1), (2, 3)), False, MAT, ((2, 2),)),
            "r2c1 and r2c3 can't be 3: they touch the 3 in r2c2.",
        ),
        (
            Deduction(Technique.MAT_TAKEN, 1, MAT[1:], False, MAT, MAT[:1]),
            "r2c2 and r3c2 can't be 1: the mat already has its 1, in r1c2.",
        ),
        (
            Deduction(Technique.LAST_NUMBER, 2, ((1, 4),), True, ((1, 4),)),
            "Only 2 is left for r1c4, so it goes there.",
        ),
        (
            Deduction(Technique.MAT_PLACE, 1, ((2, 2),), True, MAT),
            "The mat r1c2–r3c2 needs a 1, and only r2c2 can take it.",
        ),
        (
            Deduction(Technique.MAT_PLACE, 8, ((1, 5),), True, LONG_MAT),
            "The mat r1c1–r1c8 needs an 8, and only r1c5 can take it.",
        ),
    ],
)
def test_a_sentence_about_a_square_or_a_mat(step, said):
    assert sentence(step) == said


@pytest.mark.parametrize(
    ("picture", "quota", "said"),
    [
        ("3.-", 1, "r2c3 can't be 3: row 2 already has its 3, in r2c1."),
        (
            "3.3.----",
            2,
            "r2c5, r2c6, r2c7 and r2c8 can't be 3: row 2 already has its two 3s, in r2c1 and r2c3.",
        ),
        (
            "3.3.3.-..",
            3,
            "r2c7 can't be 3: row 2 already has its three 3s, in r2c1, r2c3 and r2c5.",
        ),
    ],
)
def test_line_full(picture, quota, said):
    assert sentence(along_row("line-full", picture, quota)) == said


@pytest.mark.parametrize(
    ("picture", "said"),
    [
        ("3..+..", "Row 2 still needs one 3, and only r2c4 can take it."),
        ("+..+..", "Row 2 still needs two 3s, and only r2c1 and r2c4 can take them."),
    ],
)
def test_line_needs(picture, said):
    assert sentence(along_row("line-needs", picture, 2)) == said


@pytest.mark.parametrize(
    ("picture", "quota", "said"),
    [
        (
            "3.mmm-",
            2,
            "r2c6 can't be 3: row 2 gets one 3 from the mat along it, and has the other in r2c1.",
        ),
        (
            "mmmmmm3.-",
            3,
            "r2c9 can't be 3: row 2 gets two 3s from the mats along it, and has the other in r2c7.",
        ),
        (
            "mmmm3.3.--..",
            3,
            "r2c9 and r2c10 can't be 3: row 2 gets one 3 from the mat along it, "
            "and has the others in r2c5 and r2c7.",
        ),
        (
            "..mmm+",
            2,
            "Row 2 gets one 3 from the mat along it. "
            "Its other squares still need one 3, and only r2c6 can take it.",
        ),
        (
            "mmmmmmmmm3.+.+....",
            6,
            "Row 2 gets three 3s from the mats along it. "
            "Its other squares still need two 3s, and only r2c12 and r2c14 can take them.",
        ),
    ],
)
def test_mat_supply(picture, quota, said):
    assert sentence(along_row("mat-supply", picture, quota)) == said


@pytest.mark.parametrize(
    ("picture", "quota", "said"),
    [
        (
            ".+?+..",
            2,
            "Row 2 still needs two 3s, and only the stretch r2c2–r2c4 can take them, "
            "so they go at its ends.",
        ),
        (
            "3.+?+?+.....",
            4,
            "Row 2 still needs three 3s, and only the stretch r2c3–r2c7 can take them, "
            "so they go in every other square: r2c3, r2c5 and r2c7.",
        ),
        (
            "??.+..",
            2,
            "Row 2 still needs two 3s, and only r2c1–r2c2 (room for 1) and r2c4 can take them "
            "without two touching. That is just enough, so 3 goes in r2c4.",
        ),
        (
            "+.+?+.3.3......",
            5,
            "Row 2 still needs three 3s, and only r2c1 and r2c3–r2c5 (room for 2) can take them "
            "without two touching. That is just enough, so 3 goes in r2c1, r2c3 and r2c5.",
        ),
        (
            "????.+?+?+.??????.......",
            8,
            "Row 2 still needs eight 3s, and only r2c1–r2c4 (room for 2), r2c6–r2c10 (room for 3) "
            "and r2c12–r2c17 (room for 3) can take them without two touching. "
            "That is just enough, so 3 goes in r2c6, r2c8 and r2c10.",
        ),
        (
            "3..+..",
            2,
            "Row 2 still needs one 3, and only r2c4 can take them without two touching. "
            "That is just enough, so 3 goes in r2c4.",
        ),
    ],
)
def test_run_spacing(picture, quota, said):
    assert sentence(along_row("run-spacing", picture, quota)) == said


def test_runs_go_down_a_column_too():
    column = Line("column 4", tuple((row, 4) for row in range(1, 7)), 2)
    run = column.squares[2:5]
    step = Deduction(Technique.RUN_SPACING, 1, run[::2], True, column.squares, (), column, run)
    assert sentence(step) == (
        "Column 4 still needs two 1s, and only the stretch r3c4–r5c4 can take them, "
        "so they go at its ends."
    )


def test_a_technique_with_no_sentence_does_not_borrow_one():
    step = along_row("mat-supply", "..mmm+", 2)._replace(technique="new")
    with pytest.raises(AssertionError, match="unreachable"):
        sentence(step)
