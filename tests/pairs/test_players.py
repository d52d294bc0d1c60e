from dataclasses import replace

import numpy as np
import pytest

import pairs_logic as pairs
from pairs_logic import PLAYERS, Performance, Player, Position, Rules, deal, simulate
from tatami_logic.calibration import spearman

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
        np.array([pairs.score(deal(at), regular, seed=seed).difficulty.value for at in range(200)])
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


@pytest.mark.parametrize("tip", pairs.players.TIPS)
def test_each_tip_changes_play_and_a_variant_equal_to_the_baseline_differs_by_nothing(tip):
    player = PLAYERS["regular"]
    variants = [(deal(1), each) for each in (player, player, replace(player, **{tip: 0}))]
    _, same, other = pairs.compare([pairs.trial(variants, plays=200)])
    assert same.differences["score"] == (0, 0, 0)
    assert other.differences["score"].value == pytest.approx(
        other.means["score"].value - same.means["score"].value
    )
    assert other.differences["score"].value


def test_hints_are_carried_over_and_earned():
    easy, hopeless = Position.of(["55"], rules=Rules(hints_earned=2)), Position.of(["12"], 0)
    stages = list(pairs.play_series([[easy], [easy], [hopeless], [easy]], BLIND, plays=400))
    assert [round(each.hints_in_hand.value) for each in stages[:3]] == [1, 2, 3]
    assert [each.reach.value for each in stages] == [1, 1, 1, 0]
    assert stages[3].reach.high > 0
    assert stages[3].performance is None


def test_generated_deals_are_in_band_and_an_unreachable_band_ends():
    for position in pairs.generate(2, difficulty=(45, 52), seed=3):
        assert all(45 <= pairs.score(position, seed=seed).difficulty.value <= 52 for seed in (0, 3))
    with pytest.raises(pairs.UnreachableTarget, match="had difficulty"):
        next(pairs.generate(difficulty=(0, 1)))
    with pytest.raises(pairs.UnreachableTarget, match="no clearing line"):
        next(pairs.generate(rules=Rules(adds=0)))


def test_a_deal_that_cannot_be_won_is_never_easy():
    assert pairs.score(Position.of(["12"], 0), plays=10).band == "fiendish"
