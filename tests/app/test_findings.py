"""The report's sentences, from results written out here."""

from types import SimpleNamespace as Some

import pytest

from noguess.results.deal_set import DealSet
from noguess.results.findings import against_the_clock, findings, out_of_line
from noguess.results.levels import Repeat
from pairs_logic import Estimate
from tatami_logic import Verdict


def level(number, *flags, change=None, repeats=(), finish=0.5):
    chances = {"finish_chance": finish, "end_chance": 0.304}
    return Some(level=number, flags=flags, change=change, repeats=repeats, player="shy", **chances)


def boards(logic, total, failing=(), levels=(), needs_assumed=0):
    failing = [Some(id=name, verdict=Verdict(verdict)) for name, verdict in failing]
    return Some(
        logic=logic,
        boards=range(total),
        failing=failing,
        levels=levels,
        needs_assumed=needs_assumed,
    )


def opening(adds, score, gain_from):
    return Some(
        value=adds,
        score=Estimate(score, score - 20, score + 20),
        win_rate=Estimate(0.7 - adds / 10, 0.6 - adds / 10, 0.8 - adds / 10),
        score_difference=Estimate(score - 1000, gain_from, 9999),
    )


def deals(lines=((1, True),), losses=(0, 0, 0, 0), compared=None, early_adds=(), margin=0.01):
    """`losses` are what switching each tip off costs in wins."""
    names = ("none", "empty_rows", "check_wrap", "hold_adds", "mind_fives")
    tips = [
        Some(
            value=name,
            deals=compared or len(lines),
            win_rate_difference=Estimate(-loss, -loss - 2 * margin, -loss + margin),
            score_difference=Estimate(-7, -9, -6),
        )
        for name, loss in zip(names, (0, *losses), strict=True)
    ]
    wins = {"random": (0.7, 0.6, 0.8), "novice": (0, 0, 0.161), "timid": (0.5, 0.41, 0.6)}
    return DealSet(
        deals=[
            Some(score=Some(id=f"d{at}", min_adds=adds, proven=proven))
            for at, (adds, proven) in enumerate(lines)
        ],
        overall=Some(players={name: Some(win_rate=Estimate(*wins[name])) for name in wins}),
        tips=tips,
        early_adds=early_adds,
        levels=(),
        hardest=(),
        easiest=(),
    )


def said(boards=None, deals=None, invalid=()):
    found = findings(boards, deals, [Some(id=name) for name in invalid])
    return [f"{each.kind}: {each.text}" for each in found]


def test_boards_are_counted_and_failures_named_by_verdict():
    failing = [("u", "unknown"), ("l", "logic"), ("n", "unsolvable"), ("a", "ambiguous")]
    failing += [("s1", "stuck"), ("s2", "stuck")]
    assert said(boards(1200, 1205, failing, needs_assumed=1100), invalid=["x", "y"]) == [
        "proved: 1,200 of 1,205 Tatami boards need no guessing.",
        "invalid: 2 records could not be read: x, y.",
        "proved: Stuck, so it takes more than the game teaches (2): s1, s2.",
        "proved: Ambiguous, with more than one solution (1): a.",
        "proved: Unsolvable (1): n.",
        "unknown: Stalled, with the number of solutions unknown (1): u.",
        "proved: Logic, but at odds with its level or its recorded solution (1): l.",
        "proved: Of the logic boards, 1,100 would stall without the assumed techniques, "
        "mat-place and mat-supply.",
    ]


@pytest.mark.parametrize(("logic", "verb"), [(0, "need"), (1, "needs"), (2, "need")])
def test_the_verb_fits(logic, verb):
    assert said(boards(logic, 2)) == [f"proved: {logic} of 2 Tatami boards {verb} no guessing."]


@pytest.mark.parametrize(
    ("count", "more"), [(7, ""), (8, ""), (9, " and 1 more"), (20, " and 12 more")]
)
def test_eight_are_named(count, more):
    names = ", ".join("01234567"[:count])
    assert said(invalid=range(count)) == [
        f"invalid: {count} records could not be read: {names}{more}."
    ]


def test_levels_in_line_are_said_to_be_so_only_if_compared():
    all_clear = "proved: No level jumps or dips in difficulty, and no board repeats."
    assert said(boards(2, 2, levels=[level(1)]))[1:] == []
    assert said(boards(2, 2, levels=[level(1), level(2, change=1.1)]))[1:] == [all_clear]
    levels = [level(1, "taps-outlast-clock"), level(2, "dip", change=0.5)]
    assert said(boards(2, 2, levels=levels))[1:] == [
        "proved: Median difficulty dips at level 2 (×0.5).",
        "estimated: Taps alone outlast the clock at level 1.",
    ]


@pytest.mark.parametrize(
    ("count", "more"), [(2, ""), (12, ""), (13, " and 1 more"), (32, " and 20 more")]
)
def test_twelve_jumps_are_named(count, more):
    levels = [level(at, "jump", change=4.26) for at in range(count)]
    named = ", ".join(f"level {at} (×4.3)" for at in range(min(count, 12)))
    assert list(out_of_line(levels)) == [f"Median difficulty jumps at {named}{more}."]


@pytest.mark.parametrize(("count", "more"), [(4, ""), (5, ""), (6, "; and more")])
def test_five_repeats_are_named(count, more):
    levels = [level(at, repeats=[Repeat(f"b{at}", "a")]) for at in range(count)]
    named = "; ".join(f"b{at} repeats a" for at in range(min(count, 5)))
    assert list(out_of_line(levels)) == [
        f"{count} repeats, counting mirrored, transposed and renamed copies: {named}{more}."
    ]


def test_a_sentence_with_long_ids_is_cut():
    text = said(boards(2, 2, levels=[level(1, repeats=[Repeat("b" * 999, "a")])]))[1]
    assert (len(text), text[-2:]) == (len("proved: ") + 600, "b…")


def test_the_clock():
    slow = "taps-outlast-clock"
    levels = [level(2), level(3, finish=None), level(5, "most-runs-end", slow), level(6, slow)]
    assert list(against_the_clock([*levels, level(9, finish=None), level(None, slow)])) == [
        "More of the shy player's runs end at level 5 than at any other: about 30%.",
        "Taps alone outlast the clock at levels 5–6.",
        "With no logic board there, runs are taken to pass levels 1, 3–4.",
    ]


def test_deals_are_counted_and_a_proved_loss_told_from_an_unknown():
    lines = [(1, True), (None, True), (None, False), (2, False), (0, True), (None, True), (1, True)]
    assert said(deals=deals([*lines, (1, True)])) == [
        "proved: 5 of 8 Pairs deals can be cleared.",
        "proved: No clearing line exists (2): d1, d5.",
        "unknown: No clearing line was found within the budget (1): d2.",
        "simulated: On these deals, simulated players win: novice 0% (0–16%), timid 50% (41–60%).",
        "simulated: No tip clearly adds to the regular player's wins on these deals.",
    ]


@pytest.mark.parametrize(
    ("losses", "sentence"),
    [
        (
            (0.02, 0.25, -0.5, 0),
            'On 2 of these deals, the tip worth most to the regular player is "check the wrap": '
            "25.0 more wins in 100 games (18.8–37.5).",
        ),
        (
            (0, 0, 0.0625, 0.25),
            'On 2 of these deals, "mind the fives" gives the regular player 25.0 more wins in 100 '
            'games (18.8–37.5), which isn\'t clearly more than "hold adds back" does.',
        ),
        (
            (0.07, 0, 0, 0),
            'On 2 of these deals, "aim to empty rows" gives the regular player 7.0 more wins in '
            '100 games (0.8–19.5), which isn\'t clearly more than "check the wrap" does.',
        ),
        (
            (0.0625, -0.5, 0, 0),
            "No tip clearly adds to the regular player's wins on 2 of these deals.",
        ),
    ],
)
def test_a_tip_is_worth_what_is_lost_without_it(losses, sentence):
    some = deals([(1, True)] * 3, losses, compared=2, margin=0.0625)
    assert said(deals=some)[-1] == f"simulated: {sentence}"
    assert some.worth[0].points == (7, 6, 9)


def test_early_adds():
    careful = opening(0, 1000, 0)
    assert len(said(deals=deals(early_adds=[careful]))) == 3
    for gain_from in (0, -0.5):
        assert said(deals=deals(early_adds=[careful, opening(1, 900, gain_from)]))[-1] == (
            "simulated: Early adds don't clearly outscore careful play on these deals."
        )
    openings = [careful, opening(1, 1500, 9), opening(2, 2500, 0.5), opening(3, 2000, 9)]
    assert said(deals=deals(early_adds=openings))[-1] == (
        "simulated: Early adds outscore careful play on these deals: opening with 2 adds averages "
        "2,500 ±20 points and wins 50% (40–60%); careful play averages 1,000 ±20 points and wins "
        "70% (60–80%)."
    )
