"""Each command that a report advises, run as it stands, does what its sentence says."""

import html
import json
import re
import shlex
from pathlib import Path

import pytest
from samples import (
    AMBIGUOUS,
    CLASHING,
    DEAL,
    NEEDS_LINE_FILL,
    NEEDS_WHAT_IF,
    logic_board,
    made,
    record,
    stuck_board,
)

import tatami_logic as tatami

pytestmark = pytest.mark.usefixtures("no_charts")
HOPELESS = {"rows": ["12"], "adds_left": 0}


@pytest.fixture
def advised(noguess, save, tmp_path):
    """Make a report, and get a function that follows the advice that has these words."""

    def report(records, flags="", name="my levels.jsonl"):
        budget = "" if "--budget" in flags else "--budget 200000"  # which some commands lack
        noguess(f"report --plays 10 --seed 3 {budget} --out r {flags}", save(records, name))
        page = (tmp_path / "r/index.html").read_text("utf-8")
        summary = (tmp_path / "r/summary.md").read_text("utf-8")
        code = r'<code class="command">(.*?)</code>'
        advice = [tuple(map(html.unescape, found)) for found in re.findall(f"([^<>]*){code}", page)]
        prose = re.sub(r"<(style|script|pre|code)\b.*?</\1>|<.*?>", " ", page, flags=re.S)
        for text in (prose, re.sub("`.*?`", "", summary)):
            assert not re.search(r"noguess (tatami|pairs|diff|config)|\s--[a-z]", text)
        assert set(re.findall("`(noguess .*?)`", summary)) <= {command for _, command in advice}

        def follow(words, *more):
            (command,) = {command for sentence, command in advice if words in sentence}
            return noguess("", *shlex.split(command)[1:], *more)

        return follow

    return report


def boards(*made_boards):
    return [record(board, index) for index, board in enumerate(made_boards)]


@pytest.mark.parametrize(
    "flags", ["", "--max-tier 2", "--without mat-supply --without run-spacing", "--config c.toml"]
)
def test_the_repair_mends_under_the_gate_in_force(noguess, advised, save, flags):
    save("tatami.max_tier = 1", "c.toml")
    records = [*boards(AMBIGUOUS, CLASHING, stuck_board(), logic_board(3)), {"rows": DEAL}]
    assert advised(records, flags)("To mend").status == 0
    assert noguess(f"tatami check repaired.jsonl --strict --expect-count 4 {flags}").status == 0


def test_the_repair_reads_as_the_report_did_and_spares_its_input(noguess, advised):
    renamed = [{"a": board["mats"], "b": board["givens"]} for board in boards(AMBIGUOUS)]
    assert advised(renamed, "--columns mats=a,givens=b", "repaired.jsonl")("To mend").status == 0
    assert noguess("tatami check new-repaired.jsonl --expect-count 1").status == 0


def test_a_longer_search_settles_an_unknown(advised):
    follow = advised(boards(stuck_board()), "--budget 0")
    assert follow("search for longer", "--format", "jsonl").results[0]["verdict"] == "stuck"
    assert follow("To mend").status == 0
    follow = advised([{"rows": DEAL}], "--budget 0")
    assert follow("search for longer").status == 0


@pytest.mark.parametrize("stuck", [[NEEDS_LINE_FILL], [NEEDS_LINE_FILL, NEEDS_WHAT_IF]])
def test_teaching_more_finishes_as_many_as_is_said(advised, stuck):
    follow = advised(boards(*stuck))
    assert follow(f"would finish {len(stuck)} of {len(stuck)}").status == 0


@pytest.mark.parametrize("off", [[], ["mat-place"], ["run-spacing"]])
def test_the_stricter_gate_fails_the_boards_that_were_counted(advised, tmp_path, off):
    follow = advised(boards(*made()), " ".join(f"--without {name}" for name in off))
    counted = re.search(r"(\d+) of the \d+ boards", (tmp_path / "r/summary.md").read_text("utf-8"))
    failing = sum(not check.tier for check in tatami.check_many(made(), without=off))
    results = follow("have the gate fail those", "--format", "jsonl").results
    assert sum(not result["ok"] for result in results) == failing + int(counted[1])


def test_tuned_clocks_let_half_get_to_the_level(noguess, advised, save):
    save("[tatami]\nlast_level = 7\n[tatami.levels]\n6-7 = { clock = 9 }", "c.toml")
    records = [record(board, n, level=5 + n % 3) for n, board in enumerate(made())]
    records += [record(made((6, 6, 3), 4)[n - 1], f"s{n}", level=n) for n in range(1, 5)]
    follow = advised(records, "--config c.toml --player novice")
    assert follow("half of all runs get to level 7").status == 0
    words = "tatami levels --config tuned.toml --player novice --format jsonl"
    levels = noguess(words, "my levels.jsonl").results
    assert levels[-1]["reach_chance"] == pytest.approx(0.5, abs=0.03)
    assert not any("taps-outlast-clock" in level["flags"] for level in levels)


def test_new_deals_pass_where_others_failed(noguess, advised, save):
    save('[pairs.levels]\n1 = { squares = 18 }\n3 = { difficulty = "15-35" }', "c.toml")
    deals = [
        {"rows": DEAL, "level": 1},
        {"rows": DEAL, "level": 3},
        HOPELESS | {"level": 3},
    ]
    follow = advised([*deals, *boards(logic_board())], "--config c.toml --encoding utf-8")
    assert follow("in their place").status == 0
    checked = noguess("pairs check dealt.jsonl --config c.toml --format jsonl")
    assert [(deal["level"], deal["ok"]) for deal in checked.results] == [
        (level, True) for level in (1, 1, 3, 3)
    ]
    assert advised([HOPELESS])("with no level").status == 0
    assert noguess("pairs check dealt-no-level.jsonl --expect-count 1").status == 0


def test_new_boards_pass_where_others_missed_their_target(noguess, advised, save):
    save("[tatami.levels]\n5 = { tier = 3 }", "c.toml")
    follow = advised([record(logic_board(2), level=5)], "--config c.toml")
    assert follow("in their place").status == 0
    assert noguess("tatami check made.jsonl --config c.toml --expect-count 1").status == 0


def test_the_rule_against_farming_can_be_compared(advised, tmp_path):
    follow = advised([{"rows": DEAL}])
    bound = re.search(r"beats ([\d,]+)\.", (tmp_path / "r/summary.md").read_text("utf-8"))[1]
    as_set, changed = follow(
        "costs the players", "--player", "regular", "--format", "jsonl"
    ).results
    assert changed["score_bound"] == int(bound.replace(",", "")) < as_set["best_score"]


def test_a_whole_set_settles_what_a_sample_cannot(noguess, advised, save):
    old, new = (
        [record(board, n, level=5) for n, board in enumerate(made()[start::2])] for start in (0, 1)
    )
    follow = advised(new, f"--baseline {save(old, 'old.jsonl')} --tolerance 5%")

    def answer():
        return json.loads(Path("r/results.json").read_text("utf-8"))["changes"][-1]["answer"]

    assert answer() == "can't tell"
    follow("all that ship")
    assert answer() != "can't tell"
    said = noguess("diff --tolerance 5% old.jsonl", "my levels.jsonl").err
    command = shlex.split(re.search("run: (.*)", said)[1])
    assert noguess("", *command[1:], "--format", "jsonl").results[-1]["answer"] == answer()


def test_the_other_game_is_skipped_only_when_asked_and_never_an_invalid_record(noguess, save):
    file = save([*boards(logic_board()), {"rows": DEAL}])
    assert noguess("tatami check", file).status == 2
    ran = noguess("tatami check --skip-other-game --strict --expect-count 1", file)
    assert ran.status == 0 and "Pairs records are passed over" in ran.err
    assert (
        noguess("tatami check --skip-other-game", file, save([{"rows": ["?"]}], "x.jsonl")).status
        == 2
    )
    assert noguess("tatami check --skip-other-game", save([{"rows": DEAL}])).status == 2
