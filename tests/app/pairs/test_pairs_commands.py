import pytest
from samples import DEAL

HOPELESS = {"id": "hopeless", "rows": ["1212"], "adds_left": 0}


def test_solve_pipes_into_replay(noguess, save):
    solved = noguess("pairs solve --format jsonl", save([{"rows": DEAL}, HOPELESS]))
    assert [(result["min_adds"], result["proven"]) for result in solved.results] == [
        (1, True),
        (None, True),
    ]
    replayed = noguess("pairs replay --format jsonl", save(solved.out))
    assert [result["status"] for result in replayed.results] == ["cleared", "lost"]
    assert replayed.results[0]["score"] == solved.results[0]["score"]
    assert (solved.status, replayed.status) == (1, 0)


def test_solve_walks_through_and_tells_none_exists_from_none_found(noguess, save):
    deals = save([{"rows": DEAL}, HOPELESS])
    assert "the board is cleared" in noguess("pairs solve", deals).out
    short = noguess("pairs solve --budget 3", deals).out
    assert "none found within the budget" in short
    assert "no line exists" in short


def test_hint_follows_the_moves(noguess, save):
    records = [
        {"rows": ["15512"], "moves": ["r1c2-r1c3"]},
        {"rows": ["12"], "moves": ["r1c1-r1c2"]},
        HOPELESS,
    ]
    ran = noguess("pairs hint --format jsonl", save(records))
    assert (ran.results[0]["connections"], ran.results[0]["alone"]) == (
        {"r1c1-r1c4": "gap"},
        ["r1c5"],
    )
    assert [result["status"] for result in ran.results] == ["open", "illegal", "lost"]
    assert [bool(result["best"]) for result in ran.results] == [True, False, False]
    assert "Best: " in noguess("pairs hint input.jsonl").out


def test_a_score_depends_on_the_board_and_seed_alone(noguess, save):
    deals = save([{"id": "x", "rows": DEAL}, {"rows": ["1234"]}, {"id": "y", "rows": DEAL}])
    one, other, reseeded = (
        noguess(f"pairs score --plays 50 --format jsonl {more}", deals)
        for more in ("--jobs 1", "--jobs 3", "--seed 1")
    )
    assert one.out == other.out != reseeded.out
    assert one.results[0] | {"id": "y"} == one.results[2]
    regular = one.results[0]["players"]["regular"]
    cost = 10 * regular["adds_used"] + 10 * regular["hints_used"] + 50 * (1 - regular["win_rate"])
    assert one.results[0]["difficulty"] == pytest.approx(cost)


@pytest.mark.parametrize("command", ["score", "levels", "compare --vary adds=1,2"])
@pytest.mark.parametrize("form", ["table", "jsonl", "csv"])
def test_players_are_called_simulated(noguess, save, command, form):
    ran = noguess(f"pairs {command} --plays 20 --format {form}", save([{"rows": DEAL, "level": 1}]))
    assert ran.status == 0
    assert "simulated" in ran.out


def test_levels_multiply_the_chances(noguess, save):
    deals = save(noguess("pairs generate --level 1-3 --count 2").out)
    first, second, third = noguess("pairs levels --plays 100 --format jsonl", deals).results
    wins = [result["players"]["regular"]["win_rate"] for result in (first, second)]
    assert third["reach_chance"] == pytest.approx(wins[0] * wins[1], rel=1e-3)
    assert first["hints_in_hand"] == 1 < second["hints_in_hand"]


def test_a_varied_rule_wins_over_the_record(noguess, save):
    ran = noguess(
        "pairs compare --vary adds=0,5 --plays 100 --format jsonl",
        save([{"rows": DEAL, "adds_left": 5}]),
    )
    none, five = ran.results[:2]
    assert (len(ran.results), none["win_rate"], five["win_rate_difference"]) == (
        2 * 6,
        0,
        five["win_rate"],
    )
    assert five["win_rate_difference_interval"][0] > 0


@pytest.mark.parametrize(
    ("vary", "status"),
    [
        ("check_wrap=on,off", 0),
        ("without_tip=all", 0),
        ("columns=9,7", 0),
        ("add_when=any-time,no-pair", 0),
        ("diagonals=on,off", 0),
        ("adds=3", 2),
        ("adds=3,x", 2),
        ("adds=3,15", 2),
        ("luck=1,2", 2),
        ("check_wrap=1,2", 2),
    ],
)
def test_what_can_be_varied(noguess, save, vary, status):
    assert (
        noguess(f"pairs compare --plays 5 --vary {vary}", save([{"rows": DEAL}])).status == status
    )


def test_the_config_reaches_every_command(noguess, save):
    config = save(
        "[pairs]\nplays = 60\n[pairs.rules]\ncolumns = 7\nrows = 4\nadds = 3\n"
        '[pairs.levels]\n2 = { difficulty = "0-75" }',
        "c.toml",
    )
    made = noguess("pairs generate --level 1-2 --count 2 --config", config)
    assert {
        (len(result["rows"]), len(result["rows"][0]), result["adds_left"])
        for result in made.results
    } == {(4, 7, 3)}
    scores = noguess("pairs score --format jsonl --config", config, save(made.out)).results
    assert all(score["difficulty"] <= 75 and score["plays"] == 60 for score in scores[2:])
    assert "has 7 columns, but --columns" in noguess("pairs solve input.jsonl --columns 9").out
