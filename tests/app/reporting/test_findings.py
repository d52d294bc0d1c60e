"""The report's sentences, from results written out here."""

from types import SimpleNamespace as Some

import pytest

from noguess.calls.invocation import Invocation
from noguess.calls.setup import Setup
from noguess.configuration import Config
from noguess.pairs.players import PlayerResult
from noguess.pairs.series import Series
from noguess.reporting.commands import Commands
from noguess.reporting.deal_set import DealSet, Farmed
from noguess.reporting.findings.deals import on_deals
from noguess.reporting.findings.headline import Count, headline
from noguess.reporting.listing import Link
from noguess.tatami.level_summaries import Repeat, on_levels
from pairs_logic import Estimate, FaultKind

COMMANDS = Commands(Invocation(["deals.jsonl"]), Setup(Config(), 0, 100, 100))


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
    found = headline(Count(*boards), Count(*deals), Config(), expected)
    assert (found.text, found.fails) == (text, fails)
    assert [sentence.fails for sentence in found.sentences] == [
        "pass" not in sentence for sentence in text.split(". ")
    ]
    assert ("one solution, reached with no guessing" in found.meaning, "deal" in found.meaning) == (
        True,
        deals[0] > 0,
    )


def level(number, *flags, change=None, repeats=(), finish=0.5, left_out=0, reach=1):
    chances = {"finish_chance": finish, "end_chance": 0.304, "left_out": left_out, "clock": 60}
    chances |= {"reach_chance": reach, "faults": ["stuck"] if left_out else []}
    chances |= {"change_is_asked_for": False}
    return Some(level=number, flags=flags, change=change, repeats=repeats, player="shy", **chances)


def test_levels_in_line_are_said_to_be_so_only_if_compared():
    alike = [level(1), level(2, change=1.1)]
    all_clear = "measured: On these boards, no level jumps or dips in difficulty"
    assert said(on_levels([level(1)])) == []
    assert said(on_levels(alike)) == [f"good, {all_clear}."]
    assert said(on_levels([*alike, level(3)])) == [
        f"note, {all_clear}, of the 1 that could be compared with the one before."
    ]
    assert said(on_levels([*alike, level(3, change=3.8), level(4, change=0.75)])) == [
        "note, measured: There are too few boards to tell whether difficulty jumps or dips at "
        "levels 3–4."
    ]


@pytest.mark.parametrize(
    ("count", "more"), [(8, ""), (9, "9 levels, starting with "), (28, "28 levels, starting with ")]
)
def test_eight_jumps_are_named_and_none_is_proved(count, more):
    levels = [level(index, "jump", change=4.26) for index in range(1, count + 1)]
    named = ", ".join(f"level {index} (×4.3)" for index in range(1, 9))
    assert said(on_levels(levels)) == [
        f"warns, measured: Median difficulty jumps at {more}{named}."
    ]


def test_the_clock_and_repeats():
    slow, long_id = "taps-outlast-clock", "a" * 99 + "end"
    levels = [
        level(2, left_out=2),
        level(3, finish=None, left_out=1),
        level(5, "most-runs-end", slow, reach=None),
    ]
    levels += [
        level(6, slow, "dip", change=0.5, repeats=[Repeat(long_id, "a")], reach=None),
        level(None, slow),
    ]
    assert said(on_levels(levels)) == [
        "warns, estimated: Entering the numbers alone takes longer than the clock at levels 5–6.",
        "warns, measured: Median difficulty dips at level 6 (×0.5).",
        "warns, proved: 1 board repeats an earlier one, perhaps mirrored, transposed or renamed: "
        f"{'a' * 12}…{'a' * 44}end.",
        "note, estimated: More of the shy player's runs end at level 5 than at any other: "
        "about 30%.",
        "note, proved: The levels' figures leave out 3 failing boards (stuck).",
        "note, estimated: Runs are counted from level 2, the first that has boards.",
        "warns, unknown: Level 3 has no board that passes, so how many runs get past it is "
        "unknown.",
    ]


def opening(adds, gain, gain_from):
    return Some(
        value=adds,
        win_rate_difference=Estimate(-adds / 10, -adds / 10 - 0.02, -adds / 10 + 0.02),
        score_difference=Estimate(gain, gain_from, 2 * gain - gain_from),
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
    played = PlayerResult(Estimate(0.5, 0.41, 0.6), score=Estimate(1000, 980, 1020))
    stage = Some(played=played, arrival=Some(reach_chance=Estimate(1, 1, 1)))
    return DealSet(
        deals=[
            Some(
                score=Some(
                    id=f"d{index}",
                    level=1,
                    ok=adds is not None,
                    faults=[FaultKind("unclearable" if proven else "unknown")] * (adds is None),
                )
            )
            for index, (adds, proven) in enumerate(lines)
        ],
        series=Series(
            [Some(level=1, deals=1, left_out=0, repeats=[], players={"regular": stage})], {}, False
        ),
        tips=tips,
        early_adds=[opening(0, 0, 0), *early],
        farming=farming,
        disagreement=None,
        failing_links=[
            Link(f"d{index}", f"record=d{index}")
            for index, (adds, _) in enumerate(lines)
            if adds is None
        ],
        **dict.fromkeys(
            ("levels", "gaps", "hardest", "easiest", "agreement", "farmed", "stock_players"), ()
        ),
        **dict.fromkeys(("repeats", "listed", "accounts"), ()),
    )


def test_a_proved_loss_is_told_from_an_unknown():
    lines = [(1, True), (None, True), (None, False), (2, False), (0, True), (None, True)]
    found = list(on_deals(deals(lines), COMMANDS))
    assert said(found) == [
        "fails, proved: 2 deals can't be cleared: d1, d5.",
        "fails, unknown: The search ended before it found a way to clear 1 deal: d2.",
        "note, simulated: No tip clearly adds to the regular player's wins on these deals.",
    ]
    assert [finding.anchors for finding in found[:2]] == [
        ["record=d1", "record=d5"],
        ["record=d2"],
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
    assert next(on_deals(few, COMMANDS)).text == sentence
    assert few.worth[0].points == (7, 6, 9)


def test_early_adds():
    def last(*early):
        return list(on_deals(deals(early=early), COMMANDS))[-1].text

    assert (
        last(opening(1, 900, 0)) == "Early adds don't clearly outscore careful play on these deals."
    )
    assert last(opening(1, 500, 9), opening(2, 1500, 1480), opening(3, 1000, 9)) == (
        "Early adds outscore careful play on these deals: opening with 2 adds gains 1,500 ±20 "
        "points a game, and wins 20.0 ±2.0 fewer games in 100."
    )


def test_farming_is_proved_and_names_the_rule_with_the_lowest_bound():
    lines = [
        Farmed(None, 14_100, 14_100),
        Farmed("adds = 2", 2200, 2200),
        Farmed("max_rows = 10", 1600, 9000),
        Farmed("add_when = no-pair", 1500, None),
    ]
    found = next(on_deals(deals(farming=lines), COMMANDS))
    assert said([found]) == [
        "warns, proved: A deal can be played for 14,100 points, where the simulated regular "
        "player averages 1,000."
    ]
    assert "with adds = 2, no line on that deal beats 2,200." in found.advice[0].text
    assert "add_when = no-pair, the best line found scores 1,500, though" in found.advice[1].text
    modest = deals(farming=[Farmed(None, 2000, None)])
    assert "played for" not in next(on_deals(modest, COMMANDS)).text
