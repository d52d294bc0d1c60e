import textwrap

import numpy as np
import pytest
from effort import examples
from hypothesis import given
from hypothesis import strategies as st
from numba import njit
from samples import positions
from scipy.stats import spearmanr

import pairs_logic as pairs
from pairs_logic import DealError, Game, Position, Rules, replay
from pairs_logic.compiled import flat_rules, live_board, packing
from pairs_logic.game.hardships import ODD_FAMILIES_CORRELATION, OPENING_PAIRS_CORRELATION


def listed(rows, **rules):
    return {
        str(pair): pair.connection for pair in Game(Position.of(rows, rules=Rules(**rules))).pairs()
    }


def test_each_kind_of_connection():
    assert listed(["19.2.8..3", "7...2...."]) == {
        "r1c1-r1c2": "adjacent",
        "r1c4-r1c6": "gap",
        "r1c4-r2c5": "diagonal",
        "r1c6-r2c5": "diagonal",
        "r1c9-r2c1": "wrap",
    }


def test_lines_stop_at_live_numbers_and_edges_and_the_end_does_not_lead_back():
    assert listed(["1.2.....4", "5.3......", "1.7.....9"]) == {"r2c3-r3c3": "adjacent"}


def test_two_connections_make_one_pair():
    assert listed(["........1", "........9"]) == {"r1c9-r2c9": "adjacent"}
    assert listed(["1........", ".1"], diagonals=False) == {"r1c1-r2c2": "wrap"}


@pytest.mark.parametrize(
    ("start", "rows"),
    [
        ("after-last-square", ["12..1", "2"]),
        ("after-last-number", ["1212"]),
        ("new-row", ["12...", "12"]),
    ],
)
def test_where_copies_start(start, rows):
    game, _ = replay(Position.of(["12.."], rules=Rules(columns=5, copies_start=start)), ["add"])
    assert (game.rows, game.adds_left) == (rows, 4)


@pytest.mark.parametrize(
    ("pays", "score"), [(True, 10 + 80 + 500 + 100), (False, 10 + 40 + 500 + 100)]
)
def test_scoring(pays, score):
    game, _ = replay(
        Position.of(["........1", "9"], 2, rules=Rules(short_row_pays=pays)), ["r1c9-r2c1"]
    )
    assert (game.status, game.score, game.rows) == ("cleared", score, [])


def test_lost_takes_no_pair_and_no_add():
    assert [Game(Position.of(["12"], adds)).status for adds in (0, 1)] == ["lost", "open"]


@pytest.mark.parametrize(
    ("move", "why"),
    [
        ("r1c1-r1c3", "don't connect"),
        ("r1c1-r1c2", "don't add up"),
        ("r1c1-r1c1", "two different"),
        ("r1c1-r1c4", "already cleared"),
        ("r1c1-r2c1", "not on the board"),
        ("r0c1-r1c1", "not on the board"),
        ("add", "only when no pair"),
        ("jump", "a move is"),
    ],
)
def test_an_illegal_move_is_named_and_changes_nothing(move, why):
    game, fault = replay(Position.of(["121.55"], rules=Rules(add_when="no-pair")), [move])
    assert f"move 1 ({move})" in fault
    assert why in fault
    assert game.rows == ["121.55"]


@pytest.mark.parametrize(
    ("rows", "adds", "cause"),
    [
        (["12345678", "1"], 0, "row 1 has 8 squares"),
        (["1234567891"], 0, "row 1 has 10"),
        (["12z"], 0, "r1c3 holds 'z'"),
        (["..."], 0, "no numbers"),
        (["12"], -1, "adds_left"),
        (["12"], True, "adds_left"),
        (["123456789"] * 5, 11, "could grow to 92,160"),
    ],
)
def test_malformed_positions(rows, adds, cause):
    with pytest.raises(DealError, match=cause):
        Position.of(rows, adds)


def test_the_graph_tells_what_can_go_at_once_and_who_is_alone():
    sight = pairs.look(Position.of(["11112"]))
    assert (len(sight.pairs), sight.at_once, sight.alone) == (3, 2, [(1, 5)])


def test_only_what_sets_a_deal_apart_is_a_hardship():
    five_odd, one_odd = (
        Position.of(textwrap.wrap(digits, 9)) for digits in ("12345" * 9, "11" * 22 + "5")
    )
    assert pairs.hardships(five_odd)[0].startswith("5 odd families, where 3 is typical")
    assert pairs.hardships(one_odd) == pairs.hardships(Position.of(["12345"])) == []
    said = [pairs.hardships(pairs.deal(seed)) for seed in range(400)]
    assert sum(map(bool, said)) < 0.25 * len(said)


def test_hardships_go_with_difficulty_as_much_as_they_say():
    deals, regular = list(map(pairs.deal, range(400))), {"regular": pairs.PLAYERS["regular"]}
    costs = [pairs.score(deal, regular, plays=200).difficulty.value for deal in deals]
    for count, stated in (
        (lambda deal: len(deal.odd_families), ODD_FAMILIES_CORRELATION),
        (lambda deal: len(Game(deal).pairs()), OPENING_PAIRS_CORRELATION),
    ):
        assert abs(spearmanr(list(map(count, deals)), costs)[0] - stated) < 0.12


@njit
def after(boards, rules, start, moves):
    """After these moves on the live board: the pairs with their kinds, and if it may add."""
    board = boards[0]
    live_board.lay_out(board, rules, start)
    for move in moves:
        if move < 0:
            live_board.add_copies(board, rules)
        else:
            live_board.take_pair(board, rules, move)
    count = live_board.list_pairs(board, rules, 0) if board.live_count else 0
    found = [(pair, live_board.connection_of(board, rules, pair)) for pair in board.pairs[:count]]
    return found, live_board.may_add(board, rules, count)


@examples(120)
@given(positions(), st.randoms(use_true_random=False))
def test_the_compiled_and_the_plain_game_agree_move_by_move(position, random):
    game, boards, moves = Game(position), np.zeros(1, live_board.LIVE_BOARD), []
    rules = flat_rules.flatten(position.rules)
    start = live_board.Start(live_board.cells_of(position), position.adds_left)
    while True:
        found, may_add = after(boards, rules, start, np.array(moves, np.int64))
        board = boards[0]
        live = board["live"][: board["live_count"]].tolist()
        squares, cells = list(map(packing.square_of, live)), bytearray(int(board["squares"]))
        for (row, column), number in zip(squares, live, strict=True):
            family = number & packing.FAMILY_MASK
            cells[(row - 1) * position.rules.columns + column - 1] = (
                10 - family if number & packing.ABOVE_FIVE else family
            )
        assert (cells if live else b"", board["score"], board["adds_left"]) == (
            game.cells,
            game.score,
            game.adds_left,
        )
        options = sorted(
            (
                pairs.Pair(
                    squares[pair >> 32], squares[pair & 0xFFFFFFFF], live_board.CONNECTIONS[kind]
                ),
                pair,
            )
            for pair, kind in found
        )
        assert [pair for pair, _ in options] == game.pairs()
        if not live:
            return
        assert may_add == (replay(game.position, ["add"])[1] is None)
        options += [("add", -1)] * may_add
        if not options:
            return
        move, code = random.choice(options)
        game.play(move)
        moves.append(code)
