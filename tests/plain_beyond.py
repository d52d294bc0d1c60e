"""What a stuck board needs, by brute force on sets: slow, and shares nothing with the product."""

from itertools import groupby, product


class Contradiction(Exception):
    pass


def ways_to_fill(room, line, candidates):
    squares, numbers = line.squares, range(1, room.mat_length + 1)
    neighbours = [(index, index + 1) for index in range(len(squares) - 1)]
    places = list(enumerate(squares))
    mates = [(i, j) for i, a in places for j, b in places[:i] if b in room.mat_of[a]]
    return [
        way
        for way in product(*(sorted(candidates[square]) for square in squares))
        if all(way.count(n) == line.quota for n in numbers)
        and all(way[i] != way[j] for i, j in neighbours + mates)
    ]


def deduced(room, candidates, without):
    """Here a square with one candidate is written, as last-number is always in force."""
    can = {square: set(numbers) for square, numbers in candidates.items()}
    counted = [(mat, True, "mat-place" not in without) for mat in room.mats]
    for line in room.lines:
        counted.append((line.squares, "line-full" not in without, "line-needs" not in without))
        rest = [
            square for square in line.squares if not set(room.mat_of[square]) <= set(line.squares)
        ]
        if "mat-supply" not in without and len(rest) < len(line.squares):
            counted.append((rest, True, True))
    before = None
    while before != (before := sum(map(len, can.values()))):
        for n in range(1, room.mat_length + 1):
            for square in [place for place in can if can[place] == {n}]:
                for other in room.neighbours(square):
                    can[other] -= {n}
            for squares, removes, writes in counted:
                quota = len(squares) // room.mat_length
                places = [square for square in squares if n in can[square]]
                held = [place for place in places if can[place] == {n}]
                if not len(held) <= quota <= len(places):
                    raise Contradiction
                for empty_place in set(places) - set(held):
                    if removes and len(held) == quota:
                        can[empty_place] -= {n}
                    if writes and len(places) == quota:
                        can[empty_place] = {n}
            for line in () if "run-spacing" in without else room.lines:
                holds = {square: n in can[square] for square in line.squares}
                runs = [list(run) for has, run in groupby(line.squares, holds.get) if has]
                fit = sum(len(run[::2]) for run in runs)
                if fit < line.quota:
                    raise Contradiction
                if fit == line.quota:
                    can.update({place: {n} for run in runs if len(run) % 2 for place in run[::2]})
        if not all(can.values()):
            raise Contradiction
    return can


def line_fill_removals(room, can):
    return {
        (*square, n)
        for line in room.lines
        for ways in [ways_to_fill(room, line, can)]
        for place, square in enumerate(line.squares)
        for n in can[square] - {way[place] for way in ways}
    }


def what_if_removals(room, can, without):
    for square in can:
        for n in sorted(can[square]) if len(can[square]) > 1 else ():
            try:
                deduced(room, can | {square: {n}}, without)
            except Contradiction:
                yield (*square, n)


def starting_candidates(board):
    room, numbers = board.room, board.numbers
    every = range(1, room.mat_length + 1)
    return {
        square: {numbers[square]} if square in numbers else set(every) for square in room.squares
    }


def needed(board, without=()):
    room, can, answer = board.room, starting_candidates(board), "line-fill"
    while max(map(len, (can := deduced(room, can, without)).values())) > 1:
        if not (removals := line_fill_removals(room, can)):
            answer, removals = "what-if", list(what_if_removals(room, can, without))
        if not removals:
            return "deeper"
        for row, column, n in removals:
            can[row, column].discard(n)
    return answer
