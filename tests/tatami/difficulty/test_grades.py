from dataclasses import replace
from statistics import median

import pytest
from hypothesis import given
from hypothesis import strategies as st
from samples import AMBIGUOUS, boards, copies, made, switched_off

import tatami_logic as tatami
from tatami_logic import PLAYERS, SCHEDULE, Board, Technique, TimeModel, grade
from tatami_logic.proofs.verifier import _Replay


def rounds_by_the_checker(board, without):
    """The definition of a round, followed with the proof checker's techniques."""
    while board.blanks:
        for tier in (1, 2, 3):
            replay = _Replay(board, (), (), None)
            empty = [square for square in board.room.squares if square not in replay.written]
            uses = [
                (technique, square)
                for technique in Technique
                if technique.tier <= tier and technique not in without
                for square in empty
            ]
            for r, c, n in {
                mark for use in uses for _, lost in replay._effects(*use) for mark in lost
            }:
                if (r, c) in empty:
                    replay.candidates[r, c].discard(n)
            openings = {
                mark
                for use in uses
                for taken, _ in replay._effects(*use)
                for mark in taken
                if mark[:2] in empty
            }
            if openings:
                break
        yield tier, board.blanks, openings
        board = board.with_numbers(openings)


@given(boards([(3, 6, 3), (6, 6, 3), (4, 8, 4)]), switched_off)
def test_a_grade_follows_the_definition(board, without):
    result = grade(board, without=without)
    assert (result is not None) == (tatami.check(board, without=without).verdict == "logic")
    if result:
        rounds = list(rounds_by_the_checker(board, without))
        assert result.rounds == len(rounds)
        assert result.difficulty == sum(3 ** (tier - 1) * empty for tier, empty, _ in rounds)
        assert [(bottleneck.round, bottleneck.square) for bottleneck in result.bottlenecks] == [
            (number, min(openings)[:2])
            for number, (*_, openings) in enumerate(rounds, 1)
            if len(openings) == 1
        ]
        assert result.taps == sum(min(mark[2], 2) for *_, openings in rounds for mark in openings)


@given(st.data(), boards())
def test_a_copy_has_exactly_the_same_grade(data, board):
    one, other = grade(board), grade(data.draw(copies(board)))
    assert bool(one) == bool(other)
    if one:
        assert (one.swept, one.rounds, one.techniques) == (
            other.swept,
            other.rounds,
            other.techniques,
        )


def test_a_finished_board_costs_nothing():
    assert grade(Board(["AA", "BB"], ["12", "21"])).difficulty == 0


@pytest.fixture(scope="module")
def grades():
    return [grade for _, grade in tatami.grade_many([*made(count=600), *made((6, 6, 3), 200)])]


@pytest.mark.parametrize(("player", "seconds"), [("regular", 180), ("expert", 60)])
def test_the_defaults_are_set_by_the_median_generated_board(grades, player, seconds):
    times = [PLAYERS[player].estimate(grade).seconds for grade in grades[:600]]
    assert median(times) == pytest.approx(seconds, rel=0.02)


def test_finish_chance_matches_the_interval_and_is_nil_when_taps_outlast_the_clock(grades):
    time = PLAYERS["regular"].estimate(grades[0])
    chances = [
        time.finish_chance(clock) for clock in (time.tapping - 1, *time.interval, time.seconds)
    ]
    assert chances == pytest.approx([0, 0.025, 0.975, 0.5])


def test_a_time_is_mostly_for_the_empty_squares():
    one_empty = grade(Board(["AA", "BB"], ["12", ".1"]))
    assert PLAYERS["regular"].estimate(one_empty).seconds == pytest.approx(5 + 1.8 + 0.07 + 0.8)
    assert TimeModel(95, (0.07, 0, 0), 0.4).estimate(one_empty).seconds == pytest.approx(95.87)
    assert {player.skill_spread for player in PLAYERS.values()} == {0.4}


def test_a_curve_points_out_what_is_out_of_line():
    graded = sorted(tatami.grade_many(made(count=600)), key=lambda pair: pair[1].difficulty)
    schedule = SCHEDULE | {8: replace(SCHEDULE[8], clock=10)}
    curve = tatami.Curve(schedule, PLAYERS["expert"], whole_set=True)
    for level, index in ((5, 0), (6, 590), (7, 1), (8, 1)):
        curve.add(f"b{level}", level, *graded[index])
    curve.add("loose", None, tatami.check(AMBIGUOUS), None)
    levels = curve.levels()
    assert [level.flags for level in levels] == [
        [],
        ["jump"],
        ["dip"],
        ["finish-drops", "most-runs-end", "taps-outlast-clock", "repeats"],
        [],
    ]
    assert levels[3].repeats == [("b8", "b7")]
    assert levels[2].reach_chance == pytest.approx(
        levels[0].finish_chance * levels[1].finish_chance
    )
