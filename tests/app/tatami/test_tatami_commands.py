import csv
import io
import json
import tomllib

import pytest
from samples import AMBIGUOUS, CLASHING, logic_board, made, record, stuck_board

import tatami_logic as tatami


def test_check_gives_every_verdict_in_order_and_bad_records_stop_nothing(noguess, save):
    boards = [
        record(board, str(index))
        for index, board in enumerate([logic_board(), stuck_board(), AMBIGUOUS, CLASHING])
    ]
    ran = noguess(
        "tatami check --format jsonl",
        save([{"id": "bent", "mats": ["AA", "AB"], "givens": []}, *boards]),
    )
    assert [result["verdict"] for result in ran.results] == [
        "invalid",
        "logic",
        "stuck",
        "ambiguous",
        "unsolvable",
    ]
    assert [result["ok"] for result in ran.results] == [False, True, False, False, False]
    assert "input.jsonl:1: mats: the mat at r1c1 is bent" in ran.results[0]["reason"]
    assert ran.status == 2
    assert "1 logic, 1 stuck, 1 ambiguous, 1 unsolvable, 1 invalid" in ran.err


@pytest.mark.parametrize(
    ("options", "more", "status", "said"),
    [
        ("--expect-count 1 --max-tier 3", {"level": 5}, 0, "1 ok"),
        ("--max-tier 2", {}, 1, "needs tier 3"),
        ("--expect-count 2", {}, 1, "expected 2 records, but read 1"),
        ("--without run-spacing", {}, 1, "stuck"),
        ("--budget 0", {"givens": ["." * 8] * 8}, 1, "unknown"),
        ("--without nope", {}, 2, "mat-place, line-full, line-needs, mat-supply, run-spacing"),
        ("", {"level": 1}, 1, "calls for 6×6 with mats of 3"),
        ("", {"level": 41}, 1, "not in the schedule"),
        ("", {"solution": ["1" * 8] * 8}, 1, "solution differs"),
        ("", {"solutoin": []}, 0, "change no result: solutoin"),
    ],
)
def test_the_gate(noguess, save, options, more, status, said):
    ran = noguess(f"tatami check {options}", save([record(logic_board(3), **more)]))
    assert ran.status == status
    assert said in ran.out + ran.err


def test_a_failing_board_is_drawn_and_a_long_batch_lists_only_failures(noguess, save):
    passing = [record(board, f"fine{index}") for index, board in enumerate(made(count=600))]
    ran = noguess("tatami check", save([*passing, record(CLASHING, "clash")]))
    assert "|[1]     [1]|   |   |   |" in ran.out
    assert "fine" not in ran.out


def test_no_records_is_an_error(noguess, save):
    assert noguess("tatami check", save("\n")).status == 2


def test_explain_pipes_into_verify(noguess, save):
    boards = save([record(logic_board(3), "good"), record(stuck_board(), "bad")])
    proofs = noguess("tatami explain --format jsonl", boards)
    ran = noguess("tatami verify --format jsonl", save(proofs.out, "proofs.jsonl"))
    assert (proofs.status, ran.status, [result["ok"] for result in ran.results]) == (
        1,
        1,
        [True, False],
    )
    assert "switched off" in noguess("tatami verify --without run-spacing proofs.jsonl").out
    assert "not a proof" in noguess("tatami verify", boards).out
    assert "[run-spacing, tier 3]" in noguess("tatami explain --id good", boards).out
    assert noguess("tatami explain --id missing", boards).status == 2


def test_explain_next(noguess, save):
    board = logic_board()
    (first,) = noguess("tatami explain --next --format jsonl", save([record(board)])).results
    r, c, n = first["next"]
    assert first["steps"][-1]["place"][0] == [r, c, n]
    ran = noguess("tatami explain --next", save([record(board, entries=[[r, c, n % 4 + 1]])]))
    assert ran.status == 1
    assert f"Wrong: the {n % 4 + 1} in r{r}c{c}" in ran.out


@pytest.mark.parametrize("command", ["grade", "levels"])
@pytest.mark.parametrize("form", ["table", "jsonl", "csv"])
def test_every_output_with_times_says_that_they_are_assumed(noguess, save, command, form):
    ran = noguess(
        f"tatami {command} --format {form}",
        save([record(logic_board(), level=5), record(AMBIGUOUS, "b", level=6)]),
    )
    assert "assumed" in ran.out
    assert ran.status == (command == "grade")


@pytest.mark.parametrize(
    ("options", "status"),
    [("--level 5 --player expert", 0), ("--level 40", 1), ("", 1), ("--level 41", 2)],
)
def test_min_finish_chance_is_a_gate(noguess, save, options, status):
    assert (
        noguess(
            f"tatami grade --min-finish-chance 0.5 {options}", save([record(logic_board())])
        ).status
        == status
    )


def test_generate_follows_the_config_and_not_the_number_of_threads(noguess, save):
    config = save(
        '[tatami.levels]\n1-2 = { size = "6x9", tier = 1 }\n5 = { difficulty = "hard" }', "c.toml"
    )
    one, other = (
        noguess(f"tatami generate --level 1-6 --count 70 --config {config} --jobs {jobs}")
        for jobs in (1, 3)
    )
    assert one.out == other.out
    graded = noguess(f"tatami grade --format jsonl --config {config}", save(one.out)).results
    assert {result["tier"] for result in graded if result["level"] <= 2} == {1}
    assert {result["band"] for result in graded if result["level"] == 5} == {"hard"}
    assert noguess(f"tatami check --expect-count 420 --config {config} input.jsonl").status == 0
    assert (
        noguess("tatami generate --seed 1").results[0]["givens"]
        != noguess("tatami generate").results[0]["givens"]
    )


def test_an_unreachable_target_keeps_an_earlier_file(noguess, save, tmp_path):
    ran = noguess("tatami generate --size 2 --mat 2 --count 3 --out", save("earlier", "out.jsonl"))
    assert (ran.status, (tmp_path / "out.jsonl").read_text()) == (1, "earlier")
    assert "made 1 of 3" in ran.err


def test_repair_keeps_id_and_level_and_passes_the_gate(noguess, save):
    boards = [
        record(logic_board(), "a", level=5),
        record(stuck_board(), "b", level=6),
        record(CLASHING, "c"),
    ]
    ran = noguess("tatami repair", save(boards))
    assert [
        (result["id"], result["level"], bool(result["added"]), len(result["removed"]))
        for result in ran.results
    ] == [
        ("a", 5, False, 0),
        ("b", 6, True, 0),
        ("c", None, True, 1),
    ]
    assert noguess("tatami check", save(ran.out)).status == 0


def test_calibrate_prints_a_config_that_reproduces_the_timings(noguess, save):
    sample = made(count=600)[:60]
    boards = save([record(board, index) for index, board in enumerate(sample)])
    seconds = [30 + tatami.grade(board).difficulty / 4 for board in sample]
    lines = [
        "Board ID;Seconds",
        *(f"{index};{second}".replace(".", ",") for index, second in enumerate(seconds)),
    ]
    ran = noguess("tatami calibrate --log", save("\n".join(lines), "times.csv"), boards)
    assert "counting blanks" in ran.err
    assert set(tomllib.loads(ran.out)["tatami"]["players"]) == {"regular"}
    graded = noguess("tatami grade --format csv --config", save(ran.out, "fit.toml"), boards)
    assert [
        float(row["seconds"]) for row in csv.DictReader(io.StringIO(graded.out))
    ] == pytest.approx(seconds, rel=0.002)
    assert (
        "at least 5"
        in noguess("tatami calibrate --log", save("\n".join(lines[:5]), "few.csv"), boards).err
    )
    assert (
        "bad.csv:2: seconds"
        in noguess("tatami calibrate --log", save("id,seconds\n1,-4", "bad.csv"), boards).err
    )


def test_the_data_set_layout_brings_its_solutions(noguess, save):
    problem = "2 2\n1 -\n- -\n1 1\n2 2"
    data = {
        "right": {"problem": problem, "solution": "2 2\n1 2\n2 1"},
        "wrong": {"problem": problem, "solution": "2 2\n2 1\n1 2"},
        "lost": {},
    }
    ran = noguess(
        "tatami check --format jsonl",
        save(json.dumps({"count": 3, "data": data}, indent=1), "set.json"),
    )
    assert [(result["id"], result["ok"]) for result in ran.results] == [
        ("right", True),
        ("wrong", False),
        ("lost", False),
    ]
