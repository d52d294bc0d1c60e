"""The headline against check; jumps, dips and diff against chance."""

import json
import re
import shutil
import subprocess
from pathlib import Path
from random import Random

import pytest
import samples
from effort import examples
from hypothesis import given
from hypothesis import strategies as st
from samples import AMBIGUOUS, DEAL, made, record
from scipy import stats
from simulated import fresh

import tatami_logic as tatami
from noguess.reading.model import GameName
from noguess.reporting.diff.changes import Standard, diffs
from noguess.reporting.diff.observations import Figure, Observation
from noguess_core.statistics.samples import Sample, WelchTest
from noguess_core.statistics.tallies import unpaired_rate_difference

pytestmark = pytest.mark.usefixtures("no_charts")
ROOT = Path(__file__).parents[3]
JUNK = [{"mats": 3}, {}, {"rows": ["x"]}, {"mats": ["AB"], "givens": [".."], "level": 2}]
OPTIONS = [
    "--max-tier 2",
    "--allow line-fill",
    "--allow what-if",
    "--without mat-supply",
    "--expect-count 3",
    "--budget 0",
]


def flag_of(option):
    return option.split()[0]


@examples(20)
@given(st.data())
def test_the_headline_is_the_gates_answer(noguess, save, tmp_path, data):
    pool = [
        *made((6, 6, 3), 3),
        samples.NEEDS_LINE_FILL,
        samples.NEEDS_WHAT_IF,
        AMBIGUOUS,
        samples.logic_board(3),
    ]
    boards = st.builds(record, st.sampled_from(pool), level=st.sampled_from([None, None, 1, 5]))
    records = [data.draw(boards), *data.draw(st.lists(boards | st.sampled_from(JUNK), max_size=3))]
    flags = " ".join(data.draw(st.lists(st.sampled_from(OPTIONS), max_size=2, unique_by=flag_of)))
    checked = noguess(f"tatami check --format jsonl {flags}", save(records))
    noguess(f"report input.jsonl --out r {flags}")
    tone, text = re.search(
        '<h1 class="(.*?)">(.*?)</h1>', (tmp_path / "r/index.html").read_text("utf-8")
    ).groups()
    text = re.findall(">(.*?)</span>", text)[-1]
    failing = sum(not result["ok"] for result in checked.results)
    assert (tone == "good") == (checked.status == 0)
    assert f"{failing} of {len(records)} board" in text if failing else "pass" in text
    assert text in (tmp_path / "r/summary.md").read_text("utf-8").split("\n")[2]


def test_a_shift_is_welchs_test():
    one, other = [1, 2, 4, 7, 8.5], [5, 6, 6.5, 9, 12, 13, 20]
    shift, theirs = (
        WelchTest().shift(Sample.of(one), Sample.of(other)),
        stats.ttest_ind(other, one, equal_var=False),
    )
    assert (shift.value / shift.error, shift.freedom) == pytest.approx(
        (theirs.statistic, theirs.df)
    )
    for comparisons in (1, 40):
        exact = stats.t.isf(0.025 / comparisons, theirs.df)
        assert shift.margin(comparisons) / shift.error == pytest.approx(exact)
    # Newcombe's first worked example: 56 of 70 against 48 of 80.
    assert unpaired_rate_difference((48, 80), (56, 70)) == pytest.approx(
        (0.2, 0.0524, 0.3339), abs=1e-4
    )


def drawn(seed, count, levels):
    """Grades by level, from the one generator that levels 5 to 40 share."""
    random = Random(seed)
    pools = {level: fresh(min(level, 5), 0, 1500 if level > 4 else 150) for level in levels}
    return {level: random.sample(pool, count) for level, pool in pools.items()}


def flagged(graded, whole_set=False):
    curve = tatami.Curve(tatami.SCHEDULE, tatami.PLAYERS["regular"], whole_set)
    for level, grades in graded.items():
        for board, grade in grades:
            curve.add(None, level, tatami.Check(board, "logic", 1), grade)
    return {level.level for level in curve.levels() if {"jump", "dip"} & set(level.flags)}


@pytest.mark.parametrize("count", [6, 25])
def test_levels_that_are_alike_seldom_jump_and_level_5_always_does(count):
    runs = [flagged(drawn(seed, count, range(4, 41))) for seed in range(30)]
    assert all(5 in run for run in runs) and sum(run != {5} for run in runs) <= 3
    assert sum(flagged(drawn(seed, 6, range(5, 41)), True) != set() for seed in range(5)) >= 4


@pytest.mark.parametrize(("count", "halved"), [(6, range(11, 21)), (25, [17])])
def test_diff_seldom_fails_by_chance_and_finds_a_halved_difficulty(count, halved):
    def observed(seed, halved=()):
        return [
            Observation(
                GameName.TATAMI, level, True, Figure(grade.difficulty / (1 + (level in halved)))
            )
            for level, grades in drawn(seed, count, range(1, 41)).items()
            for _, grade in grades
        ]

    def fails(seed, *halved):
        return not all(
            change.ok for change in diffs(observed(seed), observed(-seed, *halved), Standard())
        )

    assert sum(map(fails, range(1, 61))) <= 6
    assert all(fails(seed, halved) for seed in range(1, 31))


@pytest.fixture
def sets(save):
    old = [
        record(board, index, level=5 + index % 2)
        for index, board in enumerate(made(count=600)[:40])
    ]
    easy = tatami.generate(tatami.Level(8, 8, 4, difficulty=(300, 400)), 20)
    new = [*old[::2], *(record(board, f"e{index}", level=6) for index, board in enumerate(easy))]
    return (
        save(old, "old.jsonl"),
        save(new, "new.jsonl"),
        save([*old, record(AMBIGUOUS, "x")], "worse.jsonl"),
    )


def test_diff_on_boards_and_on_reports(noguess, sets, tmp_path):
    old, new, worse = sets
    ran = noguess("diff --format jsonl", old, new)
    same, halved, whole = ran.results
    assert (ran.status, same["ok"], same["difficulty_change"], halved["ok"]) == (1, True, 0, False)
    graded = [noguess("tatami grade --format jsonl", path).results for path in (old, new)]
    means = [
        stats.gmean([1 + result["difficulty"] for result in results if result["level"] == 6])
        for results in graded
    ]
    assert halved["difficulty_change"] == pytest.approx(means[1] / means[0] - 1, abs=1e-4)
    assert whole["difficulty_change"] == pytest.approx((means[1] / means[0]) ** 0.5 - 1, abs=1e-4)
    assert halved["chance_change_interval"][0] > 0 and "fell by" in ran.err
    assert [noguess("diff", *sets).status for sets in ((old, old), (old, worse), (worse, old))] == [
        0,
        1,
        0,
    ]
    assert noguess("diff --tolerance 70%", old, new).status == 0

    noguess("report --out before", old)
    noguess("report --out after --baseline before", new)
    saved = noguess("diff --format jsonl before/results.json after")
    assert [result["difficulty_change"] for result in saved.results] == [
        result["difficulty_change"] for result in ran.results
    ]
    summary = (tmp_path / "after/summary.md").read_text("utf-8")
    assert re.search(
        r"^1\. ⚠️ Against the baseline, in Tatami, difficulty fell by [45].% at level 6",
        summary,
        re.M,
    )


def test_diff_refuses_what_it_cannot_compare(noguess, save, sets):
    deals = save([{"rows": DEAL}], "deals.jsonl")
    for words in (["old.jsonl"], ["nosuch", "old.jsonl"], ["old.jsonl", deals]):
        assert noguess("diff", *words).status == 2
    lost = save([{"rows": DEAL}, {"rows": ["12"], "adds_left": 0}], "lost.jsonl")
    assert [noguess("diff --plays 20", deals, other).status for other in (deals, lost)] == [0, 1]
    released = ROOT / "tests/release/f80f991/stored/results.json"
    same = noguess("diff", released, released)
    assert same.status == 2 and "lists invalid records" in same.err and "FAIL" not in same.out
    later = save(json.dumps({"report": "noguess", "format_version": 9}), "later.json")
    assert "only 1 is known" in noguess("diff", later, later).err


def test_the_manuals_workflow_passes_actionlint(tmp_path):
    if not (
        actionlint := shutil.which("actionlint")
        or shutil.which(str(ROOT / ".venv/tools/actionlint/bin/actionlint"))
    ):
        pytest.skip("no actionlint; `make tools` installs it where there is micromamba")
    workflow = re.search(r"```yaml\n(.*?)```", (ROOT / "docs/gating.md").read_text("utf-8"), re.S)[
        1
    ]
    for text, status in ((workflow, 0), (workflow.replace("runs-on", "run-on"), 1)):
        assert subprocess.run([actionlint, "-"], input=text, text=True).returncode == status


def test_one_board_a_level_is_tested_overall_and_says_what_it_cannot_tell(noguess, save):
    ranked = sorted(made(count=600)[:80], key=lambda board: tatami.grade(board).difficulty)
    easy, hard = (
        save([record(board, index, level=5 + index) for index, board in enumerate(boards)], name)
        for boards, name in ((ranked[:20], "easy.jsonl"), (ranked[-20:], "hard.jsonl"))
    )
    fell, same = noguess("diff", hard, easy), noguess("diff", hard, hard)
    assert (fell.status, same.status) == (1, 0) and "overall, difficulty moved by -" in fell.err
    assert "there are too few boards at levels 5–24" in fell.err
    assert "every level is unchanged" in same.err
    assert not re.search(r"(inf|nan)%", fell.out + same.out)


def test_a_saved_report_is_compared_only_under_its_own_gate(noguess, save):
    file = save([record(samples.logic_board(3))])
    assert "1 board has a step above tier 2" in noguess("report --max-tier 2 --out r", file).err
    assert [noguess(f"diff r {file} {flags}").status for flags in ("", "--max-tier 2")] == [2, 0]
    strict = noguess("report --strict --out r", file, "--tolerance", "5%")
    assert "Under --strict, it fails on 1 warning. The 1 board passes." in strict.err
