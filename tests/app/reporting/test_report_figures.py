"""The report's figures, against the libraries and the other commands."""

import json
import pickle
import re
import subprocess
import sys
from dataclasses import replace
from unittest.mock import Mock

import numpy as np
import pytest
from effort import examples
from hypothesis import given
from hypothesis import strategies as st
from pages import accounts_in
from samples import (
    AMBIGUOUS,
    DEAL,
    NEEDS_LINE_FILL,
    NEVER_AFTER_AN_ADD,
    logic_board,
    made,
    record,
    stuck_board,
)

import pairs_logic as pairs
import tatami_logic as tatami
from noguess.calls.setup import Setup
from noguess.configuration import Config
from noguess.reading.model import Record
from noguess.reporting.analysis import Asked, analyse

pytestmark = pytest.mark.usefixtures("no_charts")
HOPELESS = {"rows": ["12"], "adds_left": 0, "level": 1}


@pytest.fixture
def report(noguess, save, tmp_path):
    def call(records, plays=20, flags=""):
        noguess(f"report --plays {plays} --out r {flags}", save(records))
        results = json.loads((tmp_path / "r" / "results.json").read_text("utf-8"))
        return results, (tmp_path / "r" / "index.html").read_text("utf-8")

    return call


def cells(page, first):
    """The other cells of the table row that starts so."""
    return re.split("<td[^>]*>", re.search(f"<tr><td>{first}(<td.*?)(<tr|</tbody|\n)", page)[1])[1:]


def test_the_tatami_figures(report, monkeypatch):
    charts = Mock(return_value=[])
    monkeypatch.setattr("noguess.reporting.page.sections.tatami.technique_charts", charts)
    boards = made(count=7)
    results, page = report(
        [record(board, f"b{index}", level=5) for index, board in enumerate(boards)]
    )
    grades = list(map(tatami.grade, boards))
    ranked = sorted((grade.difficulty, f"b{index}") for index, grade in enumerate(grades))
    assert re.findall(r"<bdi>(\w+)", page.partition('id="tatami-hardest"')[2]) == [
        ranked[0][1],
        ranked[-1][1],
    ]
    assert (
        cells(page.partition('id="tatami-levels"')[2], "5")[2]
        == f"{ranked[3][0]} ({ranked[0][0]}–{ranked[-1][0]})"
    )
    bars = charts.call_args.args[0]
    assert bars.techniques["mat-supply"] == sum(grade.techniques["mat-supply"] for grade in grades)
    for name, off in {
        "without mat-place": ["mat-place"],
        "without mat-supply": ["mat-supply"],
        "with neither": ["mat-place", "mat-supply"],
    }.items():
        falling = sum(bool(check.tier) for check in tatami.check_many(boards, without=off))
        assert bars.still_solved[name] == falling
    assert cells(page, "the help page as written") == [str(falling), f"{falling} of 7"]
    assert [result["difficulty"] for result in results["tatami"]] == [g.difficulty for g in grades]


def test_the_pairs_figures(report):
    positions, regular = [pairs.deal(index) for index in range(3)], pairs.PLAYERS["regular"]
    _, page = report(
        [{"id": index, "rows": position.rows} for index, position in enumerate(positions)], 200
    )
    ranked = sorted(range(3), key=lambda index: pairs.score(positions[index], plays=200).difficulty)
    assert re.findall(r"<td>(\w+est)<td><a [^>]*><bdi>(\w+)", page) == [
        ("hardest", str(ranked[2])),
        ("hardest", str(ranked[1])),
        ("easiest", str(ranked[0])),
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
def test_no_wins_in_twenty_is_one_interval_in_every_output(noguess, save, report, copies):
    # It can be cleared, but not by a player who opens with an add.
    save("[pairs.players.regular]\nopening_adds = 1", "c.toml")
    results, page = report(
        [{"level": 1, "rows": NEVER_AFTER_AN_ADD, "adds_left": 1}] * copies, flags="--config c.toml"
    )

    def first(command):
        flags = "--config c.toml --plays 20 --format jsonl --player regular"
        return noguess(f"pairs {command} input.jsonl {flags}").results[0]

    found = [
        first("score")["players"]["regular"],
        first("levels")["players"]["regular"],
        first("compare --vary starting_hints=1,2"),
        results["pairs_levels"][0]["players"]["regular"],
    ]
    assert [result["win_rate_interval"] for result in found] == [[0, 0.1611]] * 4
    assert cells(page.partition("The regular player</summary>")[2], "1")[3] == "0% (0–16%)"
    assert (
        "0.0% (0.0–16.1%)"
        in noguess(
            "pairs compare input.jsonl --config c.toml --plays 20 --vary starting_hints=1,2"
        ).out
    )


def test_copies_of_a_deal_change_no_what_if(report):
    one, many = (report([{"rows": DEAL}] * copies)[0]["pairs_early_adds"] for copies in (1, 25))
    assert [result | {"deals": 1} for result in many] == one


def test_a_levels_difficulty_is_one_value(noguess, report):
    results, _ = report([{"rows": pairs.deal(level).rows, "level": 1} for level in (1, 2, 2)])
    (level,) = noguess("pairs levels input.jsonl --plays 20 --format jsonl").results
    for key in ("difficulty", "difficulty_interval"):
        assert results["pairs_levels"][0][key] == level[key]


SETTINGS = [
    "[tatami]\nmax_tier = 2",
    '[tatami]\nallow = "line-fill"',
    '[tatami]\nwithout = ["mat-supply"]',
    "[tatami.levels]\n5 = { clock = 60 }",
    "[pairs.rules]\nhints_earned = 5",
    "[pairs.rules]\nretry_lost_level = true\nmax_hints = 2",
    '[pairs.levels]\n1-2 = { difficulty = "50-60" }',
]


@examples(10)
@given(st.data())
def test_every_figure_that_a_command_gives_too_is_that_commands(noguess, save, tmp_path, data):
    levels = st.sampled_from([None, 1, 2, 5, 6])
    pool = [*made(count=4), AMBIGUOUS, NEEDS_LINE_FILL, logic_board(3)]
    boards = data.draw(st.lists(st.tuples(st.sampled_from(pool), levels), min_size=1, max_size=5))
    deals = data.draw(st.lists(st.tuples(st.integers(0, 5), levels), min_size=1, max_size=3))
    rules = pairs.Rules(rows=2)
    records = [record(board, f"b{n}", level=level) for n, (board, level) in enumerate(boards)]
    records += [
        {"id": f"d{n}", "rows": pairs.deal(seed, rules).rows, "level": level}
        for n, (seed, level) in enumerate(deals)
    ]
    for index, text in enumerate(
        data.draw(st.lists(st.sampled_from(SETTINGS), max_size=2)) + [""] * 2
    ):
        save(text, f"{index}.toml")
    shared = (
        f"{save(records)} --config 0.toml --config 1.toml --seed {data.draw(st.integers(0, 9))}"
    )
    player = f"--player {data.draw(st.sampled_from(['novice', 'regular']))}"
    save(records[::2], "old.jsonl")
    noguess(f"report {shared} {player} --plays 10 --baseline old.jsonl --out r")
    saved = json.loads((tmp_path / "r/results.json").read_text("utf-8"))
    page = (tmp_path / "r/index.html").read_text("utf-8")

    def given_by(command):
        return noguess(f"{command} {shared} --skip-other-game --format jsonl").results

    def assert_agree(results, key, but=()):
        assert len(results) == len(saved[key])
        for theirs, ours in zip(results, saved[key], strict=True):
            assert {name: ours[name] for name in theirs if name not in but} == {
                name: theirs[name] for name in theirs if name not in but
            }

    assert_agree(given_by("tatami check --beyond"), "tatami")
    assert_agree(given_by(f"tatami grade {player}"), "tatami", but=("ok", "reason", "beyond"))
    assert_agree(given_by("pairs score --plays 10"), "pairs")
    assert given_by(f"tatami levels {player}") == saved["tatami_levels"]
    assert given_by("pairs levels --plays 10") == saved["pairs_series"]
    assert [deal["ok"] for deal in given_by("pairs check --plays 10")] == [
        deal["ok"] for deal in saved["pairs"]
    ]
    changes = noguess(f"diff old.jsonl {shared} {player} --plays 10 --format jsonl").results
    assert changes == saved["changes"]
    table = noguess(f"pairs levels {shared} --skip-other-game --plays 10 --player regular").out
    on_page = page.partition("Pairs levels, regular")[2].partition("</table>")[0]
    figures = re.findall(r'<td class="soft">([^<\n]+)', on_page)
    assert figures and [figure for figure in figures if figure not in table] == []


def test_hints_that_are_earned_show_and_a_player_has_one_win_rate(noguess, report, save, tmp_path):
    deals = [{"rows": pairs.deal(level).rows, "level": level} for level in (1, 2, 3)]
    results, page = report(deals, 100)
    generous = save("pairs.rules.hints_earned = 5", "c.toml")
    noguess(f"report input.jsonl --plays 100 --config {generous} --out more")
    more = json.loads((tmp_path / "more/results.json").read_text("utf-8"))
    held = [saved["pairs_series"][2]["hints_in_hand"] for saved in (results, more)]
    assert held[0] < 3 and held[1] > 7
    wins = [level["players"]["regular"]["win_rate"] for level in results["pairs_series"]]
    in_table = re.search(r'"name">regular<td>.*?"soft">(.*?)<', page)[1]
    assert int(in_table.partition("%")[0]) == pytest.approx(100 * np.mean(wins), abs=0.51)
    assert f"and {in_table} over all levels" in page
    assert "%" not in page.partition('id="pairs-early-adds"')[2].partition("</table>")[0]


def test_the_printed_formula_gives_the_difficulty_of_a_deal_with_two_adds(report):
    results, page = report([{"rows": DEAL, "adds_left": 2}], 200)
    add, hint = map(int, re.search(r"(\d+) an add, (\d+) a hint and 50 a loss", page).groups())
    loss = int(re.search(r"a loss of (\d+) on a deal with 2 adds", page)[1])
    (deal,) = results["pairs"]
    did = deal["players"]["regular"]
    assert 0 < did["win_rate"] < 1
    worked_out = add * did["adds_used"] + hint * did["hints_used"] + loss * (1 - did["win_rate"])
    assert deal["difficulty"] == pytest.approx(worked_out, abs=0.02)


def test_an_analysis_is_finished_so_that_rendering_needs_no_solver(tmp_path):
    puzzles = [stuck_board(), made()[0], pairs.Position.of(DEAL)]
    analysis = analyse(
        Setup(Config(plays=4), 0, 1000, 10_000),
        lambda _label, work, items: list(map(work, items)),
        [Record(index, 5, puzzle) for index, puzzle in enumerate(puzzles)],
        Asked(),
    )
    with pytest.raises(AttributeError, match="immutable"):
        analysis.tatami.boards[0].check.ok = True
    code = (
        "import pathlib, pickle, sys; from noguess.reporting.page import files; "
        "from noguess.calls.workers import Workers; "
        "files.write(pathlib.Path(sys.argv[1]), pickle.load(sys.stdin.buffer), Workers(1)); "
        "assert 'numba' not in sys.modules"
    )
    subprocess.run([sys.executable, "-c", code, tmp_path], input=pickle.dumps(analysis), check=True)
    accounts = accounts_in((tmp_path / "index.html").read_text("utf-8"))
    assert [bool(account["views"]) for account in accounts.values()] == [True] * len(puzzles)


def test_another_players_reach_is_that_of_its_own_levels(noguess, save):
    levels = [5, 6, 9, 41, None]
    records = [Record(index, levels[index % 5], board) for index, board in enumerate(made())]
    file = save([record(one.board, one.id, level=one.level) for one in records])
    setup = Setup(Config(), 0, 1000, 10_000)
    analysis = analyse(setup, lambda _label, work, items: list(map(work, items)), records, Asked())
    for player in ("novice", "expert"):
        results = noguess(f"tatami levels --format jsonl --player {player}", file).results
        reach = [level["reach_chance"] for level in results]
        assert analysis.tatami.reach[player][:2] == pytest.approx(reach[:2], rel=1e-3)
        assert (
            reach[0] == 1
            and reach[1] < 1
            and reach[2:] == analysis.tatami.reach[player][2:] == [None] * 3
        )
