"""Simulated Pairs players on the plain game. They share no code with the compiled players."""

from math import dist
from random import Random

from pairs_logic import Game, LoggedGame

SIGHT = {"adjacent": 0.95, "gap": 0.85, "diagonal": 0.7, "wrap": 0.5}


def middle(pair):
    return [(one + other) / 2 for one, other in zip(pair.first, pair.second, strict=True)]


def from_top(game, seen, last, random):
    return seen[0]


def from_bottom(game, seen, last, random):
    return seen[-1]


def onward(game, seen, last, random):
    return next((pair for pair in seen if last and pair.first >= last.first), seen[0])


def near(game, seen, last, random):
    if not last:
        return random.choice(seen)
    return min(seen, key=lambda pair: dist(middle(pair), middle(last)) + 2 * random.random())


def at_random(game, seen, last, random):
    return random.choice(seen)


def down_the_columns(game, seen, last, random):
    return min(seen, key=lambda pair: (pair.first[::-1], pair.second))


def easiest_looking(game, seen, last, random):
    """Equal digits before sums of ten, and neighbours before the rest; then from the top."""

    def effort(pair):
        return game.number(pair.first) != game.number(pair.second), pair.connection != "adjacent"

    return min(seen, key=effort) if random.random() < 0.85 else random.choice(seen)


def snake(game, seen, last, random):
    """It reads every second row backwards."""
    return min(seen, key=lambda pair: (pair.first[0], pair.first[1] * (-1) ** pair.first[0]))


def from_the_middle(game, seen, last, random):
    centre = [(len(game.rows) + 1) / 2, 5]
    return min(seen, key=lambda pair: dist(middle(pair), centre) + 3 * random.random())


def played(style, position, seed, sight=SIGHT, early=0.0):
    """Return the game and whether it was won. With two pairs in sight, it may add `early`."""
    game, random, moves, last = Game(position), Random(seed), [], None
    hints = position.hints_left
    while game.cells and ((pairs := game.pairs()) or game.adds_left):
        seen = [pair for pair in pairs if random.random() < sight[pair.connection]]
        if pairs and not seen and hints:
            hints, move = hints - 1, random.choice(pairs)
        elif game.adds_left and (not seen or (len(seen) <= 2 and random.random() < early)):
            move = "add"
        elif not seen:
            continue
        else:
            move = style(game, seen, last, random)
        game.play(move)
        moves.append(str(move))
        last = last if move == "add" else move
    return LoggedGame(position, moves), not game.cells


def matching_the_last(game, seen, last, random):
    """It keeps to the rows of its last pair if it can, and else goes for the smallest digit."""
    in_rows = [pair for pair in seen if last and pair.first[0] in (last.first[0], last.second[0])]
    return in_rows[0] if in_rows else min(seen, key=lambda pair: game.number(pair.first))


def from_either_end(game, seen, last, random):
    return random.choice([seen[0], seen[-1]])


def longest(game, seen, last, random):
    return max(seen, key=lambda pair: dist(pair.first, pair.second) + random.random())
