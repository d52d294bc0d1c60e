"""What the viewer is given to draw: rounds, typical plays, and which records are left out."""

from collections import Counter
from pathlib import Path

import pytest
from pages import accounts_in
from samples import AMBIGUOUS, made, record, stuck_board

import pairs_logic as pairs
import tatami_logic as tatami
from pairs_logic.game.moves import squares_of
from pairs_logic.players.simulating import moves_of_play

ROOT = Path(__file__).parents[3]


@pytest.mark.parametrize("without", [(), ("mat-supply",)])
def test_the_rounds_add_up_to_the_grade_and_write_the_solution(without):
    boards = [*made(count=600)[:60], stuck_board()]
    graded = [
        pair for pair in tatami.grade_many(boards, without=without, allow="what-if") if pair[1]
    ]
    assert any(check.beyond for check, _ in graded) and len(graded) > 30
    for check, grade in graded:
        rounds = tatami.round_costs(check.board, without)
        assert sum(one.cost for one in rounds) == grade.difficulty
        assert sum(sum(one.passes) or 1 for one in rounds) == grade.rounds
        marks = [mark for one in rounds for mark in one.writes]
        assert len(marks) == check.board.blanks
        assert all(check.solution[row - 1][column - 1] == str(n) for row, column, n in marks)


def test_a_board_with_no_grade_has_no_rounds():
    with pytest.raises(ValueError, match="no grade"):
        tatami.round_costs(AMBIGUOUS)


def left_of(position, moves):
    """Follow each number and its copies through the plain game."""

    def live(game):
        rows = enumerate(game.rows, 1)
        return [(r, c) for r, row in rows for c, mark in enumerate(row, 1) if mark != "."]

    game = pairs.Game(position)
    origins = live(game)
    for move in moves:
        both = zip(origins, live(game), strict=True)
        origins = [origin for origin, square in both if square not in squares_of(move)]
        origins *= 2 if move == "add" else 1
        game.play(move)
    return set(origins)


@pytest.mark.parametrize("rules", [pairs.Rules(), pairs.Rules(copies_start="new-row", adds=2)])
def test_stranded_numbers_are_those_left_in_the_lost_plays(rules):
    deal, player = pairs.deal(5, rules), pairs.PLAYERS["novice"]
    typical, plays = pairs.typical_plays(deal, player, 40), pairs.simulate(deal, player, 40)
    lost = [moves_of_play(deal, player, 0, index) for index in range(40) if not plays["won"][index]]
    assert typical.traced == len(lost) > 5
    assert typical.stranded == Counter(square for moves in lost for square in left_of(deal, moves))
    left = sorted(pairs.replay(deal, moves)[0].position.live for moves in lost)
    assert pairs.replay(deal, typical.lost)[0].position.live == left[len(left) // 2]


def test_every_record_of_the_corpus_opens_on_a_page_under_5_mb():
    page = (ROOT / "reports/index.html").read_text("utf-8")
    accounts = accounts_in(page).values()
    assert sum(bool(account.get("views")) for account in accounts) == 1011 + 60
    assert len(page.encode()) < 5_000_000


def test_failing_records_are_left_out_last_and_the_others_get_a_command(noguess, save, monkeypatch):
    monkeypatch.setattr("noguess.reporting.board_set.SQUARES_DRAWN", 3 * 64)
    boards = [record(board, f"b{index}") for index, board in enumerate(made())]
    noguess("report --out out", save([*boards, record(stuck_board(), "stuck")]))
    page = Path("out/index.html").read_text("utf-8")
    left_out = [account for account in accounts_in(page).values() if "views" not in account]
    assert len(left_out) == page.count("</a> †") == 4
    assert "The drawings of 4 records are left out" in page
    assert not any(account["faults"] for account in left_out)
    assert noguess(left_out[0]["command"].removeprefix("noguess ")).status == 0
    [alone] = accounts_in(Path("board.html").read_text("utf-8")).values()
    assert (alone["name"], alone["facts"]) == (left_out[0]["name"], left_out[0]["facts"])


def test_a_page_alone_is_for_a_few_records(noguess, save):
    ran = noguess("tatami explain --out all.html", save([record(made()[0])] * 51))
    assert ran.status == 2 and "choose one with --id" in ran.err
    assert not Path("all.html").exists()


def test_one_wrong_size_in_the_config_is_said_once(noguess, save):
    config = save("[tatami.levels]\n5-40 = { size = 12 }", "c.toml")
    ran = noguess("tatami check --config", config, ROOT / "corpus/tatami/levels.jsonl")
    assert ran.status == 1 and "900 failed" in ran.err
    assert ran.out.count("calls for 12×12") == 1 and len(ran.out.splitlines()) < 10
    assert "899 more" in ran.out


def test_a_blank_rule_name_is_no_name(noguess, save):
    entry = {"row": 1, "column": 2, "number": 1, "rule": "  "}
    board = {"mats": ["AAABCD", "EEEBCD", "FFFBCD"], "givens": [".....2", "1.....", "......"]}
    ran = noguess("tatami review", save([board | {"entries": [entry]}]))
    assert "1  guess, with no rule named" in ran.err and 'rule "' not in ran.err


def test_explain_fails_what_the_gate_fails(noguess, save):
    ran = noguess("tatami explain", save([record(made()[0], level=1)]))
    assert ran.status == 1 and "1 proved, but failing the gate" in ran.err
    assert "Fails: level 1 calls for 6×6" in ran.out


def test_one_id_among_the_other_games_records_gets_one_warning(noguess):
    ran = noguess("tatami grade --id t5-1", ROOT / "corpus/tatami", ROOT / "corpus/pairs")
    assert ran.status == 0 and ran.err.count("warning") == 1 and "59 more unread" in ran.err
