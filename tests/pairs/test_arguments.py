from decimal import Decimal
from fractions import Fraction
from math import inf, nan

import numpy as np
import pytest

import pairs_logic as pairs
from pairs_logic import DealError, Game, Pair, Player, Position, Rules, replay, simulate, solve

FIVES = Position.of(["55"], 0)
BLIND = Player(0.99, 0.99, 0.99, 0.99)


def refused(name):
    return pytest.raises(DealError, match=f"^{name} must be ")


@pytest.mark.parametrize("name", ["diagonals", "short_row_pays", "idle_hint_spent"])
@pytest.mark.parametrize("value", ["false", "", None, 2, nan, [True], np.array([1, 0])])
def test_a_flag_is_true_or_false(name, value):
    with refused(name):
        Rules(**{name: value})


@pytest.mark.parametrize("kind", [bool, int, np.bool_, np.int64])
def test_a_flag_may_be_any_zero_or_one(kind):
    for on in (0, 1):
        position = Position.of(["12", "31"], 0, rules=Rules(columns=2, diagonals=kind(on)))
        assert len(Game(position).pairs()) == on
        assert simulate(position, Player(), 1)["score"] == 10 * on


@pytest.mark.parametrize("value", ["NEW_ROW", 0, None, ["new-row"]])
def test_a_wrong_choice_is_told_the_choices(value):
    with pytest.raises(DealError, match=r"copies_start .* after-last-number, new-row, not"):
        Rules(copies_start=value)
    with pytest.raises(DealError, match="add_when must be one of any-time, no-pair, not"):
        Rules(add_when=value)


@pytest.mark.parametrize("name", ["overlook_gap", "hold_adds"])
@pytest.mark.parametrize("value", ["0.1", None, nan, Decimal("nan"), -0.1, 1.1, 1j, np.zeros(1)])
def test_a_chance_is_a_number_in_range(name, value):
    with refused(name):
        Player(**{name: value})


@pytest.mark.parametrize("half", [np.float32(0.5), np.array(0.5), Fraction(1, 2), Decimal("0.5")])
def test_a_chance_may_be_any_kind_of_number(half):
    players = Player(overlook_gap=half, empty_rows=np.True_), Player(0, 0.5, empty_rows=1.0)
    assert np.array_equal(*(simulate(pairs.deal(), player, 10) for player in players))


@pytest.mark.parametrize(
    "hints",
    [
        -1,
        [1, -1, 1],
        [1, 1],
        [],
        [[1], [1, 1]],
        0.5,
        [1, 1, 1.5],
        nan,
        inf,
        1 << 63,
        1 << 70,
        "1",
        [None],
        1j,
    ],
)
def test_hints_are_whole_and_one_for_each_play(hints):
    with refused("hints"):
        simulate(FIVES, BLIND, 3, hints=hints)


@pytest.mark.parametrize(
    ("hints", "used"),
    [
        *((none, [0, 0, 0]) for none in (0, [0], np.uint8(0))),
        *((weights, [1, 1, 1]) for weights in (1, True, 2.0, 10**6)),
        *((deals, [0, 1, 1]) for deals in ([0, 1, 1], range(3), np.arange(3.0))),
    ],
)
def test_hints_may_be_a_number_or_a_list(hints, used):
    assert simulate(FIVES, BLIND, 3, hints=hints)["hints_used"].tolist() == used


@pytest.mark.parametrize("budget", [-1, -inf, nan, "100", None, [100]])
def test_a_budget_is_a_number_from_zero_up(budget):
    with refused("budget"):
        solve(FIVES, budget=budget)


@pytest.mark.parametrize("budget", [100.0, 1e6, inf, 10**30, np.int16(100)])
def test_a_budget_may_be_any_kind_of_number(budget):
    assert solve(FIVES, budget=budget).moves == ("r1c1-r1c2",)


@pytest.mark.parametrize("seed", [-1, 1 << 80, 0.5, "text", None, (1, 2), np.int64(1)])
def test_a_seed_may_be_anything(seed):
    assert solve(FIVES, seed=seed).found
    assert simulate(FIVES, Player(), 1, seed=seed)["won"]


@pytest.mark.parametrize(
    ("name", "call"),
    [
        ("cells", lambda: Position("55", 0, 0)),
        ("cells", lambda: Position([5, 5], 0, 0)),
        ("rules", lambda: Position(b"\5", 0, 0, {"columns": 9})),
        ("rules", lambda: Position.of(["55"], rules=None)),
        ("player", lambda: simulate(FIVES, "regular")),
        ("position", lambda: simulate(["55"], BLIND)),
        ("positions", lambda: pairs.solve_many(FIVES)),
        ("each of positions", lambda: pairs.solve_many([FIVES, "55"])),
        ("move", lambda: Game(FIVES).play(((1, 1), (1, 2)))),
        ("move", lambda: replay(FIVES, [b"add"])),
        ("moves", lambda: replay(FIVES, "add")),
        ("moves", lambda: replay(FIVES, None)),
        ("a square of move", lambda: Game(FIVES).play(Pair("r1c1", "r1c2", "gap"))),
        ("square", lambda: Game(FIVES).number((1, 1.5))),
        ("first", lambda: Game(FIVES).pair(1, (1, 2))),
        ("second", lambda: Game(FIVES).pair((1, 1), (1, 2, 3))),
    ],
)
def test_a_wrong_type_is_named(name, call):
    with refused(name):
        call()


@pytest.mark.parametrize("call", [Game, solve, pairs.look, pairs.hardships, pairs.svg])
def test_rows_are_not_a_position(call):
    with refused("position"):
        call(["55"])


@pytest.mark.parametrize("rows", [None, 55, "55", [55], iter(["55"])])
def test_rows_are_a_list_of_text(rows):
    with pytest.raises(DealError, match="expected a list of rows"):
        Position.of(rows)


def test_near_types_serve():
    game = Game(Position.of(np.array(["55"]), 0))
    assert Position(game.cells, 0, 1) == FIVES
    assert game.number(np.array([1, 2])) == 5
    assert (pairs.svg(game), pairs.look(game).at_once) == (pairs.svg(FIVES), 1)
    assert simulate(game, Player(), 1)["won"]


def test_an_illegal_pair_is_named_by_its_text():
    _, fault = replay(FIVES, Game(FIVES).pairs() * 2)
    assert fault == "move 2 (r1c1-r1c2) is illegal: the board is already cleared"
