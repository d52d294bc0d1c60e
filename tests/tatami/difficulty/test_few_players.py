"""What a few simulated friends can show, and the doubt that they leave."""

from dataclasses import replace

import numpy as np
import pytest
from simulated import fresh

import tatami_logic as tatami
from tatami_logic import SCHEDULE, Play, TimeEstimate
from tatami_logic.difficulty.doubts import players_to_halve, reach_intervals
from tatami_logic.difficulty.people import typical_level
from tatami_logic.difficulty.playthroughs import progress

REGULAR = tatami.PLAYERS["regular"]
GRADES = [grade for _, grade in fresh(5, 0, 60)]
USUAL = np.array([0.7 * REGULAR.estimate(grade).seconds for grade in GRADES])
CLOCK = 260
BOARDS = {number: [(grade, CLOCK) for grade in GRADES[::2]] for number in range(1, 12)}


def friends(random, count=4, clock=np.inf):
    """They take 0.7 of the regular player's time, with the default spreads."""
    plays = []
    for player, pace in enumerate(random.lognormal(0, 0.4, count)):
        for index in random.choice(len(GRADES), 12, replace=False):
            seconds = USUAL[index] * pace * random.lognormal(0, 0.6)
            outcome = "finished" if seconds < clock else "timeout"
            plays.append(Play(GRADES[index], min(seconds, clock), outcome, player, board=index))
    return plays


def reach_and_interval(model):
    timed = {n: [(model.estimate(grade), clock) for grade, clock in BOARDS[n]] for n in BOARDS}
    reach = progress(timed, model)[11].reach
    return reach, reach_intervals(BOARDS, model, {11: reach})[11]


@pytest.mark.parametrize(("times", "people"), [(1, 0.06), (1.25, 0.12), (1.6, 0.22), (2.5, 0.46)])
@pytest.mark.parametrize("player", tatami.PLAYERS)
def test_ten_in_a_row_is_within_six_points_of_peoples(player, times, people):
    levels = {number: [(TimeEstimate(100, 0, 0.72), 100 * times)] for number in range(1, 12)}
    assert progress(levels, tatami.PLAYERS[player])[11].reach == pytest.approx(people, abs=0.06)


@pytest.mark.parametrize("clock", [np.inf, CLOCK])
def test_four_friends_give_an_interval_that_holds_the_truth(clock):
    random = np.random.default_rng(0)
    times = random.choice(USUAL[::2], (50_000, 10)) * random.lognormal(0, 0.6, (50_000, 10))
    truth = (times.max(1) * random.lognormal(0, 0.4, 50_000) < CLOCK).mean()
    fits = [tatami.calibrate(friends(random, clock=clock)) for _ in range(20)]
    low, high = np.array([reach_and_interval(fit.model)[1] for fit in fits]).T
    assert ((low <= truth) & (truth <= high)).sum() >= 17
    assert 0.3 < np.median(high - low) < 0.65


def test_so_many_more_players_do_halve_the_interval():
    random = np.random.default_rng(1)
    model = tatami.calibrate(friends(random)).model
    reach, (low, high) = reach_and_interval(model)
    more = players_to_halve(BOARDS, model, 11, reach)
    larger = (tatami.calibrate(friends(random, 4 + more)).model for _ in range(5))
    widths = [np.ptp(reach_and_interval(model)[1]) for model in larger]
    assert np.median(widths) == pytest.approx((high - low) / 2, rel=0.3)


def test_each_persons_pace_and_the_oddest_play_are_found():
    plays = [
        Play(grade, seconds * pace, player=name, board=index)
        for name, pace in (("quick", 0.5), ("even", 1), ("slow", 2))
        for index, (grade, seconds) in enumerate(zip(GRADES, USUAL, strict=True))
    ]
    plays[70] = plays[70]._replace(seconds=plays[70].seconds * 5)
    fit = tatami.calibrate(plays)
    quick, even, slow = (person.pace for person in fit.people)
    assert (even / quick, slow / quick, even) == pytest.approx((2, 4, 1), rel=0.1)
    assert fit.surprises[0].play == plays[70]


def test_a_player_who_finishes_nine_in_ten_typically_gets_to_level_seven():
    """0.9 to the power of 6 is 0.53, and to that of 7 is 0.48."""
    clock = 2 * REGULAR.estimate(GRADES[0]).seconds * np.exp(0.6 * 1.28155)
    assert typical_level(REGULAR, 2, {n: [(GRADES[0], clock)] for n in range(1, 20)}) == 7


def test_boards_unlike_the_logs_are_extrapolated():
    model = tatami.calibrate([Play(g, s) for g, s in zip(GRADES, USUAL, strict=True)]).model
    assert not any(map(model.extrapolates, GRADES))
    assert model.extrapolates(fresh(2, 0, 6)[0][1])


def test_a_linear_rule_meets_the_goal_in_simulated_runs():
    schedule = {number: replace(SCHEDULE[5]) for number in range(1, 21)}
    grades = dict.fromkeys(schedule, GRADES)
    tuning = tatami.tune_clocks(10, REGULAR, schedule, grades=grades, linear=True)
    clocks = np.array([level.clock for level in tuning.schedule.values()])
    assert set(np.diff(clocks)) == {-tuning.rule.step} and tuning.rule.step >= 1
    random = np.random.default_rng(2)
    times = random.choice(USUAL / 0.7, (20_000, 9)) * random.lognormal(0, 0.6, (20_000, 9))
    reach = (times * random.lognormal(0, 0.4, (20_000, 1)) < clocks[:9]).all(1).mean()
    assert reach == pytest.approx(0.5, abs=0.03)
