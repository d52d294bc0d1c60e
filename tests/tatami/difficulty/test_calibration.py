from dataclasses import replace

import numpy as np
import pytest
from scipy import integrate, stats
from simulated import TRUTH, fresh, reach_of, runs

import tatami_logic as tatami
from tatami_logic import SCHEDULE, Play, TimeEstimate, TimeModel
from tatami_logic.difficulty.likelihood import Timings, likelihood
from tatami_logic.difficulty.playthroughs import Playthroughs


@pytest.fixture(scope="module")
def log():
    return list(runs(1500, 1))


@pytest.fixture(scope="module")
def fit(log):
    return tatami.calibrate(log)


@pytest.fixture(scope="module")
def grades():
    return [grade for level, count in ((5, 1500), (2, 150)) for _, grade in fresh(level, 0, count)]


def test_a_fit_predicts_the_reach_of_new_players_on_new_boards(fit):
    curve = tatami.Curve(SCHEDULE, fit.model)
    for level in SCHEDULE:
        for board, grade in fresh(min(level, 5), 1, 600 if level > 4 else 60)[:100]:
            curve.add(None, level, tatami.Check(board, "logic", 1), grade)
    observed = reach_of(list(runs(4000, 2, boards_seed=1, pool=600)))
    assert [level.reach_chance for level in curve.levels()] == pytest.approx(observed, abs=0.05)
    assert 0.3 < observed[14] < 0.8


def test_a_fit_finds_the_spreads_and_keeps_the_tap(fit, log):
    assert (fit.model.spread, fit.model.skill_spread) == pytest.approx((0.3, 0.35), rel=0.05)
    assert fit.model.tap == pytest.approx(0.4, rel=0.1)
    assert (fit.model.fitted_to, fit.players) == (len(log), 1500)
    for play in log[:30]:
        times = (model.estimate(play.grade).seconds for model in (fit.model, TRUTH))
        assert next(times) == pytest.approx(next(times), rel=0.05)


def test_the_reach_check_counts_the_runs_in_the_log(fit, log):
    assert [reach.observed for reach in fit.reach] == pytest.approx(reach_of(log)[: len(fit.reach)])
    assert max(abs(reach.predicted - reach.observed) for reach in fit.reach) < 0.04
    assert fit.held_out > fit.blanks > 0 and fit.difficulty > 0


def test_the_check_shows_a_model_that_does_not_fit(log):
    """Here the game's clock is in fact much shorter at level 8."""
    ended = {play.player for play in log if play.level == 8 and play.seconds > 70}
    cut = [
        play._replace(seconds=70, outcome="timeout")
        if play.level == 8 and play.seconds > 70
        else play
        for play in log[:6000]
        if play.player not in ended or play.level <= 8
    ]
    reach = tatami.calibrate(cut).reach
    assert reach[8].predicted - reach[8].observed > 0.3


def test_the_likelihood_is_the_integral_that_it_stands_for():
    errors, finished = np.array([0.3, -0.2, 0.5, 0.1, 0.9]), np.array([1, 1, 0, 0, 0], bool)
    timings = Timings(None, None, finished, np.array([0, 0, 0, 1, 1]))

    def player(done, cut):
        def density(slowness):
            noise = stats.norm(slowness, 0.3)
            return stats.norm.pdf(slowness, 0, 0.4) * noise.pdf(done).prod() * noise.sf(cut).prod()

        return np.log(integrate.quad(density, -4, 4)[0])

    def ours(errors=errors, spread=0.3, skill=0.4):
        return likelihood(timings, errors, spread, skill)[:3]

    total, by_log, by_spreads = ours()
    assert total == pytest.approx(player([0.3, -0.2], [0.5]) + player([], [0.1, 0.9]), abs=1e-4)
    step = 1e-6
    moved = [ours(errors - step * axis)[0] for axis in np.eye(5)]
    moved += [ours(spread=0.3 * np.exp(step))[0], ours(skill=0.4 * np.exp(step))[0]]
    assert [*by_log, *by_spreads] == pytest.approx((np.array(moved) - total) / step, abs=2e-3)


def test_those_left_are_faster():
    model = TimeModel(100, (0, 0, 0), 0, 0.3, skill_spread=0.4)
    going, board = Playthroughs(model), [TimeEstimate(np.exp(4.6), 0, 0.5)]
    first, second = (going.play(going.chances(board, np.exp(4.6))) for _ in range(2))
    # Two normals that correlate at r are both below their means with this chance.
    both = 1 / 4 + np.arcsin(0.4**2 / 0.5**2) / (2 * np.pi)
    assert (first, second, going.reach) == pytest.approx((0.5, both / 0.5, both), abs=1e-4)
    assert going.play(going.chances([TimeEstimate(100, 61, 0.5)], 60)) == going.reach == 0


def test_a_tap_that_the_log_can_tell_is_fitted(grades):
    truth, random = TimeModel(40, (0.1, 0.5, 0.8), 0.7, 0.002, 1.5, 0), np.random.default_rng(1)
    timed = [
        Play(grade, truth.estimate(grade).seconds * luck, player=index % 500, board=index)
        for index, grade in enumerate(grades)
        for luck in random.lognormal(0, 0.002, 4)
    ]
    model = tatami.calibrate(timed).model
    found = [model.fixed, *model.sweep, model.tap, model.spread, model.empty_square]
    assert found == pytest.approx([40, 0.1, 0.5, 0.8, 0.7, 0.002, 1.5], rel=0.04)
    assert model.skill_spread < 0.002


def test_taps_never_take_longer_than_players_did(grades):
    quick = replace(TRUTH, fixed=1, empty_square=0, sweep=(0, 0.01, 0.01), tap=0.1)
    random = np.random.default_rng(3)
    plays = [
        Play(grade, quick.estimate(grade).seconds * random.lognormal(0, 0.2)) for grade in grades
    ]
    tap = tatami.calibrate(plays).model.tap
    assert (
        0 < tap < 0.15 and np.mean([play.seconds < tap * play.grade.taps for play in plays]) < 0.02
    )


def test_noise_ranks_nothing(grades):
    random = np.random.default_rng(2)
    noise = [Play(grade, random.uniform(50, 300)) for grade in grades[:200]]
    assert tatami.calibrate(noise).held_out < 0.15


def test_too_few_are_refused_and_an_unmeasured_tier_is_named(grades):
    with pytest.raises(ValueError, match=r"only 4 plays were finished.*at least 5"):
        tatami.calibrate([Play(grade, 100.0 + index) for index, grade in enumerate(grades[:4])])
    with pytest.raises(ValueError, match="only 0 plays were finished"):
        tatami.calibrate([Play(grade, 100, "timeout") for grade in grades])
    fit = tatami.calibrate(
        [Play(grade, 20.0 + grade.difficulty) for grade in grades if not grade.swept[2]]
    )
    assert fit.unmeasured_tiers == (3,)
    assert fit.model.sweep[:2] == pytest.approx((1, 3), rel=0.02)
