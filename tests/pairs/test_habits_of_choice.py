"""Players who scan the board, and players fitted to logged moves."""

from dataclasses import replace
from statistics import fmean

import pytest
import styles
from scipy.stats import spearmanr

import pairs_logic as pairs
from pairs_logic.players.simulating import moves_of_play

# Wins, adds, hints and points in 1,000 plays, as release 3bc4045 gave them.
RELEASED = {
    "random": [720, 3436, 0, 1105440],
    "novice": [462, 4706, 991, 1033490],
    "regular": [678, 3745, 717, 1087340],
    "expert": [715, 3497, 188, 1097060],
    "planner": [916, 2729, 161, 1175470],
}
HARD = ["569184132", "684792414", "753732383"]
NEW_DEALS = [pairs.deal(1000 + seed) for seed in range(16)]


@pytest.mark.parametrize("name", RELEASED)
def test_the_earlier_players_play_as_they_did(name):
    plays = [pairs.simulate(pairs.deal(n), pairs.PLAYERS[name], 200, seed=3) for n in range(5)]
    keys = ("won", "adds_used", "hints_used", "score")
    assert [sum(int(some[key].sum()) for some in plays) for key in keys] == RELEASED[name]


@pytest.mark.parametrize(
    ("weight", "first_of"),
    [
        ("from_top", lambda pair: pair.first),
        ("from_bottom", lambda pair: (-pair.second[0], -pair.second[1])),
        ("from_left", lambda pair: pair.first[1]),
    ],
)
def test_a_strong_weight_always_takes_its_favourite(weight, first_of):
    game = pairs.Game(pairs.deal(4))
    for move in moves_of_play(game.position, pairs.Player(**{weight: 50}), 0, 0):
        if options := {str(pair): first_of(pair) for pair in game.pairs()}:
            assert options[move] == min(options.values())
        game.play(move)


def games_of(*people, count=60):
    return [
        styles.played(people[seed % len(people)], pairs.deal(seed), seed, early=0.05)[0]
        for seed in range(count)
    ]


def real_win_rates(*people):
    return [
        fmean(
            styles.played(people[play % len(people)], deal, f"{index}/{play}", early=0.05)[1]
            for play in range(120)
        )
        for index, deal in enumerate(NEW_DEALS)
    ]


def fitted_win_rates(player):
    return [pairs.simulate(deal, player, 1000)["won"].mean() for deal in NEW_DEALS]


@pytest.mark.parametrize(
    ("style", "habit"), [(styles.from_top, "from_top"), (styles.onward, "onward")]
)
def test_sixty_games_give_a_player_who_finds_the_same_deals_hard(style, habit):
    fit = pairs.fit_player(games_of(style))
    assert max(fit.strengths, key=fit.strengths.get) == habit
    assert fit.player.overlook_diagonal == pytest.approx(1 - styles.SIGHT["diagonal"], abs=0.06)
    assert fit.player.overlook_wrap == pytest.approx(1 - styles.SIGHT["wrap"], abs=0.1)
    assert fit.guessed > 2 * fit.by_chance
    real, fitted = real_win_rates(style), fitted_win_rates(fit.player)
    assert spearmanr(real, fitted).statistic > 0.85
    assert fmean(abs(one - other) for one, other in zip(real, fitted, strict=True)) < 0.07


def test_a_log_of_several_people_predicts_their_win_rate():
    people = styles.from_top, styles.near, styles.at_random, styles.from_bottom
    fit = pairs.fit_player(games_of(*people, count=160))
    real = fmean(real_win_rates(*people))
    assert fmean(fitted_win_rates(fit.player)) == pytest.approx(real, abs=0.07)


def test_a_log_that_is_won_far_more_often_than_its_choices_explain_is_met():
    games = [styles.played(styles.at_random, pairs.deal(seed), seed) for seed in range(120)]
    fit = pairs.fit_player([game for index, (game, won) in enumerate(games) if won or index < 60])
    assert fit.predicted_wins + 0.09 < fit.observed_wins
    assert fit.steered_wins == pytest.approx(fit.observed_wins, abs=0.03)
    assert not fit.misses_wins
    assert pairs.fit_player([game for game, won in games if won]).misses_wins


def test_too_few_games_are_refused():
    with pytest.raises(ValueError, match="at least 10 games, not 9"):
        pairs.fit_player(games_of(styles.near, count=9))


def test_a_line_is_found_where_the_complete_search_gives_up():
    deal = pairs.Position.of(HARD, rules=replace(pairs.Rules(), diagonals=False))
    line = pairs.solve(deal, budget=200_000)
    game, fault = pairs.replay(deal, line.moves)
    assert (game.status, fault, line.moves.count("add")) == ("cleared", None, line.min_adds)


def test_a_deal_shares_its_fingerprint_with_just_its_renamed_copies():
    def key(row):
        return pairs.fingerprint(pairs.Position.of([row]))

    assert key("1925583") == key("3745569") != key("1925523")
    assert key("1155") != key("5511") != key("5519")
