"""The verifier's line-fill and what-if, on proofs written out here."""

import pytest
from test_verifier import FLAT, GOOD, MIXED, UPRIGHT, proof, refused, step, transposed

from tatami_logic import Verification, verify

ROW_1 = proof(UPRIGHT, "3....1 1..... 2..31.", "mat-taken r1c4≠3")
WHAT_IF = proof(UPRIGHT, "1...32 3..... 2..3..", "mat-taken r2c6≠2")
CHAIN = ["mat-taken r2c2≠2", "run-spacing r2c3=2 r2c5=2", "touch r2c4≠2", "line-full r1c4≠2"]


def what_if(mark, *chain):
    return step(f"what-if {mark}") | {"chain": list(map(step, chain))}


def then(saved, last, allow="what-if", **more):
    """The reason why the last step is refused, or None."""
    steps = [*saved["steps"], step(last) if isinstance(last, str) else last]
    result = verify(saved | {"format_version": 2, "steps": steps}, allow=allow, **more)
    assert result.step in (None, len(steps) - 1), result
    return None if result.step is None else result.reason.partition(": ")[2]


def test_line_fill_removes_what_no_way_uses():
    assert then(ROW_1, "line-fill r1c2≠1 r1c3≠2") is None
    assert then(transposed(ROW_1), "line-fill r2c1≠1 r3c1≠2") is None
    assert then(ROW_1, "line-fill r1c2≠1 r1c3≠3") == "row 1 can be filled as 323121, with 3 in r1c3"
    assert then(ROW_1, "line-fill r1c2≠1 r2c3≠2") == "line-fill removes from one line only"
    assert then(ROW_1, "line-fill r1c2=2") == "line-fill writes no number"
    assert then(ROW_1 | {"steps": []}, "line-fill r1c2≠1") == (
        "row 1 can be filled as 312321, with 1 in r1c2, "
        "and column 2 can be filled as 123, with 1 in r1c2"
    )


def test_line_fill_repeats_no_number_in_a_mat_along_the_line():
    assert then(proof(FLAT, "1....."), "line-fill r1c3≠1") is None
    assert then(proof(UPRIGHT, "1....."), "line-fill r1c3≠1").startswith("row 1 can be filled")


def test_line_fill_counts_against_the_budget():
    assert then(ROW_1, "line-fill r1c2≠1 r1c3≠2", budget=0) == (
        "the budget ran out while listing the ways to fill row 1"
    )


def test_each_needs_to_be_allowed():
    fill, supposed = "line-fill r1c2≠1", what_if("r1c2≠2", *CHAIN)
    assert then(ROW_1, fill, None) == "line-fill lies beyond the help page, and isn't allowed"
    assert then(ROW_1, fill, "line-fill") is None
    assert then(WHAT_IF, supposed, "line-fill").startswith("what-if lies beyond")
    assert then(WHAT_IF, supposed) is None


@pytest.mark.parametrize(
    ("last", "reason"),
    [
        (what_if("r1c2≠2", *CHAIN[:1]), "its chain from 2 in r1c2 reaches no contradiction"),
        (what_if("r1c2≠2", *CHAIN[1:]), "in its chain, step 1: run-spacing doesn't justify"),
        (what_if("r1c2≠3", *CHAIN), "in its chain, step 1: mat-taken doesn't justify"),
        (what_if("r1c2≠2 r1c3≠2", *CHAIN), "what-if removes one candidate"),
        (step("what-if r1c2≠2"), "what-if removes one candidate, and needs a chain"),
        (what_if("r1c2≠2 r1c3=1", *CHAIN), "what-if writes no number"),
        (what_if("r1c2≠2", "line-fill r2c2≠2"), "in its chain, step 1: line-fill lies beyond"),
        (what_if("r1c2≠2", "what-if r2c2≠2"), "in its chain, step 1: what-if lies beyond"),
    ],
)
def test_a_forged_chain_is_refused(last, reason):
    assert then(WHAT_IF, last).startswith(reason)


def test_a_chain_uses_only_the_techniques_in_force_and_leaves_no_trace():
    supposed = what_if("r1c2≠2", *CHAIN)
    assert then(WHAT_IF, supposed, without=["run-spacing"]).endswith("run-spacing is switched off")
    after = WHAT_IF | {"steps": [*WHAT_IF["steps"], supposed]}
    assert then(after, "touch r2c4≠2") == "touch doesn't justify removing 2 from r2c4"
    assert then(after, "touch r2c2≠2") == "touch doesn't justify removing 2 from r2c2"


ALL_OFF = ["mat-place", "line-full", "line-needs", "mat-supply", "run-spacing"]


@pytest.mark.parametrize(
    ("mats", "givens", "last", "needs"),
    [
        (UPRIGHT, "1.....", what_if("r1c2≠1"), None),  # they touch
        (FLAT, "1.....", what_if("r1c3≠1"), None),  # twice in a mat
        (UPRIGHT, "1.1...", what_if("r1c5≠1"), None),  # over a line's quota
        (UPRIGHT, "1212..", what_if("r1c5≠1"), None),
        (FLAT, "12.... ......", what_if("r2c3≠3", "touch r1c3≠3"), None),  # no place in a mat
        (MIXED, "...... ...... 1.....", what_if("r3c6≠1"), "mat-supply"),
        (UPRIGHT, "12...2", what_if("r1c3≠1"), "run-spacing"),
    ],
)
def test_a_contradiction_counts_only_while_its_technique_is_in_force(mats, givens, last, needs):
    saved = proof(mats, givens)
    assert (
        then(saved, last, without=[technique for technique in ALL_OFF if technique != needs])
        is None
    )
    if needs:
        assert then(saved, last, without=[needs]).endswith("reaches no contradiction")


def test_a_square_with_no_candidate_is_a_contradiction():
    saved = proof(UPRIGHT, ".1.... 2.....", "touch r2c2≠1", "touch r2c2≠2")
    assert then(saved, what_if("r2c3≠3", "touch r2c2≠3"), without=ALL_OFF) is None
    assert then(saved, what_if("r2c3≠3"), without=ALL_OFF).endswith("no contradiction")


def test_a_proof_from_beyond_claims_neither_logic_nor_the_old_format():
    steps = [step("line-fill r1c2≠1"), step("touch r2c1≠1"), *GOOD["steps"][1:]]
    saved = GOOD | {"steps": steps, "format_version": 2, "verdict": "stuck"}
    assert verify(saved, allow="line-fill") == Verification(True)
    assert verify(saved) == refused(0, "line-fill lies beyond the help page, and isn't allowed")
    assert verify(saved | {"verdict": "logic"}, allow="what-if").reason == (
        "the steps finish the board from beyond the help page, but the verdict isn't 'stuck'"
    )
    assert verify(saved | {"format_version": 1}, allow="what-if") == Verification(
        False, "format_version 1 has only documented steps"
    )
    assert verify(saved | {"beyond": "line-fill"}, allow="what-if").ok
    assert verify(saved | {"beyond": None}, allow="what-if").reason == (
        "the steps use line-fill, but `beyond` says otherwise"
    )
