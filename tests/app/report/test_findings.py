"""The report's sentences, from results written out here."""

from types import SimpleNamespace as Some

import pytest

from noguess.report.deal_set import DealSet, Farmed
from noguess.report.findings.boards import on_boards
from noguess.report.findings.deals import on_deals
from noguess.report.findings.headline import Count, headline
from noguess.tatami.levels import Repeat, on_levels
from pairs_logic import Estimate
from tatami_logic import Beyond, Verdict


def said(findings):
    return [f"{finding.tone}, {finding.kind}: {finding.text}" for finding in findings]


@pytest.mark.parametrize(
    ("boards", "deals", "expected", "text", "fails"),
    [
        ((13, 4), (0, 0), None, "4 of 13 boards fail.", True),
        ((1000, 0), (2, 1), None, "All 1,000 boards pass. 1 of 2 deals fails.", True),
        ((1, 0), (60, 0), 61, "The 1 board passes. All 60 deals pass.", False),
        ((3, 0), (0, 0), 4, "Expected 4 records, but read 3. All 3 boards pass.", True),
    ],
)
def test_the_headline(boards, deals, expected, text, fails):
    assert headline(Count(*boards), Count(*deals), expected) == (text, fails)


def board(name, verdict, beyond=None, ok=False):
    check = Some(id=name, verdict=Verdict(verdict), ok=ok, tier=2 if verdict == "logic" else None)
    return Some(check=check, beyond=beyond and Beyond(beyond))


def test_failures_are_named_by_verdict_with_what_stuck_boards_need():
    boards = [board("u", "unknown"), board("l", "logic"), board("n", "unsolvable")]
    boards += [board(f"a{index}", "ambiguous") for index in range(7)]
    boards += [board("s1", "stuck", "what-if"), board("s2", "stuck", "deeper")]
    boards += [board("s3", "stuck", "line-fill"), board("s4", "stuck", "line-fill", ok=True)]
    rest = {
        "levels": (),
        "whole_set": False,
        "max_tier": 3,
        "hardest": None,
        "needs_assumed": 1100,
        "logic": 1200,
    }
    found = list(on_boards(Some(boards=boards, allowed=("line-fill",), **rest)))
    assert said(found) == [
        "fails, proved: 1 board has no solution: n.",
        "fails, proved: 7 boards have more than one solution: a0, a1, a2, a3, a4 and 2 more.",
        "fails, proved: 2 boards have one solution that takes more than the game teaches: s1, s2.",
        "fails, unknown: 1 board has stalled, with the number of solutions unknown: u.",
        "fails, proved: 2 boards have the wrong size for the level, or another "
        "solution than is stated: l, s3.",
        "note, proved: 1 board has passed only because line-fill is allowed.",
        "note, proved: 1,100 of 1,200 logic boards would stall without mat-place and mat-supply, "
        "which the help page only implies.",
    ]
    assert found[2].action.endswith("teach more: line-fill and what-if would finish 1 of 2.")
    stuck = next(on_boards(Some(boards=boards[-4:-1], allowed=(), **rest)))
    assert stuck.action.endswith(
        "line-fill would finish 1, and line-fill and what-if would finish 2 of 3."
    )


def level(number, *flags, change=None, repeats=(), finish=0.5, left_out=0):
    chances = {"finish_chance": finish, "end_chance": 0.304, "left_out": left_out, "clock": 60}
    return Some(level=number, flags=flags, change=change, repeats=repeats, player="shy", **chances)


def test_levels_in_line_are_said_to_be_so_only_if_compared():
    alike, all_clear = (
        [level(1), level(2, change=1.1)],
        "good, measured: No level jumps or dips in difficulty",
    )
    assert said(on_levels([level(1)], False)) == []
    assert said(on_levels(alike, True)) == [f"{all_clear}."]
    assert said(on_levels(alike, False)) == [f"{all_clear} by more than sampling could explain."]


@pytest.mark.parametrize(("count", "more"), [(8, ""), (9, " and 1 more"), (28, " and 20 more")])
def test_eight_jumps_are_named_and_none_is_proved(count, more):
    levels = [level(index, "jump", change=4.26) for index in range(1, count + 1)]
    named = ", ".join(f"level {index} (×4.3)" for index in range(1, 9))
    assert said(on_levels(levels, False)) == [
        f"warns, measured: Median difficulty jumps at {named}{more}."
    ]


def test_the_clock_and_repeats():
    slow, long_id = "taps-outlast-clock", "a" * 99 + "end"
    levels = [
        level(2, left_out=2),
        level(3, finish=None, left_out=1),
        level(5, "most-runs-end", slow),
    ]
    levels += [level(6, slow, "dip", change=0.5, repeats=[Repeat(long_id, "a")]), level(None, slow)]
    assert said(on_levels(levels, False)) == [
        "warns, estimated: Taps alone outlast the clock at levels 5–6.",
        "warns, measured: Median difficulty dips at level 6 (×0.5).",
        "warns, proved: 1 board repeats an earlier one, perhaps mirrored, transposed or renamed: "
        f"{'a' * 12}…{'a' * 44}end.",
        "note, estimated: More of the shy player's runs end at level 5 than at any other: "
        "about 30%.",
        "note, estimated: The chances at level 2 leave out 2 failing boards.",
        "note, estimated: With no board there that passes, runs are taken to pass levels 1, 3–4.",
    ]


def opening(adds, score, gain_from):
    return Some(
        value=adds,
        score=Estimate(score, score - 20, score + 20),
        win_rate=Estimate(0.7 - adds / 10, 0.6 - adds / 10, 0.8 - adds / 10),
        score_difference=Estimate(score - 1000, gain_from, 9999),
    )


def deals(
    lines=((1, True),), losses=(0, 0, 0, 0), compared=None, early=(), margin=0.01, farming=()
):
    """`losses` are what switching each tip off costs in wins."""
    names = ("none", "empty_rows", "check_wrap", "hold_adds", "mind_fives")
    tips = [
        Some(
            setting="without_tip",
            value=name,
            deals=compared or len(lines),
            win_rate_difference=Estimate(-loss, -loss - 2 * margin, -loss + margin),
            score_difference=Estimate(-7, -9, -6),
        )
        for name, loss in zip(names, (0, *losses), strict=True)
    ]
    wins = {"novice": (0, 0, 0.161), "timid": (0.5, 0.41, 0.6)}
    return DealSet(
        deals=[
            Some(score=Some(id=f"d{index}", min_adds=adds, proven=proven), misses=())
            for index, (adds, proven) in enumerate(lines)
        ],
        checks=[None] * len(lines),
        overall=Some(players={name: Some(win_rate=Estimate(*wins[name])) for name in wins}),
        tips=tips,
        early_adds=[opening(0, 1000, 0), *early],
        farming=farming,
        **dict.fromkeys(
            ("levels", "hardest", "easiest", "agreement", "farmed", "stock_players"), ()
        ),
    )


def test_a_proved_loss_is_told_from_an_unknown():
    lines = [(1, True), (None, True), (None, False), (2, False), (0, True), (None, True)]
    assert said(on_deals(deals(lines))) == [
        "fails, proved: No clearing line exists for 2 deals: d1, d5.",
        "fails, unknown: No clearing line was found within the budget for 1 deal: d2.",
        "note, simulated: No tip clearly adds to the regular player's wins on these deals.",
        "note, simulated: On these deals, simulated players win: novice 0% (0–16%), "
        "timid 50% (41–60%).",
    ]


@pytest.mark.parametrize(
    ("losses", "sentence"),
    [
        (
            (0.02, 0.25, -0.5, 0),
            'On 2 of these deals, the advice worth most to the regular player is "check the wrap": '
            "25.0 more wins in 100 games (18.8–37.5).",
        ),
        (
            (0, 0, 0.0625, 0.25),
            'On 2 of these deals, "mind the fives" gives the regular player 25.0 more wins in 100 '
            'games (18.8–37.5), which isn\'t clearly more than "hold adds back" does.',
        ),
        (
            (0.0625, -0.5, 0, 0),
            "No tip clearly adds to the regular player's wins on 2 of these deals.",
        ),
    ],
)
def test_a_tip_is_worth_what_is_lost_without_it(losses, sentence):
    few = deals([(1, True)] * 3, losses, compared=2, margin=0.0625)
    assert next(on_deals(few)).text == sentence
    assert few.worth[0].points == (7, 6, 9)


def test_early_adds():
    def last(*early):
        return list(on_deals(deals(early=early)))[-1].text

    assert (
        last(opening(1, 900, 0)) == "Early adds don't clearly outscore careful play on these deals."
    )
    assert last(opening(1, 1500, 9), opening(2, 2500, 0.5), opening(3, 2000, 9)) == (
        "Early adds outscore careful play on these deals: opening with 2 adds averages "
        "2,500 ±20 points and wins 50% (40–60%); careful play averages 1,000 ±20 points and wins "
        "70% (60–80%)."
    )


def test_farming_names_the_rule_with_the_lowest_line():
    lines = [
        Farmed(None, 14_100, 14_100),
        Farmed("adds = 2", 2200, 2200),
        Farmed("x = y", 1600, None),
    ]
    found = next(on_deals(deals(farming=lines)))
    assert (
        found.text
        == "A deal can be played for 14,100 points, where the regular player averages 1,000."
    )
    assert found.action.endswith("with x = y, the best line found scores 1,600.")
    assert "played for" not in next(on_deals(deals(farming=[Farmed(None, 2000, None)]))).text
