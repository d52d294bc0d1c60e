"""Pairs commands: players as data, the audience, targets, reviews and farming."""

import tomllib

import pytest
from samples import DEAL

import pairs_logic as pairs
from noguess.configuration import parse
from noguess.configuration.text import config_text
from noguess.writing.figures import difficulty_text

KID = '[pairs.players.kid]\nlike = "novice"\nlook_ahead = 0.5'


def test_a_config_adds_a_player_and_commands_pick_it(noguess, save):
    config, file = save(KID, "kid.toml"), save([{"rows": DEAL, "level": level} for level in (1, 2)])
    settings = parse(tomllib.loads(KID))
    assert settings.players["kid"].overlook_wrap == 0.8
    assert parse(tomllib.loads(config_text(settings))) == settings
    flags = f"{file} --plays 20 --format jsonl --config {config}"
    everyone = noguess(f"pairs score {flags}").results[0]
    assert list(everyone["players"]) == [*pairs.PLAYERS, "kid"]
    picked = noguess(f"pairs score {flags} --player kid").results[0]
    assert picked == everyone | {"players": {"kid": everyone["players"]["kid"]}}
    assert list(noguess(f"pairs levels {flags} --player kid").results[0]["players"]) == ["kid"]
    compared = noguess(f"pairs compare {flags} --player kid --vary starting_hints=1,2").results
    assert [result["player"] for result in compared] == ["kid"] * 2
    assert "'kids' isn't one of" in noguess(f"pairs score {flags} --player kids").err
    with pytest.raises(ValueError, match="did you mean regular"):
        parse({"pairs": {"players": {"regualr": {}}}})


def test_planning_stands_beside_the_tips(noguess, save):
    ran = noguess(
        "pairs compare --vary without_tip=all --format jsonl --player regular,planner",
        save([{"rows": DEAL}]),
    )
    gained, lost = ran.results[5], ran.results[11]
    assert (gained["setting"], lost["value"]) == ("look_ahead", "look_ahead")
    assert gained["win_rate_difference_interval"][0] > 0 > lost["win_rate_difference_interval"][1]


def test_compare_varies_the_hints_earned_over_a_series(noguess, save):
    """This player spends a hint on each of the three pairs while it has one."""
    blind = save("[pairs.players.blind]\noverlook_adjacent = 0.99\noverlook_gap = 0.99", "c.toml")
    file = save([{"rows": ["112233"], "adds_left": 0, "level": level} for level in (1, 2, 3)])
    ran = noguess(
        "pairs compare --vary hints_earned=0,2 --player blind --format jsonl --config", blind, file
    )
    assert [result["hints_used"] for result in ran.results] == pytest.approx(
        [1 / 3, 5 / 3], abs=0.01
    )


def test_compare_shows_which_rule_stops_farming(noguess, save):
    ran = noguess(
        "pairs compare --vary adds=5,2 --plays 4 --player random --format jsonl",
        save([{"rows": DEAL}]),
    )
    assert [result["best_score"] for result in ran.results] == [14_100, 900 + 800 + 500]


def test_the_best_line_replays(noguess, save):
    solved = noguess("pairs solve --for score --format jsonl", save([{"rows": DEAL}]))
    assert [solved.results[0][key] for key in ("score", "score_bound", "proven")] == [
        14_100,
        14_100,
        True,
    ]
    replayed = noguess("pairs replay --strict --format jsonl", save(solved.out))
    assert (replayed.status, replayed.results[0]["score"]) == (0, 14_100)


def test_review_draws_the_move_that_lost(noguess, save):
    games = [
        {"rows": ["211", "211"], "columns": 3, "adds_left": 0, "moves": ["r1c2-r1c3", "r2c2-r2c3"]},
        {"rows": ["121121"], "adds_left": 1, "moves": ["r1c3-r1c4", "r1c2-r1c5", "r1c1-r1c6"]},
        {"rows": ["12"], "adds_left": 0, "moves": []},
        {"rows": ["12"], "moves": ["r1c1-r1c2"]},
    ]
    position = pairs.Position.of(DEAL, 1)
    lost = next(
        moves
        for index in range(99)
        if (moves := pairs.players.simulating.moves_of_play(position, pairs.Player(), 0, index))
        and pairs.replay(position, moves)[0].status == "lost"
    )
    file = save([*games, {"rows": DEAL, "adds_left": 1, "moves": lost}])
    ran = noguess("pairs review --format jsonl", file)
    assert [(result["status"], result["winnable"]) for result in ran.results] == [
        ("open", True), ("cleared", True), ("lost", False), ("illegal", None), ("lost", True),
    ]  # fmt: skip
    assert [result["fatal_move"] for result in ran.results[:4]] == [None] * 4 and ran.status == 1
    move, instead = ran.results[4]["fatal_move"], ran.results[4]["instead"]
    assert pairs.replay(position, [*lost[: move - 1], *instead])[0].status == "cleared"
    text = noguess("pairs review", file).out
    assert (
        f"move {move} ({lost[move - 1]}) lost it" in text and f"{instead[0]} would have won" in text
    )


def test_the_config_sets_targets_by_level(noguess, save):
    config = save(
        '[pairs.levels]\n1-2 = { squares = 29, adds = 3 }\n2 = { opening_pairs = "1-3" }', "c.toml"
    )
    made = noguess("pairs generate --level 1-2 --config", config).results
    assert [(len("".join(deal["rows"])), deal["adds_left"]) for deal in made] == [(29, 3)] * 2
    assert 1 <= len(pairs.Game(pairs.Position.of(made[1]["rows"])).pairs()) <= 3
    printed = noguess("config --config", config).out
    assert noguess("config --config", save(printed, "again.toml")).out == printed
    assert (
        "--win-rate: expected LOW-HIGH from 0 to 1"
        in noguess("pairs generate --win-rate 40-50").err
    )


def test_a_fitted_config_gives_the_audience(noguess, save):
    deals = [pairs.deal(index) for index in range(25)]
    file = save(
        [
            {"id": index, "rows": deal.rows, "level": 1 + index % 2}
            for index, deal in enumerate(deals)
        ]
    )
    plays = [
        (index, play)
        for index, deal in enumerate(deals)
        for play in pairs.simulate(deal, pairs.PLAYERS["novice"], 12, seed=4)
    ]
    lines = [
        "id,won,adds,hints",
        *(f"{deal},{p['won']},{p['adds_used']},{p['hints_used']}" for deal, p in plays),
    ]
    log = save("\n".join([*lines, "1,1,many,1"]), "log.csv")
    assert noguess("pairs calibrate --plays 40 --log", log, file).status == 2
    ran = noguess("pairs calibrate --plays 40 --skip-bad-rows --log", log, file)
    assert ran.status == 0 and "log.csv:302: adds" in ran.err and "guessing the mean" in ran.err
    flags = f"{file} --plays 40 --format jsonl --config {save(ran.out, 'fit.toml')}"
    scored = noguess(f"pairs score {flags}")
    wins = [result["players"]["audience"]["win_rate"] for result in scored.results]
    assert sum(wins) / 25 == pytest.approx(sum(play["won"] for _, play in plays) / 300, abs=0.002)
    fitted_range = tomllib.loads(ran.out)["pairs"]["audience"]["predicted_wins"]
    assert fitted_range == pytest.approx([min(wins), max(wins)], abs=0.002)
    assert "fitted to 300 plays" in scored.err and "measured on people" not in scored.err
    assert "agrees with regular on which of 25 deals" in scored.err
    levels = noguess(f"pairs levels {flags} --player audience")
    first, second = (result["players"]["audience"] for result in levels.results)
    assert (
        first["win_rate"] == second["reach_chance"] == pytest.approx(sum(wins[::2]) / 13, abs=1e-3)
    )
    assert "The audience player wins" in levels.err
    hopeless, other = (
        save([{"rows": ["12"], "adds_left": 0}], "no.jsonl"),
        save("pairs.rules.adds = 4", "4.toml"),
    )
    lost = noguess("pairs score --format jsonl --config fit.toml --strict", hopeless).results[0]
    assert lost["players"]["audience"]["win_rate_interval"] == [0, 0]
    assert "fitted with" not in scored.err
    easy = save([{"rows": ["11"]}], "11.jsonl")
    assert "easier than any" in noguess("pairs score --config fit.toml", easy).err
    stale = noguess("pairs score --format jsonl --config fit.toml --config", other, easy)
    assert "differ from those that the audience" in stale.err
    assert list(stale.results[0]["players"]) == list(pairs.PLAYERS)
    few = noguess("pairs calibrate --log", save("\n".join(lines[:50]), "few.csv"), file)
    assert (few.status, "too few" in few.err) == (2, True)


def test_words_that_were_wrong(noguess, save):
    assert (
        "1 deal: 1 proved to have none"
        in noguess("pairs solve", save([{"rows": ["12"], "adds_left": 0}])).err
    )
    assert "1 with none found" in noguess("pairs solve --budget 0", save([{"rows": DEAL}])).err
    assert (
        "1 and 9, one above the other"
        in noguess("pairs hint --columns 2", save([{"rows": ["12", "93"]}])).out
    )
    shown = [
        difficulty_text(pairs.Estimate(value, value - 1, value + 1))
        for value in (47.98, 47.9, 48.02)
    ]
    assert shown == ["47.98 ±1.00", "47.9 ±1.0", "48.0 ±1.0"]
