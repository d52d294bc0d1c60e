"""The report's figures, against the libraries and the other commands."""

import json
import pickle
import re
import subprocess
import sys
from dataclasses import replace

import numpy as np
import pytest
from samples import DEAL, made, record, stuck_board

import pairs_logic as pairs
import tatami_logic as tatami
from noguess.cli.job import Setup
from noguess.config import Config
from noguess.reading.model import Record
from noguess.report.analysis import Asked, analyse

pytestmark = pytest.mark.usefixtures("no_charts")
HOPELESS = {"rows": ["12"], "adds_left": 0, "level": 1}


@pytest.fixture
def report(noguess, save, tmp_path):
    def call(records, plays=20):
        noguess(f"report --plays {plays} --out r", save(records))
        results = json.loads((tmp_path / "r" / "results.json").read_text("utf-8"))
        return results, (tmp_path / "r" / "index.html").read_text("utf-8")

    return call


def cells(page, first):
    """The other cells of the table row that starts so."""
    return re.split("<td[^>]*>", re.search(f"<tr><td>{first}(<td.*?)(<tr|</tbody|\n)", page)[1])[1:]


def test_the_tatami_figures(report):
    boards = made(count=7)
    results, page = report(
        [record(board, f"b{index}", level=5) for index, board in enumerate(boards)]
    )
    grades = list(map(tatami.grade, boards))
    ranked = sorted((grade.difficulty, f"b{index}") for index, grade in enumerate(grades))
    assert re.findall(r"<h4>(\w+): <bdi>(\w+)", page) == [
        ("Easiest", ranked[0][1]),
        ("Hardest", ranked[-1][1]),
    ]
    assert cells(page, "5")[2] == f"{ranked[3][0]} ({ranked[0][0]}–{ranked[-1][0]})"
    uses = [grade.techniques["mat-supply"] for grade in grades]
    assert cells(page, "mat-supply") == ["2", str(sum(uses)), str(np.count_nonzero(uses))]
    for name, off in {
        "without mat-place": ["mat-place"],
        "without mat-supply": ["mat-supply"],
        "with neither": ["mat-place", "mat-supply"],
    }.items():
        falling = sum(bool(check.tier) for check in tatami.check_many(boards, without=off))
        assert cells(page, name) == [f"{falling} of 7"]
    assert [result["difficulty"] for result in results["tatami"]] == [g.difficulty for g in grades]


def test_the_pairs_figures(report):
    positions, regular = [pairs.deal(index) for index in range(3)], pairs.PLAYERS["regular"]
    _, page = report(
        [{"id": index, "rows": position.rows} for index, position in enumerate(positions)], 200
    )
    ranked = sorted(range(3), key=lambda index: pairs.score(positions[index], plays=200).difficulty)
    assert re.findall(r"<h4>(\w+): <bdi>(\w+)", page) == [
        ("Hardest", str(ranked[2])),
        ("Hardest", str(ranked[1])),
        ("Easiest", str(ranked[0])),
    ]
    heeding, heedless = (
        np.concatenate([pairs.simulate(position, player, 200) for position in positions])
        for player in (regular, replace(regular, check_wrap=0))
    )
    wins, points = (heeding[key].mean() - heedless[key].mean() for key in ("won", "score"))
    assert wins > 0
    shown = [float(cell.split()[0]) for cell in cells(page, "check the wrap")[1:]]
    assert shown == pytest.approx([100 * wins, points], abs=0.051)


@pytest.mark.parametrize("copies", [1, 25])
def test_no_wins_in_twenty_is_one_interval_in_every_output(noguess, report, copies):
    results, page = report([HOPELESS] * copies)

    def first(command):
        return noguess(f"pairs {command} input.jsonl --plays 20 --format jsonl").results[0]

    found = [
        first("score")["players"]["regular"],
        first("levels")["players"]["regular"],
        first("compare --vary hints=1,2"),
        results["pairs_levels"][0]["players"]["regular"],
    ]
    assert [result["win_rate_interval"] for result in found] == [[0, 0.1611]] * 4
    assert "regular 0% (0–16%)" in page
    assert (
        "0.0% (0.0–16.1%)" in noguess("pairs compare input.jsonl --plays 20 --vary hints=1,2").out
    )


def test_copies_of_a_deal_change_no_what_if(report):
    one, many = (report([{"rows": DEAL}] * copies)[0]["pairs_early_adds"] for copies in (1, 25))
    assert [result | {"deals": 1} for result in many] == one


def test_a_levels_difficulty_is_one_value(noguess, report):
    results, _ = report([{"rows": pairs.deal(level).rows, "level": 1} for level in (1, 2, 2)])
    (level,) = noguess("pairs levels input.jsonl --plays 20 --format jsonl").results
    for key in ("difficulty", "difficulty_interval"):
        assert results["pairs_levels"][0][key] == level[key]


def test_an_analysis_is_finished_so_that_rendering_needs_no_solver(tmp_path):
    puzzles = [stuck_board(), made()[0], pairs.Position.of(DEAL)]
    analysis = analyse(
        Setup(Config(plays=4), 0, 1000, 10_000),
        lambda _label, work, items: list(map(work, items)),
        [Record(index, 5, puzzle) for index, puzzle in enumerate(puzzles)],
        Asked(tatami.Gate()),
    )
    with pytest.raises(AttributeError, match="immutable"):
        analysis.tatami.boards[0].check.ok = True
    code = (
        "import pathlib, pickle, sys; from noguess.report.page import files; "
        "files.write(pathlib.Path(sys.argv[1]), pickle.load(sys.stdin.buffer)); "
        "assert 'numba' not in sys.modules"
    )
    subprocess.run([sys.executable, "-c", code, tmp_path], input=pickle.dumps(analysis), check=True)
    assert (tmp_path / "index.html").read_text("utf-8").count('class="card exhibit"') == 4
