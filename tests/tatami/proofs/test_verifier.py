"""The verifier alone, on proofs written out here. No compiled code runs, so mutants die quickly.

A change is spelled `r1c2=3` (write 3) or `r1c2≠3` (remove 3), and rows are parted by spaces.
"""

import re
from dataclasses import FrozenInstanceError
from enum import StrEnum
from itertools import product
from types import MappingProxyType

import pytest

from tatami_logic import Board, Proof, ProofError, Technique, Verdict, Verification, verify
from tatami_logic.proofs import verifier

FLAT = "AAABBB CCCDDD EEEFFF"
UPRIGHT = "ABCDEF ABCDEF ABCDEF"
MIXED = "ABCCCD ABEEED ABFFFD"
WIDE_UPRIGHT = "ABCDEFGHI ABCDEFGHI ABCDEFGHI"
WIDE_ONE_ALONG = "AAABCDEFG HHHBCDEFG IIIBCDEFG"
WIDE_TWO_ALONG = "AAABBBCDE FFFGGGCDE HHHIIICDE"


def step(text):
    """From "touch r1c2≠1 r2c1≠1"."""
    place, remove = (
        [list(map(int, mark)) for mark in re.findall(rf"r(\d+)c(\d+){sign}(\d+)", text)]
        for sign in "=≠"
    )
    return {"technique": text.split()[0], "place": place, "remove": remove}


def proof(mats, givens, *steps):
    """Rows of givens that are left out are empty."""
    mats, givens = mats.split(), givens.split()
    givens += ["." * len(mats[0])] * (len(mats) - len(givens))
    steps = [step(given) if isinstance(given, str) else given for given in steps]
    return {"format_version": 1, "mats": mats, "givens": givens, "steps": steps}


def transposed(saved):
    def turn(rows):
        return ["".join(column) for column in zip(*rows, strict=True)]

    steps = [
        step | {key: [[c, r, n] for r, c, n in step[key]] for key in ("place", "remove")}
        for step in saved["steps"]
    ]
    return saved | {"mats": turn(saved["mats"]), "givens": turn(saved["givens"]), "steps": steps}


def refused(index, reason):
    return Verification(False, f"step {index + 1} (steps[{index}]): {reason}", index)


GOOD = proof(
    "AA BB",
    "1. ..",
    "touch r1c2≠1 r2c1≠1",
    step("last-number r1c2=2") | {"rests_on": [0]},
    "line-needs r2c2=1",
    step("run-spacing r2c1=2") | {"rests_on": [0, 2]},
)


def test_a_good_proof_is_accepted():
    assert verify(GOOD) == Verification(True, None, None)
    assert verify(GOOD | {"verdict": "logic", "without": ["mat-supply"]}, without=["line-full"])
    assert verify(MappingProxyType(GOOD))


def test_a_proof_object_is_judged_like_its_saved_form():
    full, unfinished = (Board(["AA", "BB"], ["12", row]) for row in ("21", ".."))
    assert verify(Proof(full, (), Verdict.LOGIC, ()))
    assert not verify(Proof(unfinished, (), Verdict.LOGIC, ()))


def test_an_answer_cannot_be_changed():
    with pytest.raises(FrozenInstanceError):
        verify(GOOD | {"steps": []}).ok = True


# A technique, a position, and all that the technique may change there. Many of these positions
# have no solution: they show that a count must be exact.
USES = {
    "touch, across mats too but not at corners": (
        proof(FLAT, "...... ..2... .....1"),
        "touch r1c3≠2 r2c2≠2 r2c4≠2 r3c3≠2 r2c6≠1 r3c5≠1",
    ),
    "touch, from a number that a step wrote": (
        proof(FLAT, "12....", "mat-place r1c3=3"),
        "touch r2c1≠1 r2c2≠2 r1c4≠3 r2c3≠3",
    ),
    "touch, not from a last candidate": (
        proof(FLAT, "12....", "mat-taken r1c3≠1 r1c3≠2"),
        "touch r2c1≠1 r2c2≠2",
    ),
    "mat-taken": (
        proof(MIXED, "...... ..2.3. 1....."),
        "mat-taken r2c4≠2 r2c4≠3 r1c1≠1 r2c1≠1",
    ),
    "last-number, with one candidate but not two": (
        proof(FLAT, "1..... .2....", "touch r1c2≠2", "mat-taken r1c2≠1 r1c3≠1"),
        "last-number r1c2=3",
    ),
    "last-number, not before the removals are made": (proof(FLAT, "12...."), "last-number"),
    "mat-place, beside written squares": (proof(FLAT, "12.... ...1.."), "mat-place r1c3=3"),
    "mat-place, after removals": (
        proof(MIXED, "...... ..2... .....2", "touch r3c3≠2", "touch r3c5≠2"),
        "mat-place r3c4=2",
    ),
    "mat-place, where a written square has lost its other candidates": (
        proof(FLAT, "1..... .2....", "touch r1c2≠2", "mat-place r1c3=2"),
        "mat-place r1c2=3",
    ),
    "line-full, at the quota but not below": (
        proof(UPRIGHT, "1.1... .2...."),
        "line-full r1c2≠1 r1c4≠1 r1c5≠1 r1c6≠1 r2c1≠1 r3c1≠1 r2c3≠1 r3c3≠1 r1c2≠2 r3c2≠2",
    ),
    "line-full, not above the quota": (
        proof(UPRIGHT, "1.1.1."),
        "line-full r2c1≠1 r3c1≠1 r2c3≠1 r3c3≠1 r2c5≠1 r3c5≠1",
    ),
    "line-needs, two places": (proof(UPRIGHT, "12.12."), "line-needs r1c3=3 r1c6=3"),
    "line-needs, one of them written": (proof(FLAT, "...... 12.123"), "line-needs r2c3=3"),
    "line-needs, not with too few places": (proof(UPRIGHT, "12.121"), "line-needs"),
    "line-needs, not with one place too many": (proof(UPRIGHT, "1..12."), "line-needs"),
    "mat-supply, one mat of two": (
        proof(MIXED, "...... ...... 31...."),
        "mat-supply r3c6≠1 r3c6≠3 r3c6=2",
    ),
    "mat-supply, two mats of three": (
        proof(WIDE_TWO_ALONG, "1.....2.. ......13."),
        "mat-supply r1c8≠2 r1c9≠2 r2c9≠1 r2c9≠3 r2c9=2",
    ),
    "mat-supply, one mat of three": (
        proof(WIDE_ONE_ALONG, "...1.12.2 2..2....."),
        "mat-supply r1c5≠1 r1c8≠1 r1c5≠2 r1c8≠2 r1c5=3 r1c8=3",
    ),
    "mat-supply, never by spacing": (proof(WIDE_ONE_ALONG, "...2...31"), "mat-supply"),
    "mat-supply, not without a mat along the line": (proof(UPRIGHT, "12.12."), "mat-supply"),
    "run-spacing, a run of three": (proof(UPRIGHT, "2...23"), "run-spacing r1c2=1 r1c4=1"),
    "run-spacing, a run of five": (
        proof(WIDE_UPRIGHT, "2.....232"),
        "run-spacing r1c2=1 r1c4=1 r1c6=1",
    ),
    "run-spacing, not in a run of two": (proof(UPRIGHT, "...... ..2.23"), "run-spacing r2c4=1"),
    "run-spacing, not in a run of four": (proof(WIDE_UPRIGHT, "....2.232"), "run-spacing r1c6=1"),
    "run-spacing, a written number taking its room": (
        proof(WIDE_UPRIGHT, "12...2323"),
        "run-spacing r1c3=1 r1c5=1",
    ),
    "run-spacing, two numbers": (proof(UPRIGHT, "12.1.3"), "run-spacing r1c3=3 r1c5=2"),
    "run-spacing, not with too little room": (proof(UPRIGHT, "2.2323"), "run-spacing"),
    "run-spacing, not with room to spare": (proof(UPRIGHT, "...2.3"), "run-spacing"),
}


@pytest.mark.parametrize("turn", [dict, transposed], ids=["rows", "columns"])
@pytest.mark.parametrize(("position", "use"), USES.values(), ids=USES)
def test_a_technique_justifies_just_what_the_rules_say(position, use, turn):
    technique, *changes = use.split()
    rows, columns = range(1, len(position["mats"]) + 1), range(1, len(position["mats"][0]) + 1)

    def accepts(change):
        steps = [*position["steps"], step(f"{technique} {change}")]
        return verify(turn(position | {"steps": steps})).step is None

    assert verify(turn(position)).step is None
    every = (f"r{r}c{c}{sign}{n}" for r, c, sign, n in product(rows, columns, "=≠", (1, 2, 3)))
    assert set(filter(accepts, every)) == set(changes)


def test_every_technique_has_its_uses_listed():
    assert {use.split()[0] for _, use in USES.values()} == set(Technique)


def test_a_technique_that_the_verifier_does_not_know_is_never_accepted(monkeypatch):
    extended = StrEnum(
        "Technique", {technique.name: technique.value for technique in Technique} | {"NEW": "new"}
    )
    monkeypatch.setattr(verifier, "Technique", extended)
    monkeypatch.setattr(verifier, "TECHNIQUES", tuple(extended))
    position = (MIXED, "...... ...... 31....")
    assert verify(proof(*position, "mat-supply r3c6=2")).step is None
    with pytest.raises(AssertionError, match="unreachable"):
        verify(proof(*position, "new r3c6=2"))


@pytest.mark.parametrize(
    ("use", "reason"),
    [
        ("mat-supply r3c6=2 r3c6≠1 r3c6≠3", None),
        ("mat-supply r3c6=2 r3c6≠1", None),
        ("mat-supply r3c6=2 r3c6≠2", "mat-supply doesn't justify removing 2 from r3c6"),
        ("mat-supply r3c6=1 r3c6≠3", "mat-supply doesn't justify writing 1 in r3c6"),
        ("mat-supply r3c6=2 r3c6=3", "mat-supply doesn't justify writing 3 in r3c6"),
        ("mat-supply r3c6=3 r3c6≠2", "mat-supply doesn't justify writing 3 in r3c6"),
        ("touch r2c2≠1 r3c3≠1", None),
        ("touch r2c2≠1 r3c3≠1 r3c4≠2 r3c5≠1", "touch doesn't justify removing 2 from r3c4"),
        ("touch r2c2≠1 r3c3≠1 r3c4=2", "touch doesn't justify writing 2 in r3c4"),
        ("touch r2c1≠3 r2c2≠1", "touch doesn't justify removing 1 from r2c2"),
    ],
)
def test_a_good_change_does_not_carry_a_bad_one(use, reason):
    result = verify(proof(MIXED, "...... ...... 31....", use))
    assert result == refused(0, reason) if reason else result.step is None


@pytest.mark.parametrize("use", ["touch r1c2≠1 r1c2≠2", "line-full r1c2≠1 r1c2≠2"])
def test_a_step_is_one_use_of_its_technique(use):
    reason = f"no single use of {use.split()[0]} makes all of its changes"
    assert verify(proof(UPRIGHT, "1.1... .2....", use)) == refused(0, reason)


def test_a_square_that_two_numbers_need_does_not_take_both():
    saved = proof(FLAT, "...... 11....", "mat-place r2c3=2 r2c3=3")
    assert verify(saved) == refused(0, "it writes r2c3 twice")


NO_TECHNIQUE = "it names none of the eight techniques"
NOT_EARLIER = "rests_on must list the indices of earlier steps"
NOT_MARKS = [None, "222", {}, [2, 2, 1], [(2, 2, 1)], [[2, 2]], [[2, 2, 1, 1]], [[2, 2, True]]]
NOT_MARKS += [[[2, 2, 1.0]], [[2, 2, "1"]], [[2, 2, 1], None]]


@pytest.mark.parametrize(
    ("change", "reason"),
    [
        *(({"technique": name}, NO_TECHNIQUE) for name in ("x-wing", "TOUCH", None, ["touch"])),
        *(
            ({"rests_on": earlier}, NOT_EARLIER)
            for earlier in ([2], [3], [-1], [0, 2], [True], [1.0], ["1"], (1,), 1, None)
        ),
        *(
            ({key: marks}, f"{key} must be a list of [row, column, number]")
            for key in ("place", "remove")
            for marks in NOT_MARKS
        ),
        ({"place": []}, "it changes nothing"),
        ({"place": [[0, 2, 1]]}, "r0c2 is not on the board"),
        ({"place": [[2, 2, 1], [2, 3, 1]]}, "r2c3 is not on the board"),
        ({"remove": [[-1, 2, 1]]}, "r-1c2 is not on the board"),
        ({"place": [[1, 1, 1]]}, "r1c1 is already written"),
        ({"remove": [[1, 2, 2]]}, "r1c2 is already written"),
        ({"place": [[2, 2, 0]]}, "0 is not a candidate of r2c2"),
        ({"place": [[2, 2, 3]]}, "3 is not a candidate of r2c2"),
        (step("touch r2c1≠1"), "1 is not a candidate of r2c1"),
    ],
)
def test_a_malformed_step_is_refused(change, reason):
    steps = list(GOOD["steps"])
    steps[2] = steps[2] | change
    assert verify(GOOD | {"steps": steps}) == refused(2, reason)


@pytest.mark.parametrize("idle", [None, "touch", ["technique"], {}])
def test_what_is_not_a_step_is_refused_even_after_the_board_is_full(idle):
    assert verify(GOOD | {"steps": [*GOOD["steps"], idle]}) == refused(4, NO_TECHNIQUE)


def test_a_step_may_leave_out_what_it_does_not_change():
    steps = [{key: value for key, value in step.items() if value} for step in GOOD["steps"]]
    assert verify(GOOD | {"steps": steps})


@pytest.mark.parametrize(
    ("saved", "asked"), [("run-spacing", "line-full"), ("line-full", "run-spacing")]
)
def test_a_technique_is_off_if_the_proof_or_the_caller_says_so(saved, asked):
    result = verify(GOOD | {"without": [saved]}, without=[asked])
    assert result == refused(3, "run-spacing is switched off")


def test_mat_supply_counts_even_where_the_other_line_techniques_are_off():
    saved = proof(MIXED, "...... ...... 31....", "mat-supply r3c6≠1", "mat-supply r3c6=2")
    assert verify(saved, without=["line-full", "line-needs"]).step is None


def test_a_proof_that_stops_short_is_refused():
    assert verify(GOOD | {"steps": GOOD["steps"][:2]}) == Verification(
        False, "the proof stops short after step 2: 2 squares are still empty, starting at r2c1"
    )
    assert not verify(GOOD | {"steps": GOOD["steps"][:3]})


@pytest.mark.parametrize(
    ("saved", "broken"),
    [
        (proof(FLAT, "121323 232131 313212"), "rule 1 in the mat at r1c1"),
        (proof(FLAT, "323121 131232 212313"), "rule 1 in the mat at r1c1"),
        (proof(UPRIGHT, "123123 231231 312312"), None),
        (proof("AAA BBB CCC", "123 231 313"), "rule 1 in the mat at r3c1"),
        (proof(FLAT, "123123 231231 123123"), "rule 2 in column 1"),
        (proof(FLAT, "123123 231312 312123"), "rule 2 in column 4"),
        (proof(UPRIGHT, "121212 232323 313131"), "rule 2 in row 1"),
        (proof(FLAT, "123312 231123 312231"), "rule 3 at r1c3"),
        (proof(FLAT, "123123 231312 312231"), "rule 3 at r3c3"),
        (transposed(proof(FLAT, "123123 231312 312231")), "rule 3 at r3c3"),
        (proof(FLAT, "123123 231312 31.231", "mat-place r3c3=2"), "rule 3 at r3c4"),
    ],
)
def test_the_finished_board_must_keep_each_rule(saved, broken):
    reason = broken and f"after step {len(saved['steps'])} the board breaks {broken}"
    assert verify(saved) == Verification(not broken, reason)


@pytest.mark.parametrize("verdict", ["stuck", "ambiguous", None])
def test_the_verdict_must_be_logic(verdict):
    assert verify(GOOD | {"verdict": verdict}) == Verification(
        False, "the steps finish the board, but the verdict isn't 'logic'"
    )


@pytest.mark.parametrize(
    ("given", "said"),
    [
        (None, "not a proof: expected a Proof or a mapping, not NoneType"),
        (list(GOOD), "not a proof: expected a Proof or a mapping, not list"),
        (" ".join(GOOD), "not a proof: expected a Proof or a mapping, not str"),
        (Board(["AA", "BB"]), "not a proof: expected a Proof or a mapping, not Board"),
        *(
            ({key: GOOD[key] for key in GOOD if key != gone}, f"not a proof: it has no '{gone}'")
            for gone in GOOD
        ),
        *(
            (GOOD | {key: None}, f"{key}: expected a list")
            for key in ("steps", "mats", "givens", "without")
        ),
        *(
            (
                GOOD | {"format_version": version},
                f"format_version is {version!r}, but only 1 and 2 are known",
            )
            for version in (0, 3, True, 1.0, "1")
        ),
        (
            GOOD | {"format_version": 10**99},
            f"format_version is {10**19}, but only 1 and 2 are known",
        ),
        (GOOD | {"givens": ["3.", ".."]}, "givens: r1c1 holds 3, above the mat length, 2"),
        (
            GOOD | {"without": ["touch"]},
            "without: touch can't be switched off; these can: "
            "mat-place, line-full, line-needs, mat-supply, run-spacing",
        ),
    ],
)
def test_what_is_not_a_proof_raises(given, said):
    with pytest.raises(ProofError) as raised:
        verify(given)
    assert str(raised.value) == said
