"""diff says changed, unchanged or can't tell, and never reassures without grounds."""

import re
from math import log1p
from random import Random
from statistics import stdev

import pytest
from samples import AMBIGUOUS, DEAL, made, record, stuck_board
from simulated import fresh

import pairs_logic as pairs
from noguess.reading.model import GameName
from noguess.reporting.diff.changes import Standard, diffs
from noguess.reporting.diff.observations import Figure, Observation

pytestmark = pytest.mark.usefixtures("no_charts")


def sample(seed, count, factor=1, levels=(5,)):
    """Of the generator's own difficulties."""
    random, pool = Random(seed), [grade.difficulty for _, grade in fresh(5, 0, 1500)]
    return [
        Observation(GameName.TATAMI, level, True, Figure(factor * random.choice(pool)))
        for level in levels
        for _ in range(count)
    ]


def answer(old, new, **standard):
    return diffs(old, new, Standard(**standard))[-1].answer


def leveled(boards, level=5):
    return [record(board, f"{level}-{index}", level=level) for index, board in enumerate(boards)]


@pytest.mark.parametrize("count", [1, 2, 5, 25, 100, 400])
@pytest.mark.parametrize("factor", [0.8, 1.2])
def test_a_move_of_twice_the_tolerance_is_seldom_called_unchanged(count, factor):
    answers = [answer(sample(seed, count), sample(-seed, count, factor)) for seed in range(1, 61)]
    assert answers.count("unchanged") <= 3
    assert count < 400 or answers.count("changed") >= 57


def test_as_many_records_as_are_asked_for_do_settle_it():
    levels = range(5, 9)
    whole = diffs(sample(1, 25, 1, levels), sample(2, 25, 1, levels), Standard())[-1]
    spread = stdev(log1p(grade.difficulty) for _, grade in fresh(5, 0, 1500))
    by_formula = 2 * ((1.96 + 2.576) * spread / log1p(0.1)) ** 2
    assert whole.answer == "can't tell" and 0.8 < whole.records_needed / by_formula < 1.6
    answers = [
        answer(*(sample(sign * seed, whole.records_needed, 1, levels) for sign in (1, -1)))
        for seed in range(1, 21)
    ]
    assert answers.count("unchanged") >= 18


def test_boards_that_are_in_both_sets_bring_no_doubt(noguess, save):
    boards = made(count=600)
    old = save(leveled(boards[:100]), "old.jsonl")
    answers = [
        noguess("diff --format jsonl", old, save(leveled(boards[start : start + 100]))).results[-1]
        for start in (0, 2, 100)
    ]
    assert [row["answer"] for row in answers] == ["unchanged", "unchanged", "can't tell"]
    same, few, fresh_set = (row["difficulty_change_interval"] for row in answers)
    assert same == [0, 0]
    assert (few[1] - few[0]) / (fresh_set[1] - fresh_set[0]) == pytest.approx(0.02**0.5, rel=0.2)


def test_five_boards_a_level_cannot_tell_and_exit_0(noguess, save):
    old, new = (save(leveled(made()[start::2]), f"{start}.jsonl") for start in (0, 1))
    ran = noguess("diff", old, new)
    assert ran.status == 0 and "can't tell" in ran.out and "unchanged" not in ran.out + ran.err
    assert re.search(r"About [\d,]+ boards a level, in both sets, should settle it", ran.err)


def test_a_fall_in_the_chance_is_a_change_in_points(noguess, save):
    file, short = save(leveled(made())), save("tatami.levels.5.clock = 40", "short.toml")
    noguess("report --out before", file)
    ran = noguess("diff before --format jsonl --config", short, file)
    level = ran.results[0]
    points = round(100 * (level["chance_old"] - level["chance_new"]))
    assert (ran.status, level["answer"], level["difficulty_change"]) == (1, "changed", 0)
    assert points > 30 and f"the chance of finishing fell by {points} points at level 5" in ran.err
    said = noguess("report --out after --baseline before --config", short, file).err
    assert "estimated: Against the baseline, in Tatami, the chance of finishing fell" in said
    assert f"-{points} points" in noguess("diff before --config", short, file).out
    other = noguess("diff before --player expert --format jsonl", file)
    assert (other.status, other.results[-1]["answer"]) == (0, "can't tell")


def test_a_baseline_with_no_boards_cannot_tell(noguess, save, tmp_path):
    deals = save([{"rows": DEAL}], "deals.jsonl")
    ran = noguess("report --plays 4 --out r --baseline", deals, save(leveled(made())))
    assert "we can't tell whether anything changed: the baseline has no boards at all" in ran.err
    assert "the new set has no deals at all" in ran.err
    assert ">Fine<" not in (tmp_path / "r/index.html").read_text("utf-8").partition("</header>")[0]


def test_a_folders_boards_are_read_though_a_report_lies_there(noguess, save):
    save(leveled(made()), "old.jsonl")
    noguess("report --out new old.jsonl")
    assert noguess("diff --strict old.jsonl new").status == 0
    save(leveled([*made(), stuck_board()]), "new/boards.jsonl")
    ran = noguess("diff --strict old.jsonl new")
    assert ran.status == 1 and "failures rose at level 5, and from 0 to 1" in ran.err


def test_the_whole_gate_is_compared(noguess, save):
    file = save([*leveled(made()), {"rows": DEAL, "level": 1}])
    noguess("report --plays 4 --without run-spacing --out r", file)
    noguess("report --plays 4 --out plain", file)
    for words in (f"diff r {file}", "diff plain r", f"report {file} --out x --baseline r"):
        ran = noguess(words)
        assert ran.status == 2 and "--without run-spacing" in ran.err
    assert noguess("diff r r").status == 0
    assert noguess(f"diff r {file} --without run-spacing --plays 4 --strict").status == 0
    for setting, said in (
        ('tatami.levels.5 = { size = "6x6", mat = 3 }', "different sizes at level 5"),
        ("pairs.levels.1.squares = 45", "different targets at level 1"),
        ("pairs.rules.diagonals = false", "different rules"),
    ):
        ran = noguess(f"diff plain {file} --plays 4 --strict --config", save(setting, "c.toml"))
        assert ran.status == 2 and said in ran.err


@pytest.mark.parametrize("lost", [leveled(made(), 6), [{"rows": DEAL}]])
def test_what_vanished_fails_a_diff_and_a_strict_report(noguess, save, lost):
    old, new = save([*leveled(made()), *lost], "old.jsonl"), save(leveled(made()))
    compared = noguess(f"diff {old} {new} --plays 4")
    assert (compared.status, "the new set has no" in compared.err) == (1, True)
    report = f"report {new} --baseline {old} --out r --plays 4"
    ran = noguess(f"{report} --strict")
    assert [noguess(report).status, ran.status] == [0, 2]
    assert "warning: the new set has no" in ran.err
    assert "Under --strict, it fails on 1 warning." in ran.err


def test_an_unreadable_old_line_cancels_no_new_failure(noguess, save):
    old = save([*leveled(made()), {"mats": 3, "level": 5}], "old.jsonl")
    ran = noguess("diff", old, save(leveled([*made(), stuck_board()])))
    assert ran.status == 1 and "failures rose at level 5" in ran.err


def test_failures_that_fell_are_said_to_and_a_risen_share_counts(noguess, save):
    failing = [record(AMBIGUOUS, f"a{index}") for index in range(10)]
    good = [record(board, index) for index, board in enumerate(made(count=600))]
    old = save([*good, *failing], "old.jsonl")
    fell = noguess("diff --format jsonl", old, save(good))
    assert (fell.status, fell.results[-1]["answer"]) == (0, "changed")
    assert "failures fell among those with no level, and from 10 to 0 in all" in fell.err
    shrunk = noguess("diff", old, save([*good[:10], *failing]))
    assert shrunk.status == 1 and "from 10 of 610 to 10 of 20" in shrunk.out


def test_the_luck_of_few_plays_is_no_change_even_in_a_whole_set(noguess, save):
    file = save([{"rows": pairs.deal(level).rows, "level": level} for level in (1, 2, 3)])
    noguess("report --plays 10 --out r", file)
    answers = [
        noguess(f"diff r {file} --plays 10 --whole-set --seed {seed} --format jsonl").results[-1]
        for seed in (0, 1, 2)
    ]
    assert [row["answer"] for row in answers] == ["unchanged", "can't tell", "can't tell"]


def test_the_same_deals_played_again_bring_only_their_luck(noguess, save):
    deals = [{"rows": pairs.deal(seed).rows, "level": 1 + seed % 2} for seed in range(6)]
    file = save(deals, "deals.jsonl")
    noguess("report --out r", file)
    *levels, whole = noguess(f"diff r {file} --seed 5 --format jsonl").results
    assert whole["answer"] == "unchanged"
    one, other, both = (
        row["chance_change_interval"][1] - row["chance_change"] for row in (*levels, whole)
    )
    assert one == pytest.approx(1.96 * (2 * 0.67 * 0.33 / 1500) ** 0.5, rel=0.15)
    assert both == pytest.approx((one**2 + other**2) ** 0.5 / 2, rel=0.02)
    few = noguess(f"diff r {file} --plays 5 --format jsonl")
    assert few.results[-1]["doubt"] == "too few plays" and "Raise --plays" in few.err
    short = save([deal | {"adds_left": 3} for deal in deals])
    assert noguess("diff", file, short).status == 1


def test_other_rules_for_carrying_hints_are_never_unchanged(noguess, save):
    file = save([{"rows": DEAL, "level": level} for level in (1, 2)])
    noguess("report --plays 4 --out r", file)
    config = save("pairs.rules.hints_earned = 0", "c.toml")
    ran = noguess(f"diff r {file} --plays 4 --format jsonl --config", config)
    assert {row["answer"] for row in ran.results} == {"can't tell"}
    assert "the rules for carrying hints or retrying differ" in ran.err


@pytest.mark.parametrize("baseline", ["r", "r/results.json"])
def test_no_command_is_advised_on_a_baseline_that_is_replaced(noguess, save, tmp_path, baseline):
    old, new = (save(leveled(made()[start::2]), f"{start}.jsonl") for start in (0, 1))
    noguess("report --out r", old)
    noguess(f"report --out r --baseline {baseline}", new)
    summary = (tmp_path / "r/summary.md").read_text("utf-8")
    assert "has replaced its baseline" in summary and "noguess report " not in summary


def test_an_unreadable_line_is_no_missing_level(noguess, save):
    good, broken = save(leveled(made()), "good.jsonl"), save([*leveled(made()), {"mats": 3}])
    for ran in (noguess("diff", good, broken), noguess("diff", broken, good)):
        assert "could not be read" in ran.err and "has no boards" not in ran.err
