import tomllib
from itertools import product
from random import Random

import pytest

import pairs_logic as pairs
from pairs_logic import AddWhen, CopiesStart, Game, Rules


def indexes(pair):
    return [9 * (row - 1) + column - 1 for row, column in (pair.first, pair.second)]


def logged(rules, count=25, as_numbers=False):
    """Games of a player who sometimes adds early, where the rules allow that."""
    for seed in range(count):
        deal, random, moves = pairs.deal(seed, rules, 21), Random(seed), []
        game = Game(deal)
        while game.status == "open":
            options = game.pairs()
            is_early = rules.add_when == "any-time" and game.adds_left and random.random() < 0.05
            move = "add" if is_early or not options else random.choice(options)
            game.play(move)
            moves.append(indexes(move) if as_numbers and move != "add" else str(move))
        yield {
            "id": seed,
            "rows": deal.rows,
            "moves": moves,
            "score": game.score,
            "status": game.status,
        }


@pytest.mark.parametrize("values", list(product(CopiesStart, AddWhen, [True, False])))
def test_each_combination_is_recovered(noguess, save, values):
    true = dict(zip(("copies_start", "add_when", "short_row_pays"), values, strict=True))
    log = save(list(logged(Rules(**true), as_numbers=true["short_row_pays"])))
    ran = noguess("pairs replay --find-rules", log)
    if true["add_when"] == "no-pair":  # such games are legal either way
        assert "add_when: the log can't tell any-time from no-pair" in ran.out
        del true["add_when"]
    assert (ran.status, tomllib.loads(ran.out)["pairs"]["rules"]) == (0, true)
    again = noguess("pairs replay --config", save(ran.out, "found.toml"), log)
    assert (again.status, "--find-rules" in again.err) == (0, False)


def test_plain_replay_fails_a_game_that_ends_otherwise_and_points_to_it(noguess, save):
    games = list(logged(Rules(short_row_pays=False)))
    differing = sum(
        pairs.replay(pairs.Position.of(game["rows"]), game["moves"])[0].score != game["score"]
        for game in games
    )
    ran = noguess("pairs replay --strict", save(games))
    assert (ran.status, f"{differing} not ending as logged" in ran.err) == (1, True)
    assert "noguess pairs replay input.jsonl --find-rules" in ran.err
    ran = noguess("pairs replay", save(list(logged(Rules(copies_start="new-row")))))
    assert (ran.status, "--find-rules" in ran.err) == (1, True)


def test_the_first_game_that_nothing_explains_is_named(noguess, save):
    games = list(logged(Rules(), 6))
    games[3]["score"] += 1
    ran = noguess("pairs replay --find-rules", save(games))
    assert (ran.status, ran.out, "explains game 3." in ran.err) == (1, "", True)
    mixed = [*logged(Rules(), 6), *logged(Rules(copies_start="new-row"), 6)]
    assert "different versions" in noguess("pairs replay --find-rules", save(mixed)).err
