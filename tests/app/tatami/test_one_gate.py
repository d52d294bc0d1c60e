"""Flags and the config set one gate, and every command takes it."""

import json
import shutil
import subprocess
import tomllib
from itertools import permutations
from pathlib import Path

import pytest
from effort import examples
from hypothesis import given
from hypothesis import strategies as st
from pages import accounts_in
from samples import boards, logic_board, made, record

import tatami_logic as tatami
from noguess.reading.model import Reading
from noguess.reading.reader import Reader
from noguess.reading.sources import Source
from tatami_logic import Board, Level

gates = st.tuples(
    st.sampled_from(["", "--max-tier 1", "--max-tier 2", "--allow line-fill", "--allow what-if"]),
    st.sampled_from(["", "--without mat-supply", "--without mat-place --without line-full"]),
).map(" ".join)
TARGETS = ["", "--symmetry mirror", "--symmetry half-turn --difficulty 100-2000", "--teach touch"]


def needing(needs, count=1):
    return list(tatami.generate(Level(8, 8, 4, needs=needs), count, seed="gate"))


def boards_in(ran):
    return [Board(result["mats"], result["givens"]) for result in ran.results]


def assert_pass(noguess, save, gate, ran):
    assert ran.status == 0, ran.err
    level = ran.results[0]["level"] or "none"
    for command in ("check", "grade", f"pack --level {level}"):
        assert noguess(f"tatami {command} {gate}", save(ran.out)).status == 0, command


@examples(20)
@given(
    gate=gates,
    target=st.sampled_from(TARGETS),
    level=st.sampled_from([2, 5]),
    seed=st.integers(0, 99),
)
def test_what_generate_gives_passes_under_any_gate(noguess, save, gate, target, level, seed):
    if "--allow" in gate and not target:
        target = f"--needs {gate.split()[1]}"
    made = noguess(f"tatami generate --level {level} --count 3 --seed {seed} {gate} {target}")
    assert_pass(noguess, save, gate, made)


@examples(30)
@given(gate=gates, board=boards([(3, 6, 3), (6, 6, 3), (4, 8, 4)]))
def test_what_repair_gives_passes_under_any_gate(noguess, save, gate, board):
    was_ok = noguess(f"tatami check {gate}", save([record(board)])).status == 0
    mended = noguess(f"tatami repair {gate} input.jsonl")
    assert (boards_in(mended) == [board]) == was_ok
    assert_pass(noguess, save, gate, mended)


@pytest.mark.parametrize("gate", [{"max_tier": 1}, {"max_tier": 2}, {"allow": "line-fill"}])
def test_no_smaller_repair_passes(gate):
    judge = tatami.Gate(**gate).judge
    for board in made((6, 6, 3), 4, unique_only=True):
        board = board.with_numbers([(*next(iter(board.numbers)), 0)])
        found = tatami.repair(board, **gate)
        empty = [square for square in board.room.squares if square not in board.numbers]
        with_one = (board.with_numbers([(*square, n)]) for square in empty for n in (1, 2, 3))
        assert found.proven and judge(found.board).ok
        assert (len(found.added) == 1) == any(judge(other).ok for other in with_one)


@pytest.mark.parametrize("command", ["check", "grade", "explain", "pack"])
@pytest.mark.parametrize(
    ("setting", "flag", "passes"),
    [
        ("max_tier = 2", "--max-tier 2", 1),
        ("", "", 2),
        ('allow = "line-fill"', "--allow line-fill", 3),
        ('allow = "what-if"', "--allow what-if", 4),
    ],
)
def test_the_config_and_the_flags_set_the_same_gate(noguess, save, command, setting, flag, passes):
    config = save(f"[tatami]\n{setting}", "gate.toml")
    ladder = [logic_board(2), logic_board(3), *needing("line-fill"), *needing("what-if")]
    for rung, board in enumerate(ladder, 1):
        statuses = {
            noguess(f"tatami {command} {how}", save([record(board)])).status
            for how in (flag, f"--config {config}")
        }
        assert statuses == {0 if rung <= passes else 1}, rung


def test_a_flag_overrules_the_config_and_verify_takes_the_gate(noguess, save):
    config = save('[tatami]\nallow = "line-fill"', "gate.toml")
    save([record(*needing("line-fill"))])
    assert noguess("tatami check input.jsonl --allow none --config", config).status == 1
    proof = save(noguess("tatami explain input.jsonl --format jsonl --config", config).out, "p")
    assert [
        noguess(f"tatami verify {how}", proof).status for how in ("", f"--config {config}")
    ] == [1, 0]
    proof = save(noguess("tatami explain --format jsonl", save([record(logic_board(3))])).out, "p")
    assert "run-spacing is above tier 2" in noguess("tatami verify --max-tier 2", proof).out


def test_a_levels_chances_leave_out_boards_that_fail_on_their_tier(noguess, save):
    easy, hard = record(logic_board(2), "a", level=5), record(logic_board(3), "b", level=5)
    (alone,) = noguess("tatami levels --format jsonl", save([easy])).results
    (gated,) = noguess("tatami levels --format jsonl --max-tier 2", save([easy, hard])).results
    noguess("report --max-tier 2 input.jsonl --out r")
    saved = json.loads(Path("r/results.json").read_text())
    assert (gated["left_out"], gated["finish_chance"]) == (1, alone["finish_chance"])
    assert (saved["tatami_levels"], saved["gate"]["max_tier"]) == ([gated], 2)


def test_a_stuck_boards_grade_reaches_levels_the_report_and_the_diff(noguess, save):
    (board,) = needing("what-if")
    difficulty = tatami.grade(board, allow="what-if").difficulty
    file = save([record(board, level=5)])
    (level,) = noguess("tatami levels --allow what-if --format jsonl", file).results
    assert (level["difficulty"]["median"], level["band"], level["left_out"]) == (
        difficulty,
        "fiendish",
        0,
    )
    noguess("report --allow what-if --out r", file)
    [account] = accounts_in(Path("r/index.html").read_text("utf-8")).values()
    facts = dict(account["facts"])
    assert facts["Needs"] == "what-if" and facts["Difficulty"].startswith(f"{difficulty:,} (")
    changes = noguess("diff --allow what-if --format jsonl r", file).results
    assert (changes[0]["difficulty_old"], changes[0]["difficulty_new"]) == (difficulty, difficulty)


def test_the_line_on_assumed_techniques_adds_up(noguess, save):
    sample = made(count=200)
    stalls = [
        {
            index
            for index, check in enumerate(tatami.check_many(sample, without=off))
            if not check.tier
        }
        for off in (["mat-place"], ["mat-supply"], ["mat-place", "mat-supply"])
    ]
    place, supply, any_one = stalls
    wanted = (
        f"implies: {len(any_one)} ({len(place - supply)} need mat-place, "
        f"{len(supply - place)} need mat-supply, {len(place & supply)} need both, "
        f"{len(any_one - place - supply)} need either one)"
    )
    assert (
        wanted
        in noguess(
            "tatami check", save([record(board, index) for index, board in enumerate(sample)])
        ).err
    )


def test_only_other_rooms_show_a_scaled_grade(noguess, save):
    large = made((12, 12, 4), 1)[0]
    table = noguess("tatami grade", save([record(logic_board(), "a"), record(large, "b")])).out
    assert table.count("scaled") == 1
    assert f"fiendish; scaled {round(tatami.grade(large).difficulty * 16 / 81)}, " in table


@pytest.mark.parametrize("needs", ["line-fill", "what-if"])
def test_boards_need_just_what_was_ordered(noguess, needs):
    found = boards_in(noguess(f"tatami generate --level 1,5 --count 4 --needs {needs}"))
    assert [tatami.check(board, beyond=True).beyond for board in found] == [needs] * 8


def first_openings(board, technique):
    """With tiers 1 to the technique's, but without it. The first three are always on."""
    off = [other for other in tatami.Technique if other is technique or other.tier > technique.tier]
    return tatami.hint(board, without=off).next


@pytest.mark.parametrize("technique", list(tatami.Technique)[3:])
@pytest.mark.parametrize("more", ["--level 1", "--level 5 --symmetry half-turn"])
def test_a_lesson_has_no_first_number_without_its_technique(noguess, technique, more):
    found = boards_in(noguess(f"tatami generate --count 3 --teach {technique} {more}"))
    assert [(tatami.check(board).tier, first_openings(board, technique)) for board in found] == [
        (technique.tier, None)
    ] * 3
    assert max(board.blanks for board in found) <= (32 if "symmetry" in more else 12)


def test_the_corpus_has_a_lesson_for_each_technique():
    path = Path(__file__).parents[3] / "corpus" / "lessons" / "tatami.jsonl"
    (lessons,) = Reader(Reading(), print, print).read(Source(str(path)))
    for lesson, technique in zip(lessons, tatami.Technique, strict=True):
        used = {step.technique for step in tatami.hint(lesson.board).proof.steps}
        assert (technique in used, tatami.check(lesson.board).tier) == (True, technique.tier)


@pytest.mark.parametrize(
    "target",
    ["", "--tier 2", "--difficulty 200-400", "--needs line-fill", "--unique-only", "--level 1"],
)
@pytest.mark.parametrize(("symmetry", "step"), [("half-turn", -1), ("mirror", 1)])
def test_own_tilings_and_symmetry_go_with_the_other_targets(noguess, save, target, symmetry, step):
    rooms = list(dict.fromkeys(board.room for board in made((6, 6, 3), 3)))
    file = save("\n\n".join("\n".join(room.labels) for room in rooms), "mats.txt")
    found = boards_in(
        noguess(f"tatami generate --count 6 --symmetry {symmetry} {target} --mats-from", file)
    )
    assert len(found) == 6 and {board.room for board in found} <= set(rooms)
    assert target or [board.room for board in found] == rooms * 2
    solutions = [tuple(tatami.check(board).solution) for board in found]
    assert len(set(solutions)) > 3
    for board in found:
        pattern = [[mark == "." for mark in row] for row in board.givens]
        assert pattern == [row[::-1] for row in pattern[::step]]


@pytest.mark.parametrize(
    ("flags", "said"),
    [
        ("--tier 3 --max-tier 2", "tier 3 is above the highest allowed, 2"),
        ("--needs what-if --allow line-fill", "would fail under --allow line-fill"),
        ("--needs line-fill --max-tier 2", "is above tier 2"),
        ("--teach mat-place --without mat-place", "switched off"),
        ("--teach touch --needs what-if", "doesn't go with"),
        ("--mats-from mats.json --level 5", "level 5 calls for 8×8"),
    ],
)
def test_an_order_that_contradicts_itself_is_refused(noguess, save, flags, said):
    save(json.dumps({"mats": made((6, 6, 3))[0].mats}), "mats.json")
    ran = noguess(f"tatami generate {flags}")
    assert (ran.status, ran.out, said in ran.err) == (2, "", True)


@pytest.mark.skipif(not shutil.which("node"), reason="no Node.js to draw from a pack")
def test_a_pack_gives_a_board_by_its_index(noguess, save):
    packed = [*made(count=2), *needing("line-fill")]
    file = save([record(board, index, level=5) for index, board in enumerate(packed)])
    noguess("tatami pack --level 5 --allow line-fill --out pack.mjs", file)
    script = (
        'import { boardAt, count } from "./pack.mjs";'
        "for (let day = 0; day <= count(5); day++) console.log(JSON.stringify(boardAt(5, day)));"
        "try { boardAt(5, -1); process.exit(3); } catch {}"
    )
    lines = subprocess.check_output(["node", save(script, "daily.mjs")], text=True).splitlines()
    drawn = [Board(board["mats"], board["givens"]) for board in map(json.loads, lines)]
    assert drawn == [*packed, packed[0]]


def test_a_stored_config_keeps_its_times_and_its_passes_follow_its_sweep(noguess, save):
    stored = save("[tatami.players.regular]\nsweep = [0.1, 0.2, 0.5]\nfitted_to = 500", "c.toml")
    text = noguess("config --config", stored).out
    regular = tomllib.loads(text)["tatami"]["players"]["regular"]
    assert (regular["line_fill"], regular["what_if"], regular["fitted_to"]) == (1.5, 4.5, 500)
    assert "fitted: seconds per square swept in a pass" not in text
    assert noguess("config --config", save(text, "again.toml")).out == text


def test_calibration_counts_copies_as_one_and_refuses_times_that_are_all_alike(noguess, save):
    board = logic_board()
    renamed = [
        [row.translate(str.maketrans("1234", names)) for row in board.givens]
        for names in map("".join, permutations("1234"))
    ]
    log = [
        {"mats": board.mats[::step], "givens": givens[::step], "seconds": 60 + index}
        for index, givens in enumerate(renamed)
        for step in (1, -1)
    ]
    assert "fitted to 48 plays of 1 board:" in noguess("tatami calibrate --log", save(log)).err
    log = [
        record(board) | {"seconds": 45910 + index / 100}
        for index, board in enumerate(made(count=40))
    ]
    ran = noguess("tatami calibrate --log", save(log))
    assert (ran.status, "the times are all alike" in ran.err) == (2, True)


def test_a_fitted_model_says_that_its_costs_for_passes_are_assumed(noguess, save):
    config = save("[tatami.players.regular]\nfitted_to = 500\nline_fill = 2.5", "c.toml")
    ran = noguess(
        "tatami grade --allow what-if --config", config, save([record(*needing("what-if"))])
    )
    assert "fitted to 500 plays, with an assumed cost for what-if." in ran.out


def test_a_level_whose_boards_all_fail_is_compared_with_no_other(noguess, save):
    easy = next(tatami.generate(Level(6, 6, 3, tier=1)))
    file = save([record(easy, "a", level=1), record(logic_board(3), "b", level=5)])
    _, failing = noguess("tatami levels --whole-set --max-tier 1 --format jsonl", file).results
    assert (failing["change"], failing["flags"], failing["finish_chance"]) == (None, [], None)


def test_a_tiling_that_is_passed_over_is_named(noguess, save):
    """With every mat upright, mat-supply has nothing to count."""
    upright, mixed = ["ABCDEF"] * 3 + ["GHIJKL"] * 3, made((6, 6, 3))[0].mats
    file = save([{"mats": upright}, {"mats": mixed}])
    ran = noguess("tatami generate --teach mat-supply --mats-from", file)
    assert ran.status == 0 and "no try met the target on 1 tiling, such as ABCDEF/" in ran.err
