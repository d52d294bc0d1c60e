"""Curves as games shape them, and an audience that is fitted to moves."""

import pytest
import styles

import pairs_logic as pairs
from noguess.configuration import parse

EASY_FLAG = "level 3 is clearly easier"
FAIR = '[pairs.levels]\n1 = { win_rate = "0.5-0.65", player = ["regular", "scanner"] }'


def test_every_fifth_level_overrides_the_range_that_it_lies_in():
    deals = {"5-10/5": {"squares": 20}, "1-12": {"squares": 30}}
    boards = {"5-10/5": {"clock": 20}, "1-12": {"clock": 30}}
    config = parse({"pairs": {"levels": deals}, "tatami": {"levels": boards}})
    wanted = [30, 30, 30, 30, 20, 30, 30, 30, 30, 20, 30, 30]
    assert [config.deal_targets[level].squares for level in range(1, 13)] == wanted
    assert [config.schedule[level].clock for level in range(1, 13)] == wanted


@pytest.mark.parametrize("key", ["5/5", "1-9/0", "1-9/", "1-9/x"])
def test_a_step_needs_a_range_and_a_size(key):
    with pytest.raises(ValueError, match="expected levels such as"):
        parse({"pairs": {"levels": {key: {"squares": 20}}}})


def test_a_level_can_be_fair_to_two_players(noguess, save):
    save(FAIR, "c.toml")
    [made] = noguess("pairs generate --level 1 --config c.toml").results
    for name in ("regular", "scanner"):
        plays = pairs.simulate(pairs.Position.of(made["rows"]), pairs.PLAYERS[name], 4000, seed=9)
        assert 0.48 < plays["won"].mean() < 0.67
    assert noguess("pairs check --config c.toml", save([made])).status == 0


def test_a_deal_that_suits_only_one_of_two_players_fails(noguess, save):
    def wins(deal, name):
        return pairs.simulate(deal, pairs.PLAYERS[name], 500, seed=9)["won"].mean()

    deals = map(pairs.deal, range(300))
    deal = next(
        one for one in deals if 0.54 < wins(one, "regular") < 0.62 < 0.8 < wins(one, "scanner")
    )
    path = save([{"level": 1, "rows": deal.rows}])
    [result] = noguess("pairs check --format jsonl --config", save(FAIR, "c.toml"), path).results
    assert result["faults"] == ["off-win-rate"]
    assert "scanner" in result["reason"] and "regular" not in result["reason"]


def test_adds_used_can_be_a_target(noguess, save):
    save('[pairs.levels]\n1 = { adds_used = "2-2.5" }', "c.toml")
    [made] = noguess("pairs generate --level 1 --config c.toml").results
    plays = pairs.simulate(pairs.Position.of(made["rows"]), pairs.PLAYERS["regular"], 4000, seed=9)
    assert 2 < plays["adds_used"].mean() < 2.5
    save('[pairs.levels]\n1 = { adds_used = "4-4.5" }', "c.toml")
    [result] = noguess("pairs check --format jsonl --config c.toml", save([made])).results
    assert result["faults"] == ["off-adds-used"]


def test_a_renamed_repeat_is_flagged(noguess, save):
    rows = pairs.deal(1).rows
    renamed = [row.translate(str.maketrans("1928", "8219")) for row in rows]
    deals = [rows, pairs.deal(2).rows, renamed]
    path = save([{"id": f"d{n}", "level": n, "rows": deal} for n, deal in enumerate(deals, 1)])
    levels = noguess("pairs levels --plays 20 --format jsonl", path).results
    assert [level["repeats"] for level in levels] == [[], [], [{"id": "d3", "of": "d1"}]]


def test_an_easy_level_is_flagged_only_if_the_config_did_not_ask_for_it(noguess, save):
    save(
        '[pairs.levels]\n1-4 = { win_rate = "0.45-0.55" }\n3 = { win_rate = "0.85-0.95" }', "c.toml"
    )
    noguess("pairs generate --level 1-4 --config c.toml --out deals.jsonl")
    assert EASY_FLAG in noguess("pairs levels deals.jsonl").out
    assert EASY_FLAG not in noguess("pairs levels deals.jsonl --config c.toml").out


def test_a_dip_that_the_config_asks_for_is_not_flagged_in_tatami(noguess, save):
    levels = '5-7 = { difficulty = "hard" }\n6 = { difficulty = "easy" }'
    save(f"[tatami.levels]\n{levels}", "c.toml")
    noguess("tatami generate --level 5-6 --count 8 --config c.toml --out boards.jsonl")
    plain, asked = (
        noguess(f"tatami levels boards.jsonl --format jsonl {flags}").results[1]["flags"]
        for flags in ("", "--config c.toml")
    )
    assert (plain, asked) == (["dip"], [])


def test_deals_with_no_level_are_given_none(noguess, save, tmp_path):
    path = save([{"rows": pairs.deal(seed).rows} for seed in range(30)])
    [only] = noguess("pairs levels --plays 20 --format jsonl", path).results
    assert (only["level"], only["deals"]) == (None, 30)
    noguess("report --plays 20 --out report", path)
    assert "from level" not in (tmp_path / "report/summary.md").read_text("utf-8")


def test_score_gives_each_player_its_own_difficulty_and_says_who_disagrees(noguess, save):
    path = save([{"rows": pairs.deal(seed).rows} for seed in range(30)])
    ran = noguess("pairs score --format jsonl", path)
    assert "scanner and regular players disagree on which deals are hard" in ran.err
    plays = pairs.simulate(pairs.deal(0), pairs.PLAYERS["novice"], 4000, seed=9)
    costs = [
        10 * (max(play["adds_used"], 5 * (not play["won"])) + play["hints_used"])
        + 50 * (not play["won"])
        for play in plays
    ]
    novice = ran.results[0]["players"]["novice"]
    assert novice["cost"] == pytest.approx(sum(costs) / 4000, abs=4)
    table = noguess("pairs score --player all", path).out
    assert f"novice    {novice['cost']:.1f}" in table


def test_a_hint_is_a_pair_whenever_one_keeps_the_least_adds(noguess, save):
    deals = list(pairs.generate(200, opening_pairs=(1, 3)))
    opening = [deal for deal in deals if pairs.solve(deal).moves[0] == "add"]
    hints = noguess("pairs hint --format jsonl", save([{"rows": d.rows} for d in opening])).results
    assert any(hint["best"] != "add" for hint in hints)
    for deal, hint in zip(opening, hints, strict=True):
        after = {
            str(pair): pairs.solve(pairs.replay(deal, [str(pair)])[0].position).min_adds
            for pair in pairs.Game(deal).pairs()
        }
        keeping = [pair for pair, adds in after.items() if adds == hint["min_adds"]]
        assert hint["best"] in (keeping or ["add"])


def test_an_audience_fitted_to_moves_is_an_ordinary_player(noguess, save):
    games = [styles.played(styles.from_top, pairs.deal(seed), seed)[0] for seed in range(30)]
    log = save([{"rows": game.position.rows, "moves": game.moves} for game in games], "log.jsonl")
    ran = noguess("pairs calibrate --out fit.toml --log", log)
    assert "It strongly prefers pairs that come first from the top" in ran.err
    deals = save([{"rows": pairs.deal(99).rows}])
    varied = "pairs compare --vary adds=1,5 --player audience --config fit.toml --format jsonl"
    one, five = noguess(varied, deals).results
    assert one["player"] == "audience" and one["win_rate"] < five["win_rate"]


def logged(count):
    games = [styles.played(styles.from_top, pairs.deal(seed), seed) for seed in range(count)]
    return [{"rows": game.position.rows, "moves": game.moves, "won": won} for game, won in games]


def test_a_game_that_ends_otherwise_than_logged_is_refused(noguess, save):
    ran = noguess("pairs calibrate --log", save([game | {"won": True} for game in logged(12)]))
    assert ran.status == 2 and "has it as won, but its moves leave it lost" in ran.err


def test_copies_of_a_game_count_once(noguess, save):
    ran = noguess("pairs calibrate --log", save(logged(1) * 60))
    assert ran.status == 2 and "at least 10 games, not 1" in ran.err


def test_games_that_were_quit_do_not_make_the_audience_a_winner(noguess, save):
    games = [game if game["won"] else game | {"moves": game["moves"][:-3]} for game in logged(30)]
    ran = noguess("pairs calibrate --log", save(games))
    unfinished = sum(not game["won"] for game in games)
    assert ran.status == 0 and f"{unfinished} of the games are unfinished" in ran.err
    assert "leaves_pairs was set" not in ran.err
