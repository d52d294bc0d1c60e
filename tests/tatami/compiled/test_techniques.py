"""Each technique where it fires, and a near miss where it must not: in solver and checker alike."""

import pytest

from noguess.reading.typed.drawings import read_drawing
from tatami_logic import Board, Technique, verify
from tatami_logic.model.terms import OPTIONAL, allowed_bits
from tatami_logic.proofs.next_round import NextRound

# The technique, what it writes or removes on the left, and on the right a board where it doesn't.
EXAMPLES = [
    ("touch", "remove", (2, 2, 1), """
+---+---+---+---+---+---+    +---+---+---+---+---+---+
|   |   |   |   |   |   |    | 1 |   |   |   |   |   |
+   +   +   +   +   +   +    +   +   +   +   +   +   +
| 1 |   |   |   |   |   |    |   |   |   |   |   |   |
+   +   +   +   +   +   +    +   +   +   +   +   +   +
|   |   |   |   |   |   |    |   |   |   |   |   |   |
+---+---+---+---+---+---+    +---+---+---+---+---+---+"""),
    ("mat-taken", "remove", (1, 3, 1), """
+---+---+---+---+---+---+    +---+---+---+---+---+---+
| 1         |           |    |           |     1     |
+---+---+---+---+---+---+    +---+---+---+---+---+---+
|           |           |    |           |           |
+---+---+---+---+---+---+    +---+---+---+---+---+---+
|           |           |    |           |           |
+---+---+---+---+---+---+    +---+---+---+---+---+---+"""),
    ("last-number", "place", (2, 5, 2), """
+---+---+---+---+---+---+    +---+---+---+---+---+---+
|           |   | 1 |   |    |           |   | 1 |   |
+---+---+---+   +   +   +    +---+---+---+   +   +   +
|           |   |   |   |    |           |   |   |   |
+---+---+---+   +   +   +    +---+---+---+   +   +   +
|           |   | 3 |   |    |           |   |   | 3 |
+---+---+---+---+---+---+    +---+---+---+---+---+---+"""),
    ("mat-place", "place", (3, 4, 2), """
+---+---+---+---+---+---+    +---+---+---+---+---+---+
|   |   |           |   |    |   |   |           | 2 |
+   +   +---+---+---+   +    +   +   +---+---+---+   +
|   |   | 2         |   |    |   |   | 2         |   |
+   +   +---+---+---+   +    +   +   +---+---+---+   +
|   |   |           | 2 |    |   |   |           |   |
+---+---+---+---+---+---+    +---+---+---+---+---+---+"""),
    ("line-full", "remove", (1, 6, 1), """
+---+---+---+---+---+---+    +---+---+---+---+---+---+
| 1 |   | 1 |   |   |   |    | 1 |   | 2 |   |   |   |
+   +   +   +   +   +   +    +   +   +   +   +   +   +
|   |   |   |   |   |   |    |   |   |   |   |   |   |
+   +   +   +   +   +   +    +   +   +   +   +   +   +
|   |   |   |   |   |   |    |   |   |   |   |   |   |
+---+---+---+---+---+---+    +---+---+---+---+---+---+"""),
    ("line-needs", "place", (1, 3, 3), """
+---+---+---+---+---+---+    +---+---+---+---+---+---+
| 1 | 2 |   |   | 3 |   |    | 1 |   |   |   | 3 |   |
+   +   +   +   +   +   +    +   +   +   +   +   +   +
|   |   |   |   |   |   |    |   |   |   |   |   |   |
+   +   +   +   +   +   +    +   +   +   +   +   +   +
|   |   |   |   |   |   |    |   |   |   |   |   |   |
+---+---+---+---+---+---+    +---+---+---+---+---+---+"""),
    ("mat-supply", "remove", (3, 6, 3), """
+---+---+---+---+---+---+    +---+---+---+---+---+---+
|   |   |           |   |    |   |   |   |   |   |   |
+   +   +---+---+---+   +    +   +   +   +   +   +   +
|   |   |           |   |    |   |   |   |   |   |   |
+   +   +---+---+---+   +    +   +   +   +   +   +   +
| 3 |   |           |   |    | 3 |   |   |   |   |   |
+---+---+---+---+---+---+    +---+---+---+---+---+---+"""),
    ("mat-supply", "place", (1, 6, 3), """
+---+---+---+---+---+---+    +---+---+---+---+---+---+
| 1 | 2 |           |   |    | 1 |   |           |   |
+   +   +---+---+---+   +    +   +   +---+---+---+   +
|   |   |           |   |    |   |   |           |   |
+   +   +---+---+---+   +    +   +   +---+---+---+   +
|   |   |           |   |    |   |   |           |   |
+---+---+---+---+---+---+    +---+---+---+---+---+---+"""),
    ("run-spacing", "place", (3, 4, 1), """
+---+---+---+---+---+---+    +---+---+---+---+---+---+
|   |   |   |   |   |   |    |   |   |   |   |   |   |
+   +   +   +   +   +   +    +   +   +   +   +   +   +
| 1 |   |   |   |   |   |    |   |   |   |   |   |   |
+   +   +   +   +   +   +    +   +   +   +   +   +   +
|   |   |   |   | 2 | 3 |    |   |   |   |   | 2 | 3 |
+---+---+---+---+---+---+    +---+---+---+---+---+---+"""),
]  # fmt: skip


def side(drawing, which):
    mats, givens = read_drawing([line[29 * which :][:25] for line in drawing.strip().split("\n")])
    return Board(mats, ["".join(cell or "." for cell in row) for row in givens])


def solver_does(board, technique, change, mark):
    ahead = NextRound(
        board, allowed_bits(optional for optional in OPTIONAL if optional is not technique)
    )
    if change == "remove":
        return ahead.is_removed(mark) and ahead.cause(mark).technique is technique
    uses = (use for use in ahead.openings() if use.technique is technique)
    return any(mark[:2] in use.squares and use.number == mark[2] for use in uses)


def checker_accepts(board, technique, change, mark):
    ahead = NextRound(board, allowed_bits(OPTIONAL))
    earlier = ahead.removals() if change == "place" else []
    steps = [
        {"technique": ahead.cause(mark).technique.value, "remove": [list(mark)]} for mark in earlier
    ]
    steps.append({"technique": technique.value, change: [list(mark)]})
    proof = {"format_version": 1, "mats": board.mats, "givens": board.givens, "steps": steps}
    refused = verify(proof).step
    assert refused in (None, len(steps) - 1)
    return refused is None


@pytest.mark.parametrize("opinion", [solver_does, checker_accepts])
@pytest.mark.parametrize(
    ("name", "change", "mark", "drawing"),
    EXAMPLES,
    ids=[f"{example[0]}-{example[1]}" for example in EXAMPLES],
)
def test_fires_on_the_left_and_not_on_the_right(opinion, name, change, mark, drawing):
    assert opinion(side(drawing, 0), Technique(name), change, mark)
    assert not opinion(side(drawing, 1), Technique(name), change, mark)


def test_every_technique_has_an_example():
    assert {example[0] for example in EXAMPLES} == set(Technique)
