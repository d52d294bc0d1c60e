"""The settings for hints and retries, against the plain game played out in every way."""

from collections import Counter
from dataclasses import replace
from functools import cache

import numpy as np
import pytest
from effort import examples
from hypothesis import assume, given
from hypothesis import strategies as st
from pytest import approx
from samples import positions

import pairs_logic as pairs
from pairs_logic import Game, HintShows, Player, Position, Rules

NEARLY_BLIND = Player(0.99, 0.99, 0.99, 0.99)
HALF_BLIND = Player(0.5, 0.5, 0.5, 0.5)


@examples(60)
@given(positions(10, 1), st.sampled_from([HintShows.FIRST, HintShows.MOST_PAIRS]))
def test_a_player_who_lives_on_hints_follows_the_plain_games(position, shows):
    position = replace(position, hints_left=200, rules=replace(position.rules, hint_shows=shows))
    game, spent = Game(position), 0
    assume(len(game.pairs()) > 1)
    while game.status == "open":
        options = game.pairs()
        left = [len(game.after(pair).pairs()) * (shows == "most-pairs") for pair in options]
        spent += bool(options or position.rules.idle_hint_spent)
        assert game.hint() == (options[left.index(max(left))] if options else None)
        game.play(game.hinted() or "add")
    played = pairs.simulate(position, NEARLY_BLIND, 200)
    endings = Counter(zip(played["score"], played["hints_used"], strict=True))
    assert (
        endings.most_common(1)[0][0] == (game.score, spent) == (game.score, 200 - game.hints_left)
    )


@cache
def endings(position):
    """The chance of each (won, next level's hints) for HALF_BLIND, on a position with no adds."""
    game = Game(position)
    if not (options := game.pairs()):
        return {(game.status == "cleared", game.next_hints): 1.0}
    blind = 0.5 ** len(options) * bool(position.hints_left)
    ways = [(game.after(pair), (1 - blind) / len(options)) for pair in options]
    if blind:
        ways.append((game.after(game.hint()), blind))
    found = Counter()
    for after, chance in ways:
        found.update({end: chance * share for end, share in endings(after.position).items()})
    return found


@pytest.mark.parametrize("retry", [False, True])
@pytest.mark.parametrize("cap", [0, 2])
def test_a_series_agrees_with_every_way_to_play_it(retry, cap):
    rules = Rules(hints_earned=2, hint_shows="first", max_hints=cap, retry_lost_level=retry)
    deal = Position.of(["233321441", "3"], 0, 1, rules)
    held, reach = {1: 1.0}, 1
    for stage in pairs.play_series([[deal]] * 4, HALF_BLIND, plays=20_000):
        assert stage.reach.value == approx(reach, abs=0.015)
        assert stage.hints_in_hand.value == approx(sum(map(np.prod, held.items())), abs=0.05)
        playing, cleared, tries = held, Counter(), 0
        for _ in range(100 if retry else 1):
            tries, losers = tries + sum(playing.values()), Counter()
            for hints, share in playing.items():
                for (won, left), chance in endings(replace(deal, hints_left=hints)).items():
                    (cleared if won else losers)[left] += share * chance
            playing = losers
        assert (
            stage.tries.value == approx(tries, rel=0.03) and tries > 1.1
            if retry
            else not stage.tries
        )
        reach *= cleared.total()
        held = {hints: share / cleared.total() for hints, share in cleared.items()}
    assert max(held) == (cap or 9)


def test_who_starves_and_who_hoards():
    def economy(player, **rules):
        level = [Position.of(["55"], 0, 3, Rules(**rules))]
        return pairs.hint_economy(list(pairs.play_series([level] * 8, player)))

    # One who needs no hint holds 3, 4, 5...; one who nearly always does and earns none, 3, 2, 1, 0.
    assert economy(Player(), hints_earned=2) == (None, 2)
    assert economy(NEARLY_BLIND, hints_earned=0) == (3, None)
    assert economy(Player(), max_hints=4) == (None, None)
