from dataclasses import replace

import numpy as np
import pytest

import pairs_logic as pairs
from noguess_core.statistics.numerics import spearman
from pairs_logic import PLAYERS, Performance, Player, Position, Rules, deal, simulate

BLIND = Player(0.99, 0.99, 0.99, 0.99)


def over_deals(player, deals, plays=1):
    return Performance.of(
        np.concatenate([simulate(deal(seed), player, plays) for seed in range(deals)])
    )


@pytest.mark.parametrize(
    ("opening_adds", "deals", "figures"),
    [
        (0, 12_000, {"win_rate": 0.730, "adds_used": 3.32, "score": 1123}),
        (1, 3000, {"win_rate": 0.70, "score": 1454}),
        (3, 1000, {"win_rate": 0.33, "score": 3577}),
        (5, 200, {"win_rate": 0.027, "score": 12_793}),
    ],
)
def test_the_random_player_reproduces_the_known_figures(opening_adds, deals, figures):
    result = over_deals(Player(opening_adds=opening_adds), deals)
    for name, known in figures.items():
        value, low, high = getattr(result, name)
        assert abs(value - known) < 0.75 * (high - low)  # three standard errors


def test_win_rate_rises_with_skill():
    novice, regular, expert = (
        over_deals(PLAYERS[name], 200, 40).win_rate for name in ("novice", "regular", "expert")
    )
    assert novice.high < regular.low
    assert regular.high < expert.low


def test_two_seeds_rank_deals_alike():
    regular = {"regular": PLAYERS["regular"]}
    ranks = [
        np.array(
            [pairs.score(deal(index), regular, seed=seed).difficulty.value for index in range(200)]
        )
        for seed in (1, 2)
    ]
    assert 0.9 <= spearman(*ranks) < 1


def test_one_who_sees_nothing_spends_a_hint_then_an_add_then_looks_again():
    def spent(adds, hints, **rules):
        plays = simulate(Position.of(["55"], adds, hints, Rules(**rules)), BLIND, 200)
        assert plays["won"].all()
        return [round(plays[key].mean()) for key in ("hints_used", "adds_used", "ran_out")]

    assert [spent(1, 1), spent(1, 0), spent(0, 0)] == [[1, 0, 0], [0, 1, 1], [0, 0, 1]]
    assert spent(1, 0, add_when="no-pair") == [0, 0, 1]


@pytest.mark.parametrize("spent", [False, True])
def test_a_hint_with_no_pair_follows_the_rule(spent):
    position = Position.of(["5"], 1, 9, Rules(idle_hint_spent=spent))
    assert set(simulate(position, Player(overlook_wrap=0.5), 20)["hints_used"]) == {spent}


@pytest.mark.parametrize("tip", pairs.players.player.TIPS)
def test_each_tip_changes_play_and_a_variant_equal_to_the_baseline_differs_by_nothing(tip):
    player = PLAYERS["regular"]
    variants = [(deal(1), variant) for variant in (player, player, replace(player, **{tip: 0}))]
    _, same, other = pairs.compare([pairs.trial(variants, plays=200)])
    assert same.differences["score"] == (0, 0, 0)
    assert other.differences["score"].value == pytest.approx(
        other.means["score"].value - same.means["score"].value
    )
    assert other.differences["score"].value


def test_hints_are_carried_over_and_earned():
    easy, hopeless = Position.of(["55"], rules=Rules(hints_earned=2)), Position.of(["12"], 0)
    stages = list(pairs.play_series([[easy], [easy], [hopeless], [easy]], BLIND, plays=400))
    assert [round(stage.hints_in_hand.value) for stage in stages[:3]] == [1, 2, 3]
    assert [stage.reach.value for stage in stages] == [1, 1, 1, 0]
    assert stages[3].reach.high > 0
    assert stages[3].performance is None


def test_generated_deals_are_in_band_and_an_unreachable_band_ends(monkeypatch):
    for position in pairs.generate(2, difficulty=(45, 52), seed=3):
        assert all(45 <= pairs.score(position, seed=seed).difficulty.value <= 52 for seed in (0, 3))
    monkeypatch.setattr(pairs.making.dealing, "PATIENCE", 100)
    with pytest.raises(pairs.UnreachableTarget, match="had difficulty"):
        next(pairs.generate(difficulty=(0, 1), squares=5))
    with pytest.raises(pairs.UnreachableTarget, match="no clearing line"):
        next(pairs.generate(rules=Rules(adds=0)))


def test_a_deal_that_cannot_be_won_is_never_easy():
    assert pairs.score(Position.of(["12"], 0), plays=10).band == "fiendish"


def test_the_planner_wins_nearly_always_and_finds_other_deals_hard():
    assert over_deals(PLAYERS["planner"], 300, 10).win_rate.low > 0.93
    scores = [pairs.score(deal(index), plays=100) for index in range(60)]
    agreement = pairs.agreement(scores)
    costs = [
        np.array([score.players[name].difficulty.value for score in scores]) for name in PLAYERS
    ]
    assert agreement["planner"].value == pytest.approx(spearman(costs[2], costs[4]))
    assert agreement["planner"].value < agreement["expert"].low


@pytest.mark.parametrize(
    "target",
    [
        {"win_rate": (0.9, 1)},
        {"win_rate": (0.15, 0.3)},
        {"win_rate": (0.4, 0.6), "squares": 31, "opening_pairs": (2, 6)},
        {"win_rate": (0.6, 0.8), "squares": 20, "winner": PLAYERS["planner"]},
    ],
)
def test_a_steered_deal_meets_its_targets_under_another_seed(target):
    position = next(pairs.generate(**target))
    wins = simulate(position, target.get("winner", PLAYERS["regular"]), 2000, seed=99)["won"].mean()
    low, high = target.get("opening_pairs", (1, 999))
    assert target["win_rate"][0] <= wins <= target["win_rate"][1]
    assert low <= len(pairs.Game(position).pairs()) <= high
    assert len(position.cells) == target.get("squares", 45) and pairs.solve(position).found


def test_an_audience_unlike_our_players_is_predicted_on_new_deals():
    strangers = [
        Player(0.2, 0.2, 0.7, 0.95, look_ahead=0.6, impatience=0.3),
        Player(0, 0.4, 0.1, 0.1, 1),
    ]
    sparse = (deal for n in (3, 8, 15, 28) for deal in pairs.generate(25, opening_pairs=(n, n + 3)))
    deals = np.random.default_rng(0).permutation(list(sparse)).tolist()
    scores = {deal: pairs.score(deal, plays=100) for deal in deals}
    log = [
        pairs.LoggedPlay(deal, play["won"], play["adds_used"], play["hints_used"])
        for deal in deals[:60]
        for player in strangers
        for play in simulate(deal, player, 10, seed=1)
    ]
    fit = pairs.calibrate(log, scores)
    truth = np.array(
        [np.mean([simulate(deal, p, 400, seed=2)["won"] for p in strangers]) for deal in deals[60:]]
    )
    predicted = np.array([fit.audience.predict(scores[deal])["win_rate"] for deal in deals[60:]])
    assert len(log) == fit.audience.fitted_to == 1200
    assert np.abs(predicted[:, 0] - truth).mean() < min(
        0.06, np.abs(truth - truth.mean()).mean() / 2
    )
    assert np.mean((predicted[:, 1] <= truth) & (truth <= predicted[:, 2])) > 0.8
    assert all(check.error < check.error_of_mean for check in fit.checks.values())
    with pytest.raises(ValueError, match="199 plays of 10 deals are too few"):
        pairs.calibrate(log[:199], scores)
